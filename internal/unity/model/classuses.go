package model

import (
	"bytes"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// Classes are classes that files name with no GUID.
type Classes struct {
	assemblies map[string][]string // by full name; "" stands for any
	native     []int               // the IDs of the engine's own classes
	inDLL      []int64             // the fileIDs of those that older versions of Unity had in a DLL

	words         // one is in every text that names one of the classes; for very many classes, the empty one
	markers words // and one of these is in the same file
	headers words // one is in every file with a document of one of the classes
}

// ClassNames is the target of the classes that have these names. One with no assembly stands for any.
func ClassNames(names ...schema.SavedName) Target {
	const mostWords = 16 // each costs a pass over every file
	c := &Classes{assemblies: map[string][]string{}}
	simple, markers := []string{}, []string{"UXML"} // the one form that has no assembly
	for _, name := range names {
		c.assemblies[name.FullName()] = append(c.assemblies[name.FullName()], name.Assembly)
		simple, markers = append(simple, name.Simple()), append(markers, name.Assembly)
	}
	if len(simple) > mostWords {
		simple = []string{""}
	}
	c.words, c.markers = wordsFor(simple), wordsFor(slices.Compact(slices.Sorted(slices.Values(markers))))
	return Target{Classes: c}
}

// ClassesOf is the target of the types' names, those of [MovedFrom] too, and of the documents of Unity's classes among them.
// The components of a script refer to it by its GUID, and are no part of it.
func ClassesOf(types ...*schema.Type) Target {
	var names []schema.SavedName
	var native []int
	var inDLL []int64
	var headers []string
	for _, t := range types {
		name := t.SavedName()
		switch {
		case t.File != "" || t.ClassID == 0:
		case t.ClassID == scene.ClassMonoBehaviour:
			inDLL, headers = append(inDLL, t.FileIDInDLL()), append(headers, fmt.Sprintf("m_Script: {fileID: %d,", t.FileIDInDLL()))
		default:
			native, headers = append(native, t.ClassID), append(headers, fmt.Sprintf("!u!%d &", t.ClassID))
			name.Assembly = "UnityEngine" // a UnityEvent leaves out the module
		}
		names = append(names, name)
		if former, moved := t.MovedFrom(); moved {
			names = append(names, former)
		}
	}
	target := ClassNames(names...)
	target.Classes.native, target.Classes.inDLL, target.Classes.headers = native, inDLL, wordsFor(headers)
	return target
}

func (c *Classes) mayBeIn(data []byte) bool {
	return c.headers.foundIn(data) || c.markers.foundIn(data) && c.foundIn(data)
}

func (c *Classes) has(name schema.SavedName) bool {
	name.Name, _, _ = strings.Cut(name.Name, "`")
	return slices.ContainsFunc(c.assemblies[name.FullName()], func(own string) bool { return own == name.Assembly || own == "" || name.Assembly == "" })
}

// classSearch goes through one file.
type classSearch struct {
	*Classes
	contents
	visit func(Use)
}

func (s *classSearch) run() {
	switch {
	case s.asset != nil:
		for i := range s.file.Docs {
			s.inDocument(&s.file.Docs[i])
		}
	case project.Ext(s.Path) == ".uxml":
		for use := range s.Controls() {
			if s.has(use.Class.Saved) {
				s.visit(use)
			}
		}
	}
}

func (s *classSearch) inDocument(doc *yaml.Document) {
	if e := s.asset.Element(doc.ID); e != nil && !doc.Stripped && (slices.Contains(s.native, doc.Class) || slices.Contains(s.inDLL, e.Script().ID)) {
		s.visit(Use{Kind: Component, Line: s.file.Line(doc.Span.Start), Element: e, Class: s.classOf(e)})
	}
	if !s.foundIn(project.Bytes(doc.Body.Raw())) {
		return
	}
	visit := func(kind UseKind, n yaml.Node, name schema.SavedName) {
		if s.has(name) {
			e, property := s.asset.Site(n.Span().Start)
			s.visit(Use{Kind: kind, Line: n.Line(), Element: e, Property: property, Node: n, Class: Class{Name: name.Simple(), Saved: name}})
		}
	}
	for n, name := range ManagedTypes(doc) {
		visit(ManagedType, n, name)
	}
	var path, assembly yaml.Node // the latest of each, which stand just before the value that they belong to
	for n := range doc.Body.Descendants() {
		key := n.Key()
		switch {
		case n.Kind() != yaml.Scalar:
		case key == "propertyPath":
			path = n
		case key == "m_AssemblyName":
			assembly = n
		case key == "m_TypeName": // of a UnityEvent's own class, which Unity doesn't load it by
		case key == "m_ClassName": // Addressables
			visit(TypeName, n, parseTypeName(n.Text()+", "+assembly.Text()))
		case strings.Contains(n.Raw(), ","):
			if key == "value" && path.Exists() {
				key = path.Text()
			}
			for _, match := range qualifiedName().FindAllString(n.Text(), -1) {
				if name := parseTypeName(match); !strings.HasSuffix(key, ".m_TypeName") {
					visit(kindOfTypeName(key), n, name)
				}
			}
		}
	}
}

func kindOfTypeName(property string) UseKind {
	switch {
	case strings.HasSuffix(property, "m_TargetAssemblyTypeName"):
		return TargetType
	case strings.HasSuffix(property, "m_ObjectArgumentAssemblyTypeName"):
		return ArgumentType
	}
	return TypeName
}

// qualifiedName matches "Game.Outer+Inner, Assembly-CSharp", as a whole text or as a type argument.
var qualifiedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|\[)[\pL_][\pL\pN_.+/]*, [\pL\pN_.-]+`) })

// parseTypeName reads an assembly-qualified name.
func parseTypeName(text string) schema.SavedName {
	class, rest, _ := strings.Cut(strings.TrimPrefix(text, "["), ",")
	assembly, _, _ := strings.Cut(rest, ",")
	dot := strings.LastIndexByte(class, '.')
	return schema.SavedName{Name: strings.ReplaceAll(class[dot+1:], "+", "/"), Namespace: class[:max(dot, 0)], Assembly: strings.TrimSpace(assembly)}
}

// ArgumentClass returns the class by which a listener finds a method that takes an object.
func ArgumentClass(l scene.Listener) schema.SavedName {
	return parseTypeName(l.Call.Get("m_Arguments").Get("m_ObjectArgumentAssemblyTypeName").String())
}

// ManagedTypes yields the classes of the [SerializeReference] objects that a document makes, each with the node that names it.
func ManagedTypes(doc *yaml.Document) iter.Seq2[yaml.Node, schema.SavedName] {
	return func(yield func(yaml.Node, schema.SavedName) bool) {
		if doc.Class == scene.ClassMonoBehaviour {
			for _, entry := range scene.ManagedEntries(doc.Body) {
				if !yield(entry.Node.Get("type"), entry.Class) {
					return
				}
			}
		}
		if doc.Class != scene.ClassPrefabInstance || !strings.Contains(doc.Body.Raw(), "managedReferences[") {
			return
		}
		for item := range scene.Modification(doc, "m_Modifications").Children() {
			steps, value := scene.ParsePath(item.Get("propertyPath").Text()), item.Get("value")
			if len(steps) == 1 && steps[0].Kind == scene.Managed && value.Text() != "" && !yield(value, scene.ParseManagedClass(value.Text())) {
				return
			}
		}
	}
}

var (
	// xmlTag matches a comment, or the start of an element with its prefix and name.
	xmlTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)<!--.*?-->|<(?:([\pL\pN_.-]+):)?([\pL_][\pL\pN_.]*)`)
	})
	xmlNamespace = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\sxmlns(?::([\pL\pN_.-]+))?\s*=\s*["']([^"']*)`) })
)

