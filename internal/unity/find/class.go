package find

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/importer"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// class is what follows t:, with all that derives from it.
type class struct {
	snapshot *model.Snapshot
	name     string         // without its namespace
	types    []*schema.Type // none where only files tell the name, as for a script of a package that is not on disk
	ids      map[int]bool   // of the engine's classes that are one
	// These say that every script on a GameObject is one, a missing one too, or every script that is on none.
	allBehaviours, allScriptableObjects bool
	// mayBeScript says that some scripts may be one.
	mayBeScript bool
	scripts     sync.Map // yaml.Ref -> bool
}

// assetTypes are the words of Unity's Project window that are no class, and the importer that tells each.
var assetTypes = map[string]func(*part) bool{
	"scene":  func(p *part) bool { return project.IsScene(p.subject.path) },
	"script": func(p *part) bool { return project.IsScript(p.subject.path) },
	"model":  func(p *part) bool { return p.Doc.Type() == importer.Model },
	"sprite": func(p *part) bool { return importer.Settings{Property: p.properties()}.IsSprite() },
}

func (s *Search) typeTerm(typed string) (*term, error) {
	switch lower := strings.ToLower(typed); {
	case lower == "prefab":
		t := objectTerm(func(p *part) bool { return isPrefabRoot(p.Element) })
		t.marker = func(f *scannedFile) bool { return project.IsPrefab(f.Path) }
		return t, nil
	case lower == "gameobject":
		return objectTerm(func(*part) bool { return true }), nil
	case assetTypes[lower] != nil && !hasScript(s.snapshot, typed):
		return &term{
			level: ofType, marker: func(f *scannedFile) bool { return project.IsMeta(f.Path) },
			importer: func(path string) bool {
				kind := project.KindOf(path)
				return kind == project.Scene && lower == "scene" || kind == project.Script && lower == "script" || kind.Content == project.Art
			},
			test: func(p *part) (verdict, Values) { return verdictOf(p.isImporter() && assetTypes[lower](p)), nil },
		}, nil
	}
	c := newClass(s.snapshot, typed)
	var isKnown sighting
	t := &term{level: ofType, class: c, marker: c.isIn, importer: c.mayImport, test: func(p *part) (verdict, Values) {
		return verdictOf(isKnown.note(c.has(p))), nil
	}}
	if len(c.types) == 0 && !hasScript(s.snapshot, typed) {
		s.suspect(t, &isKnown, func() error {
			return fmt.Errorf("there is no such type%s", nearest.Offer(nearest.Names(c.name, s.typeNames())))
		})
	} else if len(c.types) > 0 && !slices.ContainsFunc(c.types, mayBeSaved) {
		return nil, fmt.Errorf("%s is no component, asset or importer; ask for the one that has a field of that type", c.types[0].FullName())
	}
	return t, nil
}

// isOfImporters is true of a type that no text asset has.
func (t *term) isOfImporters() bool {
	return t.class == nil || slices.Contains(knownImporters, strings.ToLower(t.class.name))
}

var knownImporters = []string{strings.ToLower(importer.Texture), strings.ToLower(importer.Model), strings.ToLower(importer.Audio)}

// isOfAssets is true of a type that no GameObject has.
func (t *term) isOfAssets() bool {
	return t.class == nil || len(t.class.types) > 0 && !slices.ContainsFunc(t.class.types, func(u *schema.Type) bool {
		return u.Interface || u.Name == "Object" || u.AssignableTo(t.class.snapshot.Types().Engine("UnityEngine.Component")) != schema.No
	})
}

func mayBeSaved(t *schema.Type) bool {
	return t.Kind == schema.Object || t.Kind == schema.Unknown || t.Interface || t.ClassID != 0
}

func hasScript(snapshot *model.Snapshot, name string) bool {
	return slices.ContainsFunc(snapshot.OwnEntries(), func(e project.Entry) bool {
		return project.EndsWith(e.Path, name+".cs")
	})
}

