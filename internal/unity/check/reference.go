package check

import (
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func (a *inspection) checkReferences(doc *yaml.Document) {
	switch {
	case doc.Stripped: // the rest of it repeats its prefab
		a.checkReference(doc, doc.Body.Get("m_PrefabInstance", "m_PrefabInternal"), MissingPrefab)
	case doc.Class == scene.ClassPrefabInstance:
		a.checkInstance(doc)
	default:
		a.checkScript(doc)
		for node := range doc.Body.Refs() {
			switch node.Key() {
			case "m_CorrespondingSourceObject", "m_PrefabParentObject", "m_PrefabAsset", "m_PrefabInternal": // Unity's bookkeeping
			case "m_Script":
				a.checkReference(doc, node, MissingScript)
			default:
				a.checkReference(doc, node, MissingReference)
			}
		}
	}
}

// checkScript finds a component whose script Unity has already forgotten.
func (a *inspection) checkScript(doc *yaml.Document) {
	if doc.Class != scene.ClassMonoBehaviour {
		return
	}
	script := doc.Body.Get("m_Script")
	if script.IsRef() && script.Ref().IsNull() && !doc.Body.Get("m_GameObject").Ref().IsNull() && doc.Body.Get("m_EditorClassIdentifier").Text() == "" {
		a.add(fault{rule: MissingScript, doc: doc, at: script, text: "the component has no script; assign one, or remove the component"})
	}
}

// checkInstance leaves out what Unity keeps and ignores: overrides, and removals, of what the prefab no longer has.
func (a *inspection) checkInstance(doc *yaml.Document) {
	modification := doc.Body.Get("m_Modification")
	a.checkReference(doc, modification.Get("m_TransformParent"), MissingReference)
	for _, list := range []string{"m_AddedGameObjects", "m_AddedComponents"} {
		for item := range modification.Get(list).Children() {
			a.checkReference(doc, item.Get("addedObject"), MissingReference)
		}
	}
	if sound := a.checkSource(doc); !sound {
		return // nothing tells which overrides are stale
	}
	for item := range modification.Get("m_Modifications").Children() {
		value := item.Get("objectReference")
		f, faulty := a.judge(value.Ref(), MissingReference)
		if !faulty {
			continue
		}
		if target := item.Get("target").Ref(); !target.IsNull() && !a.outlines.lacks(target.GUID, target.ID) {
			f.doc, f.at = doc, value
			a.add(f)
		}
	}
}

// checkSource returns false for an instance whose prefab is missing, unreadable or inside itself.
func (a *inspection) checkSource(doc *yaml.Document) (sound bool) {
	source := doc.Body.Get("m_SourcePrefab", "m_ParentPrefab")
	if f, faulty := a.judge(source.Ref(), MissingPrefab); faulty {
		f.doc, f.at = doc, source
		a.add(f)
		return false
	}
	guid := source.Ref().GUID
	name, _ := a.snapshot.PathOf(guid)
	if !project.IsPrefab(name) {
		return true
	}
	// A copy that shares its GUID with the prefab it places is a duplicate-guid, and no cycle.
	self, _ := a.snapshot.GUIDOf(a.file.Name)
	owner, _ := a.snapshot.PathOf(self)
	if owner == a.file.Name && project.IsPrefab(owner) && a.outlines.contains(guid, self, map[string]bool{}) {
		a.add(fault{rule: PrefabCycle, doc: doc, at: source, subject: guid, text: "the prefab contains itself through " + name + "; remove this instance"})
		return false
	}
	return a.outlines.of(guid) != nil
}

func (a *inspection) checkReference(doc *yaml.Document, node yaml.Node, rule Rule) {
	if f, faulty := a.judge(node.Ref(), rule); faulty {
		f.doc, f.at = doc, node
		if f.traceless && a.mayBeLeftover(doc, node) {
			f.severity = Warning
		}
		a.add(f)
	}
}

// mayBeLeftover reports whether a reference is of a kind that healthy projects keep long after its asset went: a texture
// of a material's earlier shader, baked data that is not committed, a remap in an importer, a removed package's settings.
func (a *inspection) mayBeLeftover(doc *yaml.Document, node yaml.Node) bool {
	switch node.Key() {
	case "m_Texture":
		return doc.Type() == "Material"
	case "m_LightingDataAsset", "m_LightingSettings", "m_NavMeshData", "m_OcclusionCullingData":
		return true
	}
	return project.IsMeta(a.file.Name) || node.Key() == "m_Script" && strings.HasPrefix(a.file.Name, "ProjectSettings/")
}
