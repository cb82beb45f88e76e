package remote

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/regret-arena/arena/pkg/internal/process"
	"github.com/regret-arena/arena/pkg/internal/wire"
)

// A linesConn carries the services over a program's standard input and output,
// with each request and each reply as a line of JSON. It has one stream at a time.
type linesConn struct {
	process *process.Process
	// messages is closed after err is set.
	messages chan []byte
	err      error
	closed   chan struct{}
}

// messageStart tells a message from a log line by its first key, so that a
// malformed message is an error and not a wait.
var messageStart = regexp.MustCompile(`^\s*\{\s*"(learners|adversaries|features|lane|release|accept|decline|failure|action|oracle|project|game|losses)"\s*:`)

func newLinesConn(p *process.Process) *linesConn {
	c := &linesConn{process: p, messages: make(chan []byte), closed: make(chan struct{})}
	go func() {
		defer close(c.messages)
		c.err = c.sortOutput(bufio.NewReaderSize(p.Stdout, 64<<10))
	}()
	return c
}

// sortOutput passes messages on, and logs the other lines without ever holding a long one.
func (c *linesConn) sortOutput(output *bufio.Reader) error {
	var message []byte
	for atStart := true; ; {
		part, err := output.ReadSlice('\n')
		switch {
		case len(message)+len(part) > wire.MaxMessage:
			return status.Error(codes.ResourceExhausted, "its line is too long")
		case message != nil, atStart && messageStart.Match(part):
			message = append(message, part...)
		default:
			c.process.Log(part)
		}
		if atStart = err == nil; !atStart && !errors.Is(err, bufio.ErrBufferFull) {
			return io.EOF
		}
		if atStart && message != nil {
			select {
			case c.messages <- message:
				message = nil
			case <-c.closed:
				return io.EOF
			}
		}
	}
}

func (c *linesConn) Close() error {
	close(c.closed)
	return nil
}

func (c *linesConn) write(ctx context.Context, line []byte) error {
	// A program that has stopped reading would otherwise hold the write for ever.
	defer context.AfterFunc(ctx, func() { _ = c.process.Stdin.Close() })()
	if _, err := c.process.Stdin.Write(append(line, '\n')); err != nil {
		return io.EOF
	}
	return nil
}

func (c *linesConn) read(ctx context.Context, into proto.Message) error {
	select {
	case <-ctx.Done():
		return status.FromContextError(ctx.Err()).Err()
	case line, ok := <-c.messages:
		if !ok {
			return c.err
		} else if err := wire.CheckJSONSize(line); err != nil {
			return status.Error(codes.ResourceExhausted, err.Error())
		} else if err := protojson.Unmarshal(line, into); err != nil {
			return status.Errorf(codes.Internal, "%v, in the line: %s", err, bytes.TrimSpace(line[:min(len(line), 200)]))
		}
		return nil
	}
}

// Invoke makes the Describe call.
func (c *linesConn) Invoke(ctx context.Context, _ string, _, response any, _ ...grpc.CallOption) error {
	if err := c.write(ctx, []byte(`{"describe":{}}`)); err != nil {
		return err
	}
	return c.read(ctx, response.(proto.Message))
}

// NewStream opens the Play stream.
func (c *linesConn) NewStream(ctx context.Context, _ *grpc.StreamDesc, _ string, _ ...grpc.CallOption) (grpc.ClientStream, error) {
	return &linesStream{ctx: ctx, conn: c}, nil
}

// A linesStream has the methods that a line uses. In a frame of either service,
// the first field is the list of requests or replies.
type linesStream struct {
	grpc.ClientStream
	ctx    context.Context
	conn   *linesConn
	frame  proto.Message
	closed bool
}

func (s *linesStream) SendMsg(frame any) error {
	s.frame = frame.(proto.Message)
	return nil
}

// RecvMsg sends the frame's requests one at a time, so that neither pipe can fill up.
func (s *linesStream) RecvMsg(frame any) error {
	if s.closed {
		return io.EOF
	}
	sent, answer := s.frame.ProtoReflect(), frame.(proto.Message).ProtoReflect()
	requests, replies := sent.Get(sent.Descriptor().Fields().Get(0)).List(), answer.Mutable(answer.Descriptor().Fields().Get(0)).List()
	for i := range requests.Len() {
		line, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(requests.Get(i).Message().Interface())
		if err == nil {
			err = s.conn.write(s.ctx, line)
		}
		if err == nil {
			err = s.conn.read(s.ctx, replies.AppendMutable().Message().Interface())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *linesStream) CloseSend() error {
	s.closed = true
	return nil
}
