package tournament

import (
	"maps"
	"slices"
	"strings"

	"github.com/regret-arena/arena/base/yamlfile"
	"github.com/regret-arena/arena/internal/roster"
)

// The most players that one grid may enter.
const maxGrid = 10_000

// readGrid enters each player once for every combination of the grid's values.
// Named is whether the players' labels are the user's own, and so show no settings.
func readGrid(node yamlfile.Node, specs []roster.Spec, named bool) (entered []roster.Spec, _ error) {
	combinations, err := readCombinations(node, maxGrid/len(specs))
	if err != nil {
		return nil, err
	}
	for _, spec := range specs {
		for _, pairs := range combinations {
			varied, err := spec.With(pairs)
			if err != nil {
				return nil, node.Wrap(err)
			}
			if named {
				varied.Label = spec.Label + ":" + strings.Join(pairs, ",")
			}
			entered = append(entered, varied)
		}
	}
	return entered, nil
}

// readCombinations returns lists of "key=value", in which the last key varies fastest.
func readCombinations(node yamlfile.Node, limit int) ([][]string, error) {
	axes, err := node.Fields()
	if err != nil {
		return nil, err
	}
	if len(axes) == 0 {
		return nil, node.Errorf("the grid is empty: give it a list of values, as in {eta: [0.01, 0.1]}")
	}
	combinations := [][]string{nil}
	for _, key := range slices.Sorted(maps.Keys(axes)) {
		items := axes[key].Items()
		if len(items) == 0 {
			return nil, node.Errorf("the grid has no value for %s", key)
		}
		if len(combinations)*len(items) > limit {
			return nil, node.Errorf("the grid is past the limit of %d players", maxGrid)
		}
		var longer [][]string
		for _, pairs := range combinations {
			for _, item := range items {
				value, err := readValue(item)
				if err != nil {
					return nil, err
				}
				longer = append(longer, append(slices.Clone(pairs), key+"="+value))
			}
		}
		combinations = longer
	}
	return combinations, nil
}
