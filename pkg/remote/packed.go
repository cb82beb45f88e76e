package remote

import (
	"iter"

	pb "github.com/regret-arena/arena/gen/arena/v1"
)

// pack adds a lane's entry, which is made of two runs of numbers.
func pack(p *pb.Packed, lane uint32, head, tail []float64) {
	p.Lanes, p.Sizes = append(p.Lanes, lane), append(p.Sizes, uint32(len(head)+len(tail)))
	p.Numbers = append(append(p.Numbers, head...), tail...)
}

// empty keeps the memory for the next frame.
func empty(p *pb.Packed) { p.Lanes, p.Sizes, p.Numbers = p.Lanes[:0], p.Sizes[:0], p.Numbers[:0] }

// unlessEmpty leaves the field out of a frame that does not use it.
func unlessEmpty(p *pb.Packed) *pb.Packed {
	if len(p.GetLanes()) == 0 {
		return nil
	}
	return p
}

// unpack yields each lane's numbers. It stops at an entry that is cut short,
// which leaves a request without its reply.
func unpack(p *pb.Packed) iter.Seq2[uint32, []float64] {
	return func(yield func(uint32, []float64) bool) {
		lanes, numbers := p.GetLanes(), p.GetNumbers()
		for k, size := range p.GetSizes() {
			if k >= len(lanes) || uint64(size) > uint64(len(numbers)) || !yield(lanes[k], numbers[:size:size]) {
				return
			}
			numbers = numbers[size:]
		}
	}
}
