package edit

import (
	"slices"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// Releases of Unity that stand for a form of file.
const (
	oldestRelease           = "2019.4"
	releaseWithRootOrder    = "2022.1"
	releaseWithoutRootOrder = "2022.3.5"
)

// firstWithClassIdentifier is the first release that names a new script's class in its document.
const firstWithClassIdentifier project.Release = 600002

// newObject returns the document of a new object of an engine class: laid out as another of that class
// in this file is, or else as the project's version would. Unity gives a field that is left out its default.
func (ed *editor) newObject(classID int) *scene.Value {
	class := ed.class(classID)
	if isTransform := classID == scene.ClassTransform || classID == scene.ClassRectTransform; isTransform {
		switch hasRootOrder := class.Field("m_RootOrder") != nil; {
		case ed.usesRootOrder() && !hasRootOrder:
			class = schema.ClassAt(releaseWithRootOrder, classID)
		case !ed.usesRootOrder() && hasRootOrder:
			class = schema.ClassAt(releaseWithoutRootOrder, classID)
		}
	}
	body, _ := inspector.NewFields(class)
	if like := ed.firstDocument(func(d *yaml.Document) bool { return d.Class == classID && !d.Stripped && isWhole(d, class) }); like != nil {
		body = ed.newObjectLike(like)
	}
	body.Key = class.DocumentKey()
	return body
}

// isWhole keeps a document that was written by hand, with fields left out, from serving as the pattern.
func isWhole(doc *yaml.Document, class *schema.Type) bool {
	return !slices.ContainsFunc(schema.ClassAt(oldestRelease, doc.Class).Fields(), func(f schema.Field) bool {
		return class.Field(f.Name) != nil && !doc.Body.Get(f.Name).Exists()
	}) && doc.Body.Get("m_ObjectHideFlags").Exists()
}

func (ed *editor) newObjectLike(doc *yaml.Document) *scene.Value {
	body := fields("")
	whole := inspector.Of(ed.snapshot, &scene.Element{Class: doc.Class, Doc: doc}, body)
	for node := range doc.Body.Children() {
		field, _ := whole.Child(node.Key()).New()
		if node.Key() == inspector.VersionKey {
			field = scene.ValueOf(node)
		}
		if field != nil {
			field.Key, body.Children = node.Key(), append(body.Children, field)
		}
	}
	return body
}

// newScript writes all the fields of a class of Unity's packages. It writes none of another script's own, since Unity
// gives those that a file lacks the values of their initialisers.
func (ed *editor) newScript(script yaml.Ref) newComponent {
	header, class := ed.class(scene.ClassMonoBehaviour), ed.snapshot.Types().Script(script)
	body, _ := inspector.NewFields(header)
	if class != nil && class.Complete() && schema.PackageScriptName(script) != "" {
		body, _ = inspector.NewFields(class)
		// The tables go by the Editor's version, and the project may have another release of the package.
		if like := ed.firstDocument(func(d *yaml.Document) bool {
			return !d.Stripped && d.Body.Get("m_Script").Ref() == script && hasMostFields(d, class)
		}); like != nil {
			body = ed.newObjectLike(like)
		}
	}
	body.Key, body.Get("m_Script").Ref = header.DocumentKey(), script
	if ed.version >= firstWithClassIdentifier && class != nil && class.Assembly != "" {
		body.Get("m_EditorClassIdentifier").Text = class.Assembly + "::" + class.FullName()
	}
	return newComponent{classID: scene.ClassMonoBehaviour, class: class, body: body}
}

// hasMostFields is isWhole for a package's class, whose releases differ in a few fields.
func hasMostFields(doc *yaml.Document, class *schema.Type) bool {
	missing := 0
	for _, f := range class.Fields() {
		if !doc.Body.Get(f.Name).Exists() {
			missing++
		}
	}
	return missing*10 <= len(class.Fields()) && doc.Body.Get("m_EditorClassIdentifier").Exists()
}
