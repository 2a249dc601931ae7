package main

import (
	"regexp"
	"strconv"
	"strings"

	"cc4u/internal/unity/schema"
)

var packageSamples = []sample{
	{"", "2019.4.31f1", []source{
		{"com.unity.ugui", "1.0.0/Unity-2019.4.31f1", []string{"Runtime"}},
		{"com.unity.textmeshpro", "refs/tags/2.1.6", []string{"Scripts/Runtime"}},
		fontEngine("2019.4.41f2", "Modules/TextCore/Managed"),
	}},
	withTextMeshPro3("2020", source{"com.unity.ugui", "1.0.0/Unity-2021.1.17f1", []string{"Runtime"}}),
	// Neither repository has uGUI from 2021.2 to 2023.1. Unity 6's is nearer: files of 2021.3 have its m_SendPointerHoverToParent.
	withTextMeshPro3("2021.2", source{"uGUI", "6000.0", []string{"com.unity.ugui/Runtime/UGUI"}}),
	unity6("2023.2", "6000.0", "6000.0.78f1"), unity6("6000.1", "6000.3", "6000.3.19f1"), unity6("6000.5", "6000.5", "6000.5.2f1"),
}

func withTextMeshPro3(from string, ugui source) sample {
	const editor = "2021.3.58f1"
	return sample{from, editor, []source{ugui, {"com.unity.textmeshpro", "3.0.8", []string{"Scripts/Runtime"}}, fontEngine(editor, "Modules/TextCoreFontEngine")}}
}

// unity6 has TextMeshPro inside uGUI.
func unity6(from, branch, editor string) sample {
	return sample{from, editor, []source{{"uGUI", branch, []string{"com.unity.ugui/Runtime"}}, fontEngine(editor, "Modules/TextCoreFontEngine")}}
}

// fontEngine declares the glyphs that a font asset holds.
func fontEngine(tag, folder string) source { return source{"UnityCsReference", tag, []string{folder}} }

// hiddenConstructor matches one that keeps a component from being made with new. Those of these packages change
// no saved field, but the schema can't know that, and would take every initialiser for uncertain.
var hiddenConstructor = regexp.MustCompile(`protected (\w+)\(\)`)

// packages describes uGUI and TextMeshPro, and whatever their fields hold.
type packages struct {
	*library
	declared map[string]string // by the other tables
	found    map[string]block
}

func packageTable(from clones, tables string) (string, error) {
	declared, err := declaredIn(tables, append([]string{"api"}, handKept()...)...)
	if err != nil {
		return "", err
	}
	prepare := func(name string, text []byte) []byte {
		if !strings.HasSuffix(name, ".cs") && !strings.HasSuffix(name, ".cs.meta") {
			return nil
		}
		return hiddenConstructor.ReplaceAll(text, []byte("protected void Construct$1()"))
	}
	table, err := describeSamples(from, packageSamples, prepare, func(l *library) map[string]block {
		p := packages{l, declared, map[string]block{}}
		for _, t := range l.publicTypes() {
			if assemblyOf(t) != "" && (t.Kind != schema.Unserializable || t.Interface) && !t.EditorOnly {
				p.add(t)
			}
		}
		return p.found
	})
	return "# Names, numbers and initial values from the source of uGUI and TextMeshPro (see NOTICE).\n" + table, err
}

func assemblyOf(t *schema.Type) string {
	switch {
	case strings.HasPrefix(t.Namespace, "TMPro"):
		return "Unity.TextMeshPro"
	case strings.HasPrefix(t.Namespace, "UnityEngine.UI"), t.Namespace == "UnityEngine.EventSystems":
		return "UnityEngine.UI"
	}
	return ""
}

func (p packages) add(t *schema.Type) {
	name := nameOf(t)
	if _, done := p.found[name]; done || p.declared[name] != "" || t.File == "" {
		return
	}
	p.found[name] = block{} // a class may hold itself
	b := block{"struct", appendIf(nil, assemblyOf(t) != "", ".assembly: "+assemblyOf(t))}
	switch {
	case t.Kind == schema.Enum:
		b = block{"enum", append(b.lines, p.enumLines(t)...)}
	case t.Interface:
		b.lines = append(b.lines, ".unsaved", ".interface")
	default:
		b.lines = append(b.lines, p.layoutLines(t)...)
	}
	if t.Kind == schema.Object {
		b = block{"class", append(b.lines, p.componentLines(t)...)}
		if ref, ok := p.set.ScriptRef(t); ok && !t.Abstract {
			b.kind += " " + ref.GUID
		}
	}
	p.found[name] = b
}

func (p packages) layoutLines(t *schema.Type) (lines []string) {
	if t.Base != nil {
		lines = append(lines, ".base: "+p.spell(t.Base))
		var passed []string // by an event
		for _, argument := range t.Base.Args {
			passed = append(passed, argument.FullName())
		}
		lines = appendIf(lines, passed != nil, ".baseArguments: "+strings.Join(passed, ", "))
	}
	lines = appendIf(appendIf(lines, t.Abstract, ".abstract"), !t.Complete(), ".opaque")
	for _, f := range t.Fields() {
		if f.File == "" || !f.Owner.Is(t) {
			continue
		}
		line := f.Name + ": " + p.spell(f.Type)
		if f.Type.Kind == schema.Object {
			line = f.Name + ": *" + p.spell(f.Type)
		}
		if len(f.Former) > 0 {
			line += " (was " + strings.Join(f.Former, ", was ") + ")"
		}
		if f.Default != nil {
			line += " = " + flow(f.Default, f.Type)
		}
		lines = append(lines, line)
	}
	return lines
}

// spell also adds the type to the table.
func (p packages) spell(t *schema.Type) string {
	switch t.Kind {
	case schema.List:
		return "[]" + p.spell(t.Elem)
	case schema.Managed:
		return "managed " + p.spell(t.Elem)
	default:
		p.add(t)
		return t.FullName()
	}
}

// flow writes a default on one line.
func flow(v *schema.Value, t *schema.Type) string {
	var parts []string
	switch t.Kind {
	case schema.String:
		return strconv.QuoteToASCII(v.Text)
	case schema.Object:
		return "{fileID: 0}"
	case schema.List:
		for _, item := range v.Children {
			parts = append(parts, flow(item, t.Elem))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case schema.Struct, schema.Managed:
		for _, child := range v.Children {
			parts = append(parts, child.Key+": "+flow(child, t.Field(child.Key).Type))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return v.Text
	}
}
