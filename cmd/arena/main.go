// Command arena referees matches between online learners and adversaries.
package main

import (
	"os"

	"github.com/regret-arena/arena/internal/cli"
)

func main() { os.Exit(cli.Main(cli.Arena())) }
