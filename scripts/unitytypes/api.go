package main

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/schema"
)

// apiSamples has the last release of each long-term stream, which also stands for those that led up to it.
var apiSamples = []sample{
	apiSample("", "2019.4.41f2"), apiSample("2020", "2021.3.58f1"), apiSample("2022", "2022.3.76f1"),
	apiSample("2023", "6000.0.78f1"), apiSample("6000.1", "6000.3.19f1"), apiSample("6000.4", "6000.5.2f1"),
}

func apiSample(from, tag string) sample {
	return sample{from, tag, []source{{"UnityCsReference", tag, []string{"Runtime", "Module*", "Editor/Mono", ":!Modules/AdaptivePerformance*"}}}}
}

var (
	// declaresPublicly spares the time for the many files that are internal to the Editor.
	declaresPublicly = regexp.MustCompile(`\b(public|partial)\s+(\w+\s+){0,3}(class|struct|enum|interface|delegate)\b`)
	// ofGames matches the namespaces whose enums a game's scripts may have fields of.
	ofGames = regexp.MustCompile(`^UnityEngine(\.(AI|Animations|Audio|Events|Playables|Rendering|SceneManagement|TextCore.*|Tilemaps|U2D|Video|XR))?$`)
	// savedNatively lack [Serializable], yet Unity saves them, or may.
	savedNatively = []string{"PropertyName", "LazyLoadReference", "GUIStyleState", "GradientColorKey", "GradientAlphaKey", "EntityId"}
)

// api describes the engine's C# side: names, bases, enums and methods. The fields come from the type trees.
type api struct {
	*library
	declared map[string]string // by the engine's table and by hand
	facts    string
	scripts  map[string]int64 // the fileIDs of the built-in scripts
}

func apiTable(from clones, tables string) (string, error) {
	declared, err := declaredIn(tables, append([]string{"engine"}, handKept()...)...)
	if err != nil {
		return "", err
	}
	facts, err := readTables(tables, handKept())
	if err != nil {
		return "", err
	}
	resources, err := readResources(from)
	if err != nil {
		return "", err
	}
	scripts := map[string]int64{}
	for id, r := range resources.DefaultResources {
		scripts[r.Namespace+"."+r.ClassName] = id
	}
	prepare := func(name string, text []byte) []byte {
		if path.Ext(name) != ".cs" || !declaresPublicly.Match(text) {
			return nil
		}
		return text
	}
	table, err := describeSamples(from, apiSamples, prepare, func(l *library) map[string]block {
		return api{l, declared, facts, scripts}.blocks()
	})
	return "# Names and numbers from Unity's C# reference source (see NOTICE).\n" + table, err
}

func (a api) blocks() map[string]block {
	blocks := map[string]block{}
	for _, t := range a.publicTypes() {
		name := nameOf(t)
		switch isObject := t.Extends("UnityEngine.Object"); {
		case a.declared[name] != "" || !strings.HasPrefix(name, "UnityE") || isObject && strings.Contains(name, ".Experimental."):
		case isObject:
			blocks[name] = a.class(t)
		case t.Kind == schema.Enum && (ofGames.MatchString(t.Namespace) || a.factsMention(t)):
			blocks[name] = block{"enum", a.enumLines(t)}
		case t.Outer != "" || t.Namespace != "UnityEngine" && t.Namespace != "UnityEngine.Events":
		case t.Interface:
			blocks[name] = block{"struct", []string{".unsaved", ".interface"}}
		case t.Kind == schema.Unserializable && !t.Abstract && !t.Extends("System.Attribute") && !slices.Contains(savedNatively, t.Name):
			blocks[name] = block{"struct", []string{".unsaved"}}
		}
	}
	return blocks
}

func (a api) factsMention(t *schema.Type) bool {
	return strings.Contains(a.facts, ": "+strings.TrimPrefix(t.FullName(), "UnityEngine."))
}

func (a api) class(t *schema.Type) block {
	var lines []string
	if strings.HasPrefix(t.Namespace, "UnityEngine") {
		lines = a.componentLines(t)
	}
	isScript := t.Extends("UnityEngine.ScriptableObject") || t.Base.Extends("UnityEngine.MonoBehaviour")
	if !isScript && t.Outer == "" && a.declared[t.Name] == "class" {
		return block{"native", lines}
	}
	opaque, base := a.hasSavedFields(t), t.Base
	for ; !a.isPublic(base) || strings.Contains(base.Namespace, ".Experimental"); base = base.Base {
		opaque = true
	}
	facts := appendIf(appendIf([]string{".base: " + base.FullName()}, t.Abstract, ".abstract"), opaque, ".opaque")
	if id, builtin := a.scripts[t.FullName()]; builtin {
		return block{"class builtin:" + strconv.FormatInt(id, 10), append(facts, lines...)}
	}
	return block{"class", append(facts, lines...)}
}

// hasSavedFields goes by the syntax, since in this source UnityEngine.Object is a class like any other.
func (a api) hasSavedFields(t *schema.Type) bool {
	d := a.declaration(t)
	return d.Is("partial") && t.Name != "ScriptableObject" || slices.ContainsFunc(d.Members, func(m csharp.Member) bool {
		return m.Has("SerializeField") || m.Has("SerializeReference") || m.Kind == csharp.FieldMember && m.Is("public") && !m.Is("static") && !m.Is("const")
	})
}
