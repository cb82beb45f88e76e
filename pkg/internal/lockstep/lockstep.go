// Package lockstep lets many matches share streams while each is written as
// straight-line code. Each runs as a coroutine in a lane. When all have posted
// a request and paused, every stream sends its requests as one frame and takes
// the replies, and the lanes go on.
package lockstep

import (
	"context"
	"iter"
	"slices"
	"sync/atomic"
)

// A Stream leads to one player's server, and is shared by the lanes of a group.
type Stream interface {
	// Send sends the requests posted since the last frame, if there are any.
	Send()
	// Receive waits for the replies to what Send sent.
	Receive()
	// Leave notes that a lane's match is over.
	Leave(lane uint32)
	Close()
}

// A Group runs lanes in lockstep. The zero Group is ready to Run, once.
type Group struct {
	streams []Stream
	byKey   map[any]Stream
	opening atomic.Bool
}

// A Lane is one match's place in a group.
type Lane struct {
	id      uint32
	group   *Group
	streams []Stream
	// yield is nil for a lane that is alone.
	yield func(struct{}) bool
}

// Run runs each play in a lane, one at a time, until all have returned.
func (g *Group) Run(ctx context.Context, plays []func(context.Context, *Lane)) {
	defer func() {
		for _, stream := range g.streams {
			stream.Close()
		}
	}()
	var running []func() (struct{}, bool)
	for i, play := range plays {
		resume, stop := iter.Pull(func(yield func(struct{}) bool) {
			lane := &Lane{id: uint32(i), group: g, yield: yield}
			play(ctx, lane)
			for _, stream := range lane.streams {
				stream.Leave(lane.id)
			}
		})
		defer stop()
		running = append(running, resume)
	}
	for len(running) > 0 {
		running = slices.DeleteFunc(running, func(resume func() (struct{}, bool)) bool {
			_, paused := resume()
			return !paused
		})
		g.exchangeFrames()
	}
}

func (g *Group) exchangeFrames() {
	for _, stream := range g.streams {
		stream.Send()
	}
	for _, stream := range g.streams {
		stream.Receive()
	}
}

// Opening reports whether a stream is being opened. That may mean starting a
// process, and does not count as a player's time. It is safe to call at any time.
func (g *Group) Opening() bool { return g.opening.Load() }

// Alone returns a lane that shares nothing, and needs no Run. Nothing closes its streams.
func Alone() *Lane { return &Lane{group: new(Group)} }

// The next three are functions and not methods so that a Lane, which players can see, has nothing to offer them.

// ID returns a lane's number in its group.
func ID(l *Lane) uint32 { return l.id }

// Join returns the group's stream for a key. The first lane to ask for it opens it.
func Join(l *Lane, key any, open func() Stream) Stream {
	g := l.group
	stream, ok := g.byKey[key]
	if !ok {
		g.opening.Store(true)
		stream = open()
		g.opening.Store(false)
		if g.byKey == nil {
			g.byKey = map[any]Stream{}
		}
		g.byKey[key] = stream
		g.streams = append(g.streams, stream)
	}
	l.streams = append(l.streams, stream)
	return stream
}

// Pause returns once every stream of the lane's group has exchanged a frame.
func Pause(l *Lane) {
	if l.yield == nil {
		l.group.exchangeFrames()
		return
	}
	l.yield(struct{}{})
}
