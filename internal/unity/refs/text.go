package refs

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Text lists the references under their files, or for dependencies under what they refer to, in about limit bytes.
// It gives up references before files, since which files are affected matters most,
// and then ends with what is left out and the advice on how to get it.
func (r *Result) Text(limit int, advice string) string {
	groups := r.groups()
	var list string
	var shown int
	for _, perGroup := range []int{math.MaxInt, 10, 3, 1, 0} {
		var fits bool
		if list, shown, fits = r.list(groups, perGroup, limit); fits {
			break
		}
	}
	text := r.headline(len(groups)) + "\n" + list
	if hidden := len(r.References) - shown; hidden > 0 {
		text += fmt.Sprintf("\n%s not shown. %s\n", prose.Count(hidden, "reference"), advice)
	}
	if len(r.files) > 0 {
		text += "\nWith so many files, objects and properties are not shown. " + advice + "\n"
	}
	if len(r.Notes) > 0 {
		text += "\n" + strings.Join(r.Notes, "\n") + "\n"
	}
	return text
}

const unseenInCode = "Code is searched only for the paths and names that it spells out."

func (r *Result) headline(groups int) string {
	switch {
	case len(r.files) > 0:
		return fmt.Sprintf("%s refer to %s:", prose.Count(groups, "file"), r.Target)
	case r.deps && groups == 0:
		return r.Target + " depends on no other asset."
	case r.deps:
		return fmt.Sprintf("%s depends directly on %s:", r.Target, prose.Count(groups, "asset"))
	case groups == 0 && r.isFolder:
		return "No asset outside " + r.Target + " refers to anything in it. " + unseenInCode
	case groups == 0:
		return "No asset refers to " + r.Target + ". " + unseenInCode
	}
	return fmt.Sprintf("%s to %s in %s:", prose.Count(len(r.References), "reference"), r.Target, prose.Count(groups, "file"))
}

type group struct {
	title      string
	references []Reference
}

func (r *Result) groups() (groups []group) {
	byTitle := map[string][]Reference{}
	for _, file := range r.files {
		byTitle[file] = nil
	}
	for _, ref := range r.References {
		title := ref.File
		if r.deps {
			title = ref.destination()
		}
		byTitle[title] = append(byTitle[title], ref)
	}
	for _, title := range slices.Sorted(maps.Keys(byTitle)) {
		groups = append(groups, group{title, byTitle[title]})
	}
	return groups
}

// list stops before the first group that would pass the limit.
func (r *Result) list(groups []group, perGroup, limit int) (list string, shown int, fits bool) {
	var text strings.Builder
	for i, g := range groups {
		before, count := text.Len(), min(perGroup, len(g.references))
		text.WriteString(g.title)
		if count < len(g.references) {
			fmt.Fprintf(&text, " (%d)", len(g.references))
		}
		text.WriteByte('\n')
		for _, ref := range g.references[:count] {
			text.WriteString("  " + r.line(ref) + "\n")
		}
		if text.Len() > limit {
			return fmt.Sprintf("%s... and %d more\n", text.String()[:before], len(groups)-i), shown, false
		}
		shown += count
	}
	return text.String(), shown, true
}

func (r *Result) line(ref Reference) string {
	parts := []string{fmt.Sprintf("%d:", ref.Line), ref.Object}
	if ref.Line == 0 { // of a binary file
		parts[0] = ""
	}
	if r.deps && ref.File != r.Target {
		parts[0] = ref.File + ":" + parts[0]
	}
	if ref.Component != "" {
		parts = append(parts, "("+ref.Component+")")
	}
	parts = append(parts, strings.ReplaceAll(ref.Property, ".Array.data[", "["))
	if r.isFolder && !r.deps {
		parts = append(parts, "->", ref.destination())
	}
	if ref.Detail != "" && !strings.HasPrefix(ref.Detail, "= ") && (!ref.ByName || r.isFolder && !r.deps) {
		parts = append(parts, "-")
	}
	parts = slices.DeleteFunc(append(parts, ref.Detail), func(part string) bool { return part == "" })
	return strings.ReplaceAll(strings.Join(parts, " "), "\n", `\n`)
}

func (ref Reference) destination() string {
	if script := scene.KnownScript(yaml.Ref{ID: scene.ScriptID, GUID: ref.GUID}); ref.Asset == "" && script != "" {
		return script + " (a script of one of Unity's packages)"
	}
	return cmp.Or(ref.Asset, "unresolved "+ref.GUID)
}
