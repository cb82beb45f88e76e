// Package lockstep lets many matches share streams while each is written as
// straight-line code. Each runs as a coroutine in a lane. When all have posted
// a request and paused, every line sends its requests as one frame and takes
// the replies, and the lanes go on.
package lockstep

import (
	"context"
	"iter"
	"slices"
	"sync/atomic"
)

// A Line is a stream to one player, shared by the lanes of a group.
type Line interface {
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
	lines   []Line
	byKey   map[any]Line
	opening atomic.Bool
}

// A Lane is one match's place in a group.
type Lane struct {
	ID    uint32
	group *Group
	lines []Line
	yield func(struct{}) bool
}

type laneKey struct{}

// From returns the lane of a context that Run made, or nil.
func From(ctx context.Context) *Lane {
	lane, _ := ctx.Value(laneKey{}).(*Lane)
	return lane
}

// Run runs each play in a lane, one at a time, until all have returned.
func (g *Group) Run(ctx context.Context, plays []func(context.Context)) {
	g.byKey = map[any]Line{}
	defer func() {
		for _, line := range g.lines {
			line.Close()
		}
	}()
	var live []func() (struct{}, bool)
	for i, play := range plays {
		resume, stop := iter.Pull(func(yield func(struct{}) bool) {
			lane := &Lane{ID: uint32(i), group: g, yield: yield}
			play(context.WithValue(ctx, laneKey{}, lane))
			for _, line := range lane.lines {
				line.Leave(lane.ID)
			}
		})
		defer stop()
		live = append(live, resume)
	}
	for len(live) > 0 {
		live = slices.DeleteFunc(live, func(resume func() (struct{}, bool)) bool {
			_, paused := resume()
			return !paused
		})
		for _, line := range g.lines {
			line.Send()
		}
		for _, line := range g.lines {
			line.Receive()
		}
	}
}

// Opening reports whether a line is being opened, which may mean starting a
// process, and is no part of any move. It is safe to call at any time.
func (g *Group) Opening() bool { return g.opening.Load() }

// Join returns the group's line for a key, which the first lane to ask opens.
func (l *Lane) Join(key any, open func() Line) Line {
	g := l.group
	line, ok := g.byKey[key]
	if !ok {
		g.opening.Store(true)
		line = open()
		g.opening.Store(false)
		g.byKey[key], g.lines = line, append(g.lines, line)
	}
	l.lines = append(l.lines, line)
	return line
}

// Pause returns once every line has exchanged a frame.
func (l *Lane) Pause() { l.yield(struct{}{}) }
