// Command cc4u is a coding agent for Unity projects.
package main

import (
	"os"

	"cc4u/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
