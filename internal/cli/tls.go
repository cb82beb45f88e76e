package cli

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"
)

// tlsFlags are one side's certificate, and the authority that it trusts for the other side's.
type tlsFlags struct {
	on                   bool
	cert, key, authority string
}

func (t *tlsFlags) registerClient(f *pflag.FlagSet) {
	f.BoolVar(&t.on, "tls", false, "reach grpc://HOST:PORT players over TLS, as any --tls flag does")
	f.StringVar(&t.authority, "tls-ca", "", "trust this PEM `file` for their certificates, and not the system's")
	f.StringVar(&t.cert, "tls-cert", "", "the arena's certificate `file`, for players that ask for one")
	f.StringVar(&t.key, "tls-key", "", "its key `file`")
}

func (t *tlsFlags) registerServer(f *pflag.FlagSet) {
	f.StringVar(&t.cert, "tls-cert", "", "serve TLS with this certificate `file`")
	f.StringVar(&t.key, "tls-key", "", "its key `file`")
	f.StringVar(
		&t.authority,
		"tls-client-ca",
		"",
		"accept only clients with a certificate from the authority in this PEM `file`",
	)
}

// client returns nil if no flag asks for TLS.
func (t *tlsFlags) client() (*tls.Config, error) {
	if *t == (tlsFlags{}) {
		return nil, nil
	}
	config := new(tls.Config)
	var err error
	if t.cert != "" || t.key != "" {
		if config.Certificates, err = t.identity(); err != nil {
			return nil, err
		}
	}
	config.RootCAs, err = t.trusted()
	return config, err
}

// server returns nil if no flag asks for TLS.
func (t *tlsFlags) server() (*tls.Config, error) {
	if *t == (tlsFlags{}) {
		return nil, nil
	}
	identity, err := t.identity()
	if err != nil {
		return nil, err
	}
	config := &tls.Config{Certificates: identity}
	if config.ClientCAs, err = t.trusted(); config.ClientCAs != nil {
		config.ClientAuth = tls.RequireAndVerifyClientCert
	}
	return config, err
}

func (t *tlsFlags) identity() ([]tls.Certificate, error) {
	if t.cert == "" || t.key == "" {
		return nil, errors.New("a certificate needs both --tls-cert and --tls-key")
	}
	pair, err := tls.LoadX509KeyPair(t.cert, t.key)
	if err != nil {
		return nil, fmt.Errorf("reading %s and %s: %w", t.cert, t.key, err)
	}
	return []tls.Certificate{pair}, nil
}

func (t *tlsFlags) trusted() (*x509.CertPool, error) {
	if t.authority == "" {
		return nil, nil
	}
	pem, err := os.ReadFile(t.authority)
	pool := x509.NewCertPool()
	if err == nil && !pool.AppendCertsFromPEM(pem) {
		err = fmt.Errorf("%s has no PEM certificate", t.authority)
	}
	return pool, err
}

// anchor makes the paths absolute, before the arena changes its folder.
func (t *tlsFlags) anchor() (err error) {
	for _, path := range []*string{&t.cert, &t.key, &t.authority} {
		if *path != "" && err == nil {
			*path, err = filepath.Abs(*path)
		}
	}
	return err
}