// Controls yields a use for each element of a UXML file. Their classes have no assembly.
func (f *File) Controls() iter.Seq[Use] {
	return func(yield func(Use) bool) {
		namespaces := map[string]string{}
		for _, match := range xmlNamespace().FindAllSubmatch(f.Data, -1) {
			namespaces[string(match[1])] = string(match[2])
		}
		line, counted := 1, 0
		for _, at := range xmlTag().FindAllSubmatchIndex(f.Data, -1) {
			if at[4] < 0 {
				continue
			}
			line, counted = line+bytes.Count(f.Data[counted:at[0]], []byte("\n")), at[0]
			prefix, element := string(f.Data[max(at[2], 0):max(at[3], 0)]), string(f.Data[at[4]:at[5]])
			if namespace := namespaces[prefix]; namespace != "" && (prefix != "" || !strings.Contains(element, ".")) {
				element = namespace + "." + element
			}
			name := parseTypeName(element)
			if !yield(Use{Kind: Control, Line: line, Span: yaml.Span{Start: at[4], End: at[5]}, Class: Class{Name: name.Name, Saved: name}}) {
				return
			}
		}
	}
}

// classNames returns the classes that Unity must find by their names to load the file, without their namespaces. It parses nothing.
func (f *File) classNames() (classes []string) {
	if project.Ext(f.Path) == ".uxml" {
		for use := range f.Controls() {
			classes = append(classes, use.Class.Name)
		}
	}
	for _, value := range valuesOf(f.Data, "{class") {
		name, _, _ := strings.Cut(value, ",")
		classes = append(classes, schema.SavedName{Name: unquoted(name)}.Simple())
	}
	for _, value := range valuesOf(f.Data, "managedReferences[") { // the values of their fields too, which does no harm
		classes = append(classes, scene.ParseManagedClass(value).Simple())
	}
	for _, value := range valuesOf(f.Data, "ObjectArgumentAssemblyTypeName") {
		classes = append(classes, parseTypeName(value).Simple())
	}
	slices.Sort(classes)
	return slices.DeleteFunc(slices.Compact(classes), func(class string) bool { return class == "" })
}
