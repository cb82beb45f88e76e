package remote

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"

	"google.golang.org/grpc"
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

// Listen listens at "unix:PATH", or at a loopback "HOST:PORT".
func Listen(ctx context.Context, address string) (net.Listener, error) {
	network, place := splitAddress(address)
	if network == "tcp" {
		resolved, err := net.ResolveTCPAddr(network, place)
		if err != nil {
			return nil, err
		}
		if !resolved.IP.IsLoopback() {
			return nil, fmt.Errorf("not listening at %s: %w", address, ErrExposed)
		}
		place = resolved.String()
	}
	return new(net.ListenConfig).Listen(ctx, network, place)
}

func dialAddress(ctx context.Context, address string) (net.Conn, error) {
	network, place := splitAddress(address)
	return new(net.Dialer).DialContext(ctx, network, place)
}

// newClient sends no keepalive pings: a Python server hangs up on them.
func newClient(address string) (*grpc.ClientConn, error) {
	// The target is only the :authority, where some servers refuse a socket's path.
	authority := address
	if network, _ := splitAddress(address); network == "unix" {
		authority = "localhost"
	}
	return grpc.NewClient("passthrough:///"+authority,
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return dialAddress(ctx, address) }),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithStaticStreamWindowSize(window),
		grpc.WithStaticConnWindowSize(window),
		grpc.WithDisableRetry(),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(wire.MaxMessage), grpc.MaxCallSendMsgSize(wire.MaxMessage)))
}

func newServer() *grpc.Server {
	return grpc.NewServer(
		grpc.StaticStreamWindowSize(window),
		grpc.StaticConnWindowSize(window),
		grpc.MaxRecvMsgSize(wire.MaxMessage))
}