func (s *Search) typeNames() []string {
	names := []string{"Prefab", "Scene", "Script", "Model", "Sprite"}
	for _, t := range s.snapshot.Types().Classes() {
		names = append(names, t.Name)
	}
	for _, e := range s.snapshot.OwnEntries() {
		if project.IsScript(e.Path) && s.snapshot.MayOffer(e) {
			names = append(names, project.Stem(e.Path))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func newClass(snapshot *model.Snapshot, typed string) *class {
	c := &class{snapshot: snapshot, name: typed[strings.LastIndex(typed, ".")+1:], ids: map[int]bool{}}
	engine := snapshot.Types().Classes()
	// Looking a name up reads every script, which one of the engine's own is spared.
	if i := slices.IndexFunc(engine, func(t *schema.Type) bool { return strings.EqualFold(t.Name, typed) }); i >= 0 && !hasScript(snapshot, typed) {
		c.types = engine[i : i+1]
	} else {
		c.types = snapshot.Types().Named(typed)
	}
	for _, t := range engine {
		if t.ClassID != scene.ClassMonoBehaviour && c.includes(t) {
			c.ids[t.ClassID] = true
		}
	}
	c.allBehaviours = c.includes(snapshot.Types().Class(scene.ClassMonoBehaviour))
	c.allScriptableObjects = c.includes(snapshot.Types().Engine("UnityEngine.ScriptableObject"))
	c.mayBeScript = len(c.types) == 0 || slices.ContainsFunc(c.types, func(t *schema.Type) bool {
		return t.ClassID == scene.ClassMonoBehaviour || t.File != "" || t.Interface || t.ClassID == 0
	})
	return c
}

func (c *class) includes(t *schema.Type) bool {
	if len(c.types) == 0 { // a script may derive from it, though nothing declares it
		return slices.ContainsFunc(slices.Collect(t.Lineage()), func(base *schema.Type) bool { return strings.EqualFold(base.Name, c.name) })
	}
	return slices.ContainsFunc(c.types, func(u *schema.Type) bool { return t.AssignableTo(u) == schema.Yes })
}

func (c *class) includesScript(ref yaml.Ref) bool {
	if known, ok := c.scripts.Load(ref); ok {
		return known.(bool)
	}
	ref.GUID = strings.Clone(ref.GUID) // or the key would keep its whole file
	t := c.snapshot.Types().Script(ref)
	path, _ := c.snapshot.PathOf(ref.GUID)
	includes := t != nil && c.includes(t) || t == nil && project.IsScript(path) && strings.EqualFold(project.Stem(path), c.name)
	c.scripts.Store(ref, includes)
	return includes
}

func (c *class) has(p *part) bool {
	switch {
	case p.isImporter():
		return c.ids[p.Class] || strings.EqualFold(p.Doc.Type(), c.name) || c.isMadeFrom(p.subject.path)
	case p.Class != scene.ClassMonoBehaviour:
		return c.ids[p.Class] || len(c.types) == 0 && strings.EqualFold(p.Type, c.name)
	case p.Owner != nil && c.allBehaviours, p.Owner == nil && c.allScriptableObjects:
		return true
	case !c.mayBeScript:
		return false
	}
	script := p.Script()
	if p.Doc == nil && p.Stripped != nil {
		script = p.Stripped.Body.Get("m_Script").Ref()
	}
	return c.includesScript(script) || strings.EqualFold(p.Type, c.name) && c.snapshot.Types().Script(script) == nil
}

// isMadeFrom reports whether a file is imported as one, as an image is as a Texture. Its importer then stands for it.
func (c *class) isMadeFrom(path string) bool {
	const idsPerClass = 100_000
	kind := project.KindOf(path)
	if kind == project.ShaderGraph {
		kind = project.Shader
	}
	return !kind.IsNative() && c.ids[int(kind.MainID/idsPerClass)] && (kind != project.Script || strings.EqualFold(c.name, kind.Class))
}

func (c *class) mayImport(path string) bool {
	kind := project.KindOf(path)
	if slices.Contains(knownImporters, strings.ToLower(c.name)) {
		return kind.Content == project.Art || kind.Content == project.Unlisted || kind.Content == project.Data && kind.Class == ""
	}
	return strings.HasSuffix(strings.ToLower(c.name), "importer") || c.isMadeFrom(path)
}

// isIn is the class's marker.
func (c *class) isIn(f *scannedFile) bool {
	if project.IsMeta(f.Path) {
		return !slices.Contains(knownImporters, strings.ToLower(c.name)) || containsFold(project.Text(f.Data), c.name) || !bytes.Contains(f.Data, []byte("Importer:"))
	}
	hasScripts := false
	for id := range f.classIDs() {
		if hasScripts = hasScripts || id == scene.ClassMonoBehaviour; c.ids[id] {
			return true
		}
	}
	if hasScripts && c.isGeneral() {
		return true
	}
	hasUnknownScript := false
	if hasScripts && c.mayBeScript {
		for script := range f.references("m_Script: ") {
			if c.includesScript(script) {
				return true
			}
			hasUnknownScript = hasUnknownScript || c.snapshot.Types().Script(script) == nil
		}
	}
	return (len(c.types) == 0 || hasUnknownScript) && bytes.Contains(f.Data, []byte(c.name))
}

// isGeneral is true of a base class of all scripts, such as Component.
func (c *class) isGeneral() bool { return c.allBehaviours || c.allScriptableObjects }

// mayBeInModel reports whether a model file may have components of the class.
func (c *class) mayBeInModel() bool {
	const meshRenderer, meshFilter, animator, skinnedMeshRenderer = 23, 33, 95, 137
	return slices.ContainsFunc(slices.Collect(maps.Keys(c.ids)), func(id int) bool {
		return slices.Contains([]int{scene.ClassTransform, meshRenderer, meshFilter, animator, skinnedMeshRenderer}, id)
	})
}
