// Package editor holds the Unity package that has cc4u's window.
package editor

import (
	"embed"
	"io/fs"
)

// Name is the package's name, and so its folder's under Packages.
const Name = "com.cc4u.editor"

//go:embed package
var files embed.FS

// Package returns the package's files.
func Package() fs.FS {
	sub, _ := fs.Sub(files, "package") // fails only for a malformed name
	return sub
}
