package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
)

// library is a sample's source as a project, so that the schema resolves it as it does a user's scripts.
type library struct {
	set      *schema.Set
	scripts  map[string][]byte // by their paths in the project
	outlines map[string]*csharp.File
}

// describeSamples lays each sample out in a temporary folder. Prepare may change a file, or drop it by returning nil.
func describeSamples(
	from clones, samples []sample, prepare func(name string, text []byte) []byte, describe func(*library) map[string]block,
) (string, error) {
	var found []map[string]block
	for _, s := range samples {
		root, err := os.MkdirTemp("", "unitytypes")
		if err != nil {
			return "", err
		}
		l, err := openLibrary(root, from, s, prepare)
		if err == nil {
			found = append(found, describe(l))
		}
		if err = errors.Join(err, os.RemoveAll(root)); err != nil {
			return "", err
		}
	}
	return merge(samples, found), nil
}

func openLibrary(root string, from clones, s sample, prepare func(string, []byte) []byte) (*library, error) {
	l := &library{scripts: map[string][]byte{}, outlines: map[string]*csharp.File{}}
	all := map[string][]byte{"ProjectSettings/ProjectVersion.txt": []byte("m_EditorVersion: " + s.editor + "\n")}
	for _, src := range s.sources {
		files, err := from.read(src)
		if err != nil {
			return nil, err
		}
		for name, text := range files {
			// Unity's rules would put what is in a folder of that name into an assembly apart.
			name = path.Join("Assets", src.repository, strings.ReplaceAll(name, "Editor/", "Editor_/"))
			if text = prepare(name, text); text == nil {
				continue
			}
			if all[name] = text; path.Ext(name) == ".cs" {
				l.scripts[name] = text
			}
		}
	}
	for name, text := range all {
		file := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, text, 0o644)); err != nil {
			return nil, err
		}
	}
	snapshot, err := (&project.Project{Root: root}).Scan(context.Background())
	if err != nil {
		return nil, err
	}
	l.set = schema.New(snapshot)
	return l, nil
}

// publicTypes returns each once. Of namesakes with and without type parameters, it has the one without.
func (l *library) publicTypes() []*schema.Type {
	types := map[string]*schema.Type{}
	for _, name := range slices.Sorted(maps.Keys(l.scripts)) {
		for _, t := range l.set.Declared(name) {
			if earlier := types[nameOf(t)]; t.Namespace != "" && l.isPublic(t) && (earlier == nil || earlier.Generic) {
				types[nameOf(t)] = t
			}
		}
	}
	return slices.SortedFunc(maps.Values(types), func(a, b *schema.Type) int { return strings.Compare(nameOf(a), nameOf(b)) })
}

func (l *library) outline(name string) *csharp.File {
	if l.outlines[name] == nil {
		l.outlines[name] = csharp.Parse(l.scripts[name], nil)
	}
	return l.outlines[name]
}

// declaration returns the syntax of a type, or of its main part. It is empty for a type that has no source here.
func (l *library) declaration(t *schema.Type) *csharp.Type {
	for _, d := range l.outline(t.File).Types {
		if d.Name == t.Name && d.Line == t.Line {
			return d
		}
	}
	return &csharp.Type{}
}

func (l *library) isPublic(t *schema.Type) bool {
	d := l.declaration(t)
	// A part need not repeat what another says.
	public := d.Is("public") || d.Is("partial") && !d.Is("internal") && !d.Is("private") && t.Extends("UnityEngine.Object")
	for outer := d.Outer; outer != nil; outer = outer.Outer {
		public = public && (outer.Is("public") || outer.Is("partial") && !outer.Is("internal"))
	}
	return public && !isRemoved(&d.Heading)
}

// isRemoved reports whether the compiler refuses any use of a declaration.
func isRemoved(h *csharp.Heading) bool {
	return slices.ContainsFunc(h.Args("Obsolete"), func(e *csharp.Expr) bool {
		return e.Text == "true" || e.Kind == csharp.Assign && e.Args[0].Text == "true"
	})
}

// member returns the syntax of a method or setter.
func (l *library) member(m schema.Method) *csharp.Member {
	for _, d := range l.outline(m.File).Types {
		for i, member := range d.Members {
			if member.Line == m.Line && (member.Name == m.Name || "set_"+member.Name == m.Name) {
				return &d.Members[i]
			}
		}
	}
	return &csharp.Member{}
}

// nameOf is a type's name in the tables.
func nameOf(t *schema.Type) string {
	switch {
	case t.Namespace == "":
		return t.Name
	case t.Outer == "":
		return t.FullName()
	}
	return t.Namespace + "." + strings.ReplaceAll(t.Outer, ".", "+") + "+" + t.Name
}

// enumLines puts obsolete members last, since the first name of a value is the one that is shown.
func (l *library) enumLines(t *schema.Type) (lines []string) {
	if storage := map[int]string{8: "byte", 16: "short", 32: "int", 64: "long"}[t.Bits]; t.Bits != 32 || !t.Signed {
		switch {
		case t.Bits == 8 && t.Signed:
			storage = "sbyte"
		case t.Bits > 8 && !t.Signed:
			storage = "u" + storage
		}
		lines = append(lines, ".base: "+storage)
	}
	lines = appendIf(appendIf(lines, t.Flags, ".flags"), t.Open, ".open")
	var obsolete []string
	declared := l.declaration(t).Members
	for _, m := range t.Members {
		line := fmt.Sprintf("%s: %d", m.Name, m.Value)
		switch i := slices.IndexFunc(declared, func(d csharp.Member) bool { return d.Name == m.Name }); {
		case i < 0 || !declared[i].Has("Obsolete"):
			lines = append(lines, line)
		case !isRemoved(&declared[i].Heading):
			obsolete = append(obsolete, line)
		}
	}
	return append(lines, obsolete...)
}

// componentLines says what a class requires of its object, and what a UnityEvent can call on it.
func (l *library) componentLines(t *schema.Type) (lines []string) {
	lines = appendIf(lines, t.DisallowMultiple, ".single")
	for _, required := range t.Requires() {
		isInherited := t.Base != nil && slices.ContainsFunc(t.Base.Requires(), required.Is)
		lines = appendIf(lines, !isInherited && required.Name != "Transform", ".requires: "+required.FullName())
	}
	var methods []string
	for _, m := range t.Methods() {
		if m.File == "" || !m.Owner.Is(t) || !m.Public || len(m.Params) > 1 || len(m.Params) == 1 && !l.isPassable(m.Params[0]) {
			continue
		}
		d := l.member(m)
		if d.Kind == csharp.MethodMember && d.Type.Last() != "void" || d.Is("override") || len(d.TypeParams) > 0 || isRemoved(&d.Heading) {
			continue
		}
		parameter := ""
		if len(m.Params) == 1 {
			parameter = m.Params[0].FullName()
		}
		methods = append(methods, m.Name+"("+parameter+")")
	}
	slices.Sort(methods)
	return append(lines, slices.Compact(methods)...)
}

// isPassable reports whether an event can have such an argument: one that the Inspector holds, or a plain value of its own.
func (l *library) isPassable(t *schema.Type) bool {
	plain := []string{"Vector2", "Vector3", "Vector4", "Quaternion", "Color"}
	return schema.Primitive(t.Name) == t || slices.Contains(plain, t.Name) ||
		(t.Kind == schema.Enum || t.Extends("UnityEngine.Object")) && (t.File == "" || l.isPublic(t))
}

func appendIf(lines []string, condition bool, line string) []string {
	if condition {
		return append(lines, line)
	}
	return lines
}
