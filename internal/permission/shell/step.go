// Package shell works out what a command line would do, without running it.
// It reports facts, and leaves the verdict to package permission.
package shell

import "cc4u/internal/permission/pathname"

// Env is where a command line starts.
type Env struct {
	System    pathname.System
	Dir, Home string
	Hides     func(abs string) bool // files that may not be read; may be nil
}

// Step is one part of a command line that has to be allowed by itself.
type Step struct {
	Kind      Kind
	Text      string   // as written, with single spaces between the words
	Spellings []string // other ways to write it: unquoted, without assignments or the program's folder
	Family    string   // the program and its sub-command, such as "go test", if it has one
	Why       string   // for Opaque and Refused: what the step does, as in "stops the machine"
	Files     []File
	Searches  bool // it prints lines of whatever is in the folders that it Reads
}

// Kind is how much is known about a step.
type Kind int

// The kinds of step.
const (
	Effectful   Kind = iota // may do anything, to its Files and beyond
	ReadOnly                // reads its Files and nothing else
	Redirection             // the shell itself opens its Files
	Opaque                  // may run commands that are not among the steps
	Refused                 // catastrophic wherever it runs
)

// File is a path that a step names.
type File struct {
	Path    string // absolute but not cleaned; if Unknown, as written
	Access  Access
	Unknown bool // depends on something that is only known when the command runs
	Exposed bool // handed to a program that may or may not change it
}

// Access is what a step does to a file.
type Access int

// The kinds of access, from harmless to ruinous.
const (
	Mentions Access = iota // may be no path at all: a pattern, or an argument of an unknown program
	Reads
	Changes
	Replaces // changes it and what is inside
	Destroys // removes or ruins it and all that is inside
)
