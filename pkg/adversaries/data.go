package adversaries

import (
	"errors"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/internal/datafile"
)

var headerParam = game.Param{
	Name: "header",
	Kind: game.FlagParam,
	Help: "whether the first full row names the columns, where that cannot be told",
}

func dataFile(p game.Params) (datafile.File, error) {
	if !p.Has("file") {
		return datafile.File{}, errors.New("it needs file=PATH")
	}
	file := p.File("file")
	return datafile.File{Name: file.Name, Content: file.Content, Header: flagIfGiven(p, "header")}, nil
}

func flagIfGiven(p game.Params, name string) *bool {
	if !p.Has(name) {
		return nil
	}
	return new(p.Flag(name))
}

// declineUnlessEnough declines a file that could not be read, or that ends before the horizon.
func declineUnlessEnough(setup *game.Setup, rounds int, err error) error {
	if err != nil {
		return game.Decline("%v", err)
	} else if setup.Horizon > int64(rounds) {
		return game.Decline("%s has only %d rounds", setup.Params.File("file").Name, rounds)
	}
	return nil
}
