package check

import (
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

var references = &Analyzer{
	Name: "references",
	Doc:  "references to scripts, prefabs, assets and objects that are gone, and prefabs that contain themselves",
	Run: func(p *Pass) {
		shared := &referenceCheck{
			snapshot: p.Now, past: newHistory(p), orphans: orphansByGUID(p.Now),
			outlines: outlines{snapshot: p.Now, reader: p.reader}, unresolved: map[model.GUID]bool{},
		}
		p.EachRelinked(func(a *Asset) {
			r := fileReferences{shared, a, shared.past.novelty(a.Name)}
			for i := range a.Docs {
				r.checkReferences(&a.Docs[i])
			}
		})
		p.AtEnd(func([]project.Skipped) {
			if count := len(shared.unresolved); count > 0 {
				p.Report(Finding{Rule: Unresolved, Severity: Info, Message: prose.Count(count, "GUID") + " unresolved: " + p.incompleteReason()})
			}
		})
	},
}

// referenceCheck is what the references of all files are judged by.
type referenceCheck struct {
	snapshot *model.Snapshot
	past     *history // nil if it is unknown
	orphans  map[string]string
	outlines outlines

	mu         sync.Mutex
	unresolved map[model.GUID]bool
}

func (c *referenceCheck) leaveUnresolved(guid string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unresolved[model.ParseGUID(guid)] = true
}

// fileReferences judges the references of one file.
type fileReferences struct {
	*referenceCheck
	*Asset
	isNovel func(guid string) bool
}

func (r *fileReferences) checkReferences(doc *yaml.Document) {
	switch {
	case doc.Stripped: // the rest of it repeats its prefab
		r.checkField(doc, doc.Body.Get("m_PrefabInstance", "m_PrefabInternal"), MissingPrefab)
	case doc.Class == scene.ClassPrefabInstance:
		r.checkInstance(doc)
	default:
		r.checkScript(doc)
		for node, ref := range doc.Body.Refs() {
			switch node.Key() {
			case "m_CorrespondingSourceObject", "m_PrefabParentObject", "m_PrefabAsset", "m_PrefabInternal": // Unity's bookkeeping
			case "m_Script":
				r.checkReference(doc, node, ref, MissingScript)
			default:
				r.checkReference(doc, node, ref, MissingReference)
			}
		}
	}
}

// checkScript finds a component whose script Unity has already forgotten.
func (r *fileReferences) checkScript(doc *yaml.Document) {
	if doc.Class != scene.ClassMonoBehaviour {
		return
	}
	script := doc.Body.Get("m_Script")
	if script.IsRef() && script.Ref().IsNull() && !doc.Body.Get("m_GameObject").Ref().IsNull() && doc.Body.Get("m_EditorClassIdentifier").Text() == "" {
		r.add(fault{rule: MissingScript, doc: doc, at: script, text: "the component has no script; assign one, or remove the component"})
	}
}

// checkInstance leaves out what Unity keeps and ignores: overrides, and removals, of what the prefab no longer has.
func (r *fileReferences) checkInstance(doc *yaml.Document) {
	modification := doc.Body.Get("m_Modification")
	r.checkField(doc, modification.Get("m_TransformParent"), MissingReference)
	for _, list := range []string{"m_AddedGameObjects", "m_AddedComponents"} {
		for item := range modification.Get(list).Children() {
			r.checkField(doc, item.Get("addedObject"), MissingReference)
		}
	}
	if sound := r.checkSource(doc); !sound {
		return // nothing tells which overrides are stale
	}
	for item := range modification.Get("m_Modifications").Children() {
		value := item.Get("objectReference")
		f, faulty := r.judge(value.Ref(), MissingReference)
		if !faulty {
			continue
		}
		if r.outlines.isDamaged(sourceOf(doc)) {
			return // likewise
		}
		if target := item.Get("target").Ref(); !target.IsNull() && !r.outlines.lacks(target.GUID, target.ID) {
			f.doc, f.at = doc, value
			r.add(f)
		}
	}
}

// checkSource returns false for an instance whose prefab is missing or inside itself.
func (r *fileReferences) checkSource(doc *yaml.Document) (sound bool) {
	source := doc.Body.Get("m_SourcePrefab", "m_ParentPrefab")
	if f, faulty := r.judge(source.Ref(), MissingPrefab); faulty {
		f.doc, f.at = doc, source
		r.add(f)
		return false
	}
	guid := source.Ref().GUID
	name, _ := r.snapshot.PathOf(guid)
	if !project.IsPrefab(name) {
		return true
	}
	// A copy that shares its GUID with the prefab it places is a duplicate-guid, and no cycle.
	self, _ := r.snapshot.GUIDOf(r.Name)
	owner, _ := r.snapshot.PathOf(self)
	if owner == r.Name && project.IsPrefab(owner) && r.outlines.contains(guid, self, map[string]bool{}) {
		r.add(fault{rule: PrefabCycle, doc: doc, at: source, subject: guid, text: "the prefab contains itself through " + name + "; remove this instance"})
		return false
	}
	return true
}

func (r *fileReferences) checkField(doc *yaml.Document, field yaml.Node, rule Rule) {
	r.checkReference(doc, field, field.Ref(), rule)
}

func (r *fileReferences) checkReference(doc *yaml.Document, node yaml.Node, ref yaml.Ref, rule Rule) {
	if f, faulty := r.judge(ref, rule); faulty {
		if f.traceless && doc.Type() == "PresetManager" {
			return // Unity's templates name default presets that most projects delete, and it skips those
		}
		f.doc, f.at = doc, node
		if f.traceless && r.mayBeLeftover(doc, node) {
			f.severity = Warning
		}
		r.add(f)
	}
}

// mayBeLeftover reports whether a reference is of a kind that healthy projects keep long after its asset went: a texture
// of a material's earlier shader, baked data that is not committed, a remap in an importer, a removed package's settings.
// A class of an unknown DLL counts too where the Editor that saved it, before 2018.3, may have brought that along.
func (r *fileReferences) mayBeLeftover(doc *yaml.Document, node yaml.Node) bool {
	switch node.Key() {
	case "m_Texture":
		return doc.Type() == "Material"
	case "m_LightingDataAsset", "m_LightingSettings", "m_NavMeshData", "m_OcclusionCullingData":
		return true
	case "m_Script":
		mayBeEditorDLL := node.Ref().ID != scene.ScriptID && doc.Body.Get("m_PrefabInternal").Exists()
		return mayBeEditorDLL || project.IsMeta(r.Name) || strings.HasPrefix(r.Name, "ProjectSettings/")
	}
	return project.IsMeta(r.Name)
}
