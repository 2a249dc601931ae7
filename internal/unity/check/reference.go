package check

import (
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func (in *inspection) checkReferences(doc *yaml.Document) {
	switch {
	case doc.Stripped: // the rest of it repeats its prefab
		in.checkReference(doc, doc.Body.Get("m_PrefabInstance", "m_PrefabInternal"), MissingPrefab)
	case doc.Class == scene.ClassPrefabInstance:
		in.checkInstance(doc)
	default:
		in.checkScript(doc)
		for node := range doc.Body.Refs() {
			switch node.Key() {
			case "m_CorrespondingSourceObject", "m_PrefabParentObject", "m_PrefabAsset", "m_PrefabInternal": // Unity's bookkeeping
			case "m_Script":
				in.checkReference(doc, node, MissingScript)
			default:
				in.checkReference(doc, node, MissingReference)
			}
		}
	}
}

// checkScript finds a component whose script Unity has already forgotten.
func (in *inspection) checkScript(doc *yaml.Document) {
	if doc.Class != scene.ClassMonoBehaviour {
		return
	}
	script := doc.Body.Get("m_Script")
	if script.IsRef() && script.Ref().IsNull() && !doc.Body.Get("m_GameObject").Ref().IsNull() && doc.Body.Get("m_EditorClassIdentifier").Text() == "" {
		in.add(fault{rule: MissingScript, doc: doc, at: script, text: "the component has no script; assign one, or remove the component"})
	}
}

// checkInstance leaves out what Unity keeps and ignores: overrides, and removals, of what the prefab no longer has.
func (in *inspection) checkInstance(doc *yaml.Document) {
	modification := doc.Body.Get("m_Modification")
	in.checkReference(doc, modification.Get("m_TransformParent"), MissingReference)
	for _, list := range []string{"m_AddedGameObjects", "m_AddedComponents"} {
		for item := range modification.Get(list).Children() {
			in.checkReference(doc, item.Get("addedObject"), MissingReference)
		}
	}
	if sound := in.checkSource(doc); !sound {
		return // nothing tells which overrides are stale
	}
	for item := range modification.Get("m_Modifications").Children() {
		value := item.Get("objectReference")
		f, faulty := in.judge(value.Ref(), MissingReference)
		if !faulty {
			continue
		}
		if target := item.Get("target").Ref(); !target.IsNull() && !in.outlines.lacks(target.GUID, target.ID) {
			f.doc, f.at = doc, value
			in.add(f)
		}
	}
}

// checkSource returns false for an instance whose prefab is missing, unreadable or inside itself.
func (in *inspection) checkSource(doc *yaml.Document) (sound bool) {
	source := doc.Body.Get("m_SourcePrefab", "m_ParentPrefab")
	if f, faulty := in.judge(source.Ref(), MissingPrefab); faulty {
		f.doc, f.at = doc, source
		in.add(f)
		return false
	}
	guid := source.Ref().GUID
	name, _ := in.snapshot.PathOf(guid)
	if !project.IsPrefab(name) {
		return true
	}
	// A copy that shares its GUID with the prefab it places is a duplicate-guid, and no cycle.
	self, _ := in.snapshot.GUIDOf(in.file.Name)
	owner, _ := in.snapshot.PathOf(self)
	if owner == in.file.Name && project.IsPrefab(owner) && in.outlines.contains(guid, self, map[string]bool{}) {
		in.add(fault{rule: PrefabCycle, doc: doc, at: source, subject: guid, text: "the prefab contains itself through " + name + "; remove this instance"})
		return false
	}
	return in.outlines.of(guid) != nil
}

func (in *inspection) checkReference(doc *yaml.Document, node yaml.Node, rule Rule) {
	if f, faulty := in.judge(node.Ref(), rule); faulty {
		f.doc, f.at = doc, node
		if f.traceless && in.mayBeLeftover(doc, node) {
			f.severity = Warning
		}
		in.add(f)
	}
}

// mayBeLeftover reports whether a reference is of a kind that healthy projects keep long after its asset went: a texture
// of a material's earlier shader, baked data that is not committed, a remap in an importer, a removed package's settings.
func (in *inspection) mayBeLeftover(doc *yaml.Document, node yaml.Node) bool {
	switch node.Key() {
	case "m_Texture":
		return doc.Type() == "Material"
	case "m_LightingDataAsset", "m_LightingSettings", "m_NavMeshData", "m_OcclusionCullingData":
		return true
	}
	return project.IsMeta(in.file.Name) || node.Key() == "m_Script" && strings.HasPrefix(in.file.Name, "ProjectSettings/")
}
