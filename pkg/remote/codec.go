package remote

import (
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"

	"github.com/regret-arena/arena/pkg/internal/wire"
)

// A waryCodec is protobuf's, but it looks before it decodes what a player sent.
type waryCodec struct{}

func (waryCodec) Name() string { return "" }

func (waryCodec) Marshal(v any) (mem.BufferSlice, error) {
	data, err := proto.Marshal(v.(proto.Message))
	return mem.BufferSlice{mem.SliceBuffer(data)}, err
}

func (waryCodec) Unmarshal(data mem.BufferSlice, v any) error {
	buffer, message := data.MaterializeToBuffer(mem.DefaultBufferPool()), v.(proto.Message)
	defer buffer.Free()
	if err := wire.CheckSize(buffer.ReadOnlyData(), message.ProtoReflect().Descriptor()); err != nil {
		return err
	}
	return proto.Unmarshal(buffer.ReadOnlyData(), message)
}
