package tournament

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/regret-arena/arena/base/yamlfile"
	"github.com/regret-arena/arena/internal/roster"
)

// An entrant is a player, and the place in the file that entered it.
type entrant struct {
	roster.Spec
	place yamlfile.Node
	// horizon is the length of an adversary's file, in a tournament that gives no horizons.
	horizon int64
}

func (f *File) readEntrants(given fields) (err error) {
	if f.learners, err = readPlayers(given["learners"]); err == nil {
		f.adversaries, err = readPlayers(given["adversaries"])
	}
	return err
}

func readPlayers(list yamlfile.Node) (entrants []entrant, _ error) {
	taken := map[string]bool{}
	for _, item := range list.Items() {
		specs, err := readItem(item)
		if err != nil {
			return nil, err
		}
		for _, spec := range specs {
			spec.Label = plainName(spec.Label)
			if taken[spec.Label] {
				return nil, item.Errorf("%q is entered twice: give one of them a name", spec.Label)
			}
			taken[spec.Label] = true
			entrants = append(entrants, entrant{Spec: spec, place: item})
		}
	}
	return entrants, nil
}

// plainName keeps a name to one line of valid text, which every output format can hold.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.TrimSpace(name))
}

// readItem reads a player as `arena run` takes it, or a mapping that may enter many.
func readItem(item yamlfile.Node) ([]roster.Spec, error) {
	if !item.IsMapping() {
		spec, err := yamlfile.Read(item, roster.Parse)
		return []roster.Spec{spec}, err
	}
	given, err := item.Fields("name", "player", "exec", "lines", "glob", "params", "grid")
	if err != nil {
		return nil, err
	}
	spec, err := readSpec(item, given)
	if err != nil {
		return nil, err
	}
	name, err := given["name"].Text()
	if err != nil {
		return nil, err
	}
	specs, err := readGlob(given, name, spec)
	if err != nil || !given["grid"].Given() {
		return specs, err
	}
	return readGrid(given["grid"], specs, name != "" || given["glob"].Given())
}

// readGlob returns a player for each file that the item's glob matches, or else the one that it has.
func readGlob(given fields, name string, spec roster.Spec) ([]roster.Spec, error) {
	if !given["glob"].Given() {
		spec.Label = cmp.Or(name, spec.Label)
		return []roster.Spec{spec}, nil
	}
	if given["player"].Given() {
		return nil, given["glob"].Errorf("a glob goes with exec or lines, not with player")
	}
	return yamlfile.Read(
		given["glob"],
		func(pattern string) ([]roster.Spec, error) { return expand(pattern, cmp.Or(name, "{}"), spec) },
	)
}

func readSpec(item yamlfile.Node, given fields) (spec roster.Spec, err error) {
	prefixes := map[string]string{"player": "", "exec": "exec:", "lines": "lines:"}
	maps.DeleteFunc(prefixes, func(key, _ string) bool { return !given[key].Given() })
	if len(prefixes) > 1 || (len(prefixes) == 0 && !given["glob"].Given()) {
		return spec, item.Errorf("a player needs exactly one of the keys player, exec and lines")
	}
	spec, err = roster.Parse("exec:{}")
	for key, prefix := range prefixes {
		spec, err = yamlfile.Read(
			given[key],
			func(text string) (roster.Spec, error) { return roster.Parse(prefix + text) },
		)
	}
	if err != nil || !given["params"].Given() {
		return spec, err
	}
	pairs, err := readParams(given["params"])
	if err != nil {
		return spec, err
	}
	spec, err = spec.With(pairs)
	return spec, given["params"].Wrap(err)
}

func readParams(node yamlfile.Node) (pairs []string, _ error) {
	params, err := node.Fields()
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(params)) {
		value, err := readValue(params[key])
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, key+"="+value)
	}
	return pairs, nil
}

// readValue returns a parameter's value as a user would type it.
func readValue(node yamlfile.Node) (string, error) {
	var texts []string
	for _, item := range node.Items() {
		text, err := item.Text()
		if err != nil {
			return "", err
		}
		texts = append(texts, text)
	}
	value := strings.Join(texts, ",")
	if node.IsList() {
		value = "[" + value + "]"
	}
	return value, nil
}
