package remote

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/regret-arena/arena/pkg/internal/wire"
)

// ListenEnv is the environment variable in which a launched player finds its address.
const ListenEnv = "ARENA_LISTEN"

// A window of fixed size turns off gRPC's probing for one, whose pings double
// the traffic of a lockstep exchange.
const window = 4 << 20

// splitAddress splits "unix:PATH" or "HOST:PORT" for package net.
func splitAddress(address string) (network, place string) {
	if path, ok := strings.CutPrefix(address, "unix:"); ok {
		return "unix", strings.TrimPrefix(path, "//")
	}
	return "tcp", address
}

// Address returns a listener's address in the form that Dial takes.
func Address(l net.Listener) string {
	if l.Addr().Network() == "unix" {
		return "unix:" + l.Addr().String()
	}
	return l.Addr().String()
}

// ErrExposed is Listen's error for an address that other machines could reach.
var ErrExposed = errors.New("other machines could reach it, and nothing would check who calls")

// ListenOptions secure a server. The zero value allows only this machine to reach it.
type ListenOptions struct {
	// TLS, if set, has the server's certificate. If it also requires and verifies
	// the clients', any address is allowed.
	TLS *tls.Config
	// Insecure allows any address, though anyone who can reach it may call.
	Insecure bool
}

func (o ListenOptions) allow(ip net.IP) bool {
	return ip.IsLoopback() || o.Insecure || (o.TLS != nil && o.TLS.ClientAuth == tls.RequireAndVerifyClientCert)
}

// Listen listens at "unix:PATH" or "HOST:PORT".
func Listen(ctx context.Context, address string, options ListenOptions) (net.Listener, error) {
	network, place := splitAddress(address)
	if network == "tcp" {
		resolved, err := net.ResolveTCPAddr(network, place)
		if err != nil {
			return nil, err
		}
		if !options.allow(resolved.IP) {
			return nil, fmt.Errorf("not listening at %s: %w", address, ErrExposed)
		}
		place = resolved.String()
	}
	listener, err := new(net.ListenConfig).Listen(ctx, network, place)
	if err != nil || options.TLS == nil {
		return listener, err
	}
	config := options.TLS.Clone()
	config.NextProtos = []string{"h2"}
	return tls.NewListener(listener, config), nil
}

func dialAddress(ctx context.Context, address string) (net.Conn, error) {
	network, place := splitAddress(address)
	return new(net.Dialer).DialContext(ctx, network, place)
}

func newClient(address string, config *tls.Config) (*grpc.ClientConn, error) {
	// The target is only the :authority, where some servers refuse a socket's path.
	authority, security := address, insecure.NewCredentials()
	if network, _ := splitAddress(address); network == "unix" {
		authority = "localhost"
	} else if config != nil {
		security = credentials.NewTLS(config)
	}
	return grpc.NewClient("passthrough:///"+authority, append(clientOptions(),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return dialAddress(ctx, address) }),
		grpc.WithTransportCredentials(security))...)
}

// clientOptions ask for no keepalive pings: a Python server hangs up on them.
func clientOptions() []grpc.DialOption {
	return []grpc.DialOption{
		grpc.WithStaticStreamWindowSize(window),
		grpc.WithStaticConnWindowSize(window),
		grpc.WithDisableRetry(),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(wire.MaxMessage), grpc.MaxCallSendMsgSize(wire.MaxMessage), grpc.ForceCodecV2(waryCodec{})),
	}
}

func newServer() *grpc.Server {
	return grpc.NewServer(
		grpc.StaticStreamWindowSize(window),
		grpc.StaticConnWindowSize(window),
		grpc.MaxRecvMsgSize(wire.MaxMessage))
}
