// Package agenttype loads the kinds of sub-agent: the built-in ones, and those in users' Markdown files.
package agenttype

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"cc4u/internal/frontmatter"
	"cc4u/internal/permission"
)

const maxNameLength = 64 // characters

// Type is a kind of sub-agent.
type Type struct {
	Name        string
	Description string   // on one line, of any length
	Prompt      string   // may be empty
	Tools       []string // in lower case; nil means all
	Disallowed  []string // taken away from Tools
	Model       string   // as written; "" means the caller's
	ReadOnly    bool
	Builtin     bool
}

// Allows reports whether a sub-agent of this type gets a tool. Any server's tool brings mcp with it.
func (t Type) Allows(tool string) bool {
	tool = strings.ToLower(tool)
	covers := func(listed string) bool { return listed == tool || permission.CoversMCP(listed, tool) }
	needs := func(listed string) bool { return covers(listed) || tool == "mcp" && strings.HasPrefix(listed, "mcp__") }
	return (t.Tools == nil || slices.ContainsFunc(t.Tools, needs)) && !slices.ContainsFunc(t.Disallowed, covers)
}

// load may return both a type and a complaint about it. A type that is refused has no name.
func load(files fs.FS, file string) (Type, error) {
	doc, err := frontmatter.Read(files, file)
	if err != nil {
		return Type{}, err
	}
	tools, toolsErr := doc.List("tools")
	disallowed, disallowedErr := doc.List("disallowedTools")
	t := Type{
		Name:        cmp.Or(doc.Text("name"), strings.TrimSuffix(path.Base(file), path.Ext(file))),
		Description: doc.Text("description"),
		Prompt:      doc.Body,
		Tools:       toolNames(tools),
		Disallowed:  toolNames(disallowed),
		Model:       doc.Text("model"),
		ReadOnly:    doc.IsTrue("read-only") || strings.EqualFold(doc.Text("permissionMode"), "plan"),
	}
	if slices.Contains(t.Tools, "*") || slices.Contains(t.Tools, "all") {
		t.Tools = nil
	}
	if strings.EqualFold(t.Model, "inherit") {
		t.Model = ""
	}
	switch {
	case toolsErr != nil || disallowedErr != nil:
		return Type{}, cmp.Or(toolsErr, disallowedErr)
	case doc.Cut:
		return Type{}, fmt.Errorf("it is over %d KB; shorten it", frontmatter.MaxFile>>10)
	case t.Description == "":
		return Type{}, doc.Missing("description", "add one that says when to use it")
	case utf8.RuneCountInString(t.Name) > maxNameLength:
		return Type{}, fmt.Errorf("its name is over %d characters; shorten it", maxNameLength)
	case doc.Garbled:
		return t, frontmatter.ErrGarbled
	}
	return t, nil
}
