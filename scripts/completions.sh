#!/bin/sh
# Writes the completion scripts into the folder $1, under the names that each shell looks for.
set -eu
folder=$1
mkdir -p "$folder"
# Built as the release is, so that both share compiled packages.
completion() { CGO_ENABLED=0 go run -trimpath ./cmd/cc4u completion "$1" >"$folder/$2"; }
completion bash cc4u.bash
completion zsh _cc4u
completion fish cc4u.fish
completion powershell cc4u.ps1
