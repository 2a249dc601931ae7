package skill

import (
	"embed"
	"io/fs"
)

const builtinPath = "built-in"

//go:embed builtin
var embedded embed.FS

// Builtin is the shelf of the skills that come with cc4u.
func Builtin() fs.FS {
	shelf, _ := fs.Sub(embedded, "builtin") // fails only for a malformed name
	return shelf
}

// IsBuiltin reports whether the skill comes with cc4u.
func (s Skill) IsBuiltin() bool { return s.Path == builtinPath }
