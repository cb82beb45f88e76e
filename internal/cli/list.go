package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/regret-arena/arena/pkg/adversaries"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/geometry"
	"github.com/regret-arena/arena/pkg/learners"
)

func listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the built-in learners, adversaries and geometries, with their parameters",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), map[string]any{
					"format": 1, "learners": learners.All(), "adversaries": adversaries.All(), "geometries": geometry.Names(),
				})
			}
			return catalogue().writeTo(cmd.OutOrStdout())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func catalogue() *sheet {
	s := new(sheet)
	s.title("Learners")
	for _, def := range learners.All() {
		needs := []string{string(def.Needs.Feedback) + " feedback"}
		if def.Needs.Domain {
			needs = append(needs, "open access")
		}
		listPlayer(s, def.Info, " Needs "+strings.Join(needs, " and ")+".")
	}
	s.title("Adversaries")
	for _, def := range adversaries.All() {
		listPlayer(s, def.Info, "")
	}
	s.title("Geometries")
	fmt.Fprintf(s, "  %s, or a geometry file\n", strings.Join(geometry.Names(), ", "))
	return s
}

func listPlayer(s *sheet, info game.Info, note string) {
	fmt.Fprintf(s, "  %s\n      %s%s\n", info.Name, info.Summary, note)
	for _, p := range info.Params {
		usage := p.Name + "=" + cmp.Or(p.Default, strings.ToUpper(string(cmp.Or(p.Kind, game.NumberParam))))
		help := p.Help
		if p.Kind == game.TextParam && len(p.Choices) > 0 {
			help += " (" + strings.Join(p.Choices, ", ") + ")"
		}
		fmt.Fprintf(s, "      %-20s %s\n", usage, help)
	}
	s.WriteString("\n")
}
