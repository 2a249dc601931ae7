package scene

import (
	"cmp"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// UnknownScript is the Type of a MonoBehaviour whose script has no name to be found.
const UnknownScript = "MonoBehaviour"

// typeOf names a script by its file, as Unity does, and otherwise by what else is known of it.
func (l *Loader) typeOf(doc *yaml.Document) string {
	if doc.Class != ClassMonoBehaviour {
		return cmp.Or(writtenAsBehaviour[doc.Class], doc.Type())
	}
	script := doc.Body.Get("m_Script").Ref()
	if file, known := l.files.PathOf(script.GUID); known && project.Ext(file) != ".dll" {
		return project.Stem(file)
	}
	// The identifier is "Assembly::Namespace.Class", or in older files "Assembly:Namespace:Class".
	identifier := doc.Body.Get("m_EditorClassIdentifier").Text()
	return cmp.Or(KnownScript(script), shortName(identifier), UnknownScript)
}

// writtenAsBehaviour are the classes that have no fields of their own, and so are written under their base's name.
var writtenAsBehaviour = map[int]string{92: "GUILayer", 124: "FlareLayer"}

func shortName(class string) string { return class[strings.LastIndexAny(class, ".:")+1:] }

// KnownScript names a script of Unity's own packages, which a fresh clone doesn't have on disk. It is "" for any other.
func KnownScript(script yaml.Ref) string { return schema.PackageScriptName(script) }
