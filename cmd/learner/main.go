// Command learner serves the built-in learners over gRPC.
package main

import (
	"os"

	"github.com/regret-arena/arena/internal/cli"
)

func main() { os.Exit(cli.Main(cli.Learner())) }
