// Command adversary serves the built-in adversaries over gRPC.
package main

import (
	"os"

	"github.com/regret-arena/arena/internal/cli"
)

func main() { os.Exit(cli.Main(cli.Adversary())) }
