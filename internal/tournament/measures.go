package tournament

import (
	"slices"

	"github.com/regret-arena/arena/base/yamlfile"
	"github.com/regret-arena/arena/pkg/match"
)

// readMeasures lists the file's measures, then the one that it ranks by, and then those that its claims name.
func (f *File) readMeasures(given fields) error {
	for _, item := range given["measures"].Items() {
		name, err := readMeasure(item)
		if err != nil {
			return err
		}
		f.addMeasure(name)
	}
	if node := given["rank_by"]; node.Given() {
		name, err := readMeasure(node)
		if err != nil {
			return err
		}
		if name != "regret" {
			f.plan.RankBy = name
		}
		f.addMeasure(name)
	}
	for _, claim := range f.plan.Claims {
		for _, name := range match.MeasuresOf(claim.Bound) {
			f.addMeasure(name)
		}
	}
	return nil
}

func readMeasure(node yamlfile.Node) (string, error) {
	return yamlfile.Read(node, func(text string) (string, error) { return text, match.CheckMeasure(text) })
}

// addMeasure leaves out the regret, which every table has already.
func (f *File) addMeasure(name string) {
	if name != "regret" && !slices.Contains(f.plan.Measures, name) {
		f.plan.Measures = append(f.plan.Measures, name)
	}
}
