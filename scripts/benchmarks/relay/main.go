// Command relay is a baseline: three processes that pass two numbers round over
// gRPC, tuned as the arena is, with no game and no audit. It prints the seconds
// that a number of rounds took, once it was connected.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	pb "github.com/regret-arena/arena/gen/arena/v1"
)

const window = 4 << 20

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[V any](value V, err error) V {
	check(err)
	return value
}

func main() {
	runtime.GOMAXPROCS(1)
	if len(os.Args) == 3 {
		echo(os.Args[2])
		return
	}
	rounds, dir := must(strconv.Atoi(os.Args[1])), must(os.MkdirTemp("", "relay"))
	defer os.RemoveAll(dir)
	players := []grpc.ClientStream{launch(filepath.Join(dir, "learner")), launch(filepath.Join(dir, "adversary"))}
	point, start := &pb.Point{Values: []float64{0.1, 0.2}}, time.Now()
	for range rounds {
		for _, player := range players {
			check(player.SendMsg(point))
			check(player.RecvMsg(point))
		}
	}
	fmt.Println(time.Since(start).Seconds())
}

func launch(socket string) grpc.ClientStream {
	cmd := exec.Command(must(os.Executable()), "echo", socket)
	must(cmd.StdinPipe())
	ready := must(cmd.StdoutPipe())
	check(cmd.Start())
	go func() { _ = cmd.Wait() }() // This keeps its input open.
	must(ready.Read(make([]byte, 1)))
	conn := must(grpc.NewClient("unix:"+socket, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithStaticStreamWindowSize(window), grpc.WithStaticConnWindowSize(window)))
	return must(
		conn.NewStream(context.Background(), &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}, "/relay/Echo"),
	)
}

// echo serves until its input ends.
func echo(socket string) {
	server := grpc.NewServer(grpc.StaticStreamWindowSize(window), grpc.StaticConnWindowSize(window),
		grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) (err error) {
			for point := new(pb.Point); err == nil; {
				if err = stream.RecvMsg(point); err == nil {
					err = stream.SendMsg(point)
				}
			}
			return err
		}))
	listener := must(net.Listen("unix", socket))
	fmt.Println()
	go func() { check(server.Serve(listener)) }()
	must(io.ReadAll(os.Stdin))
}
