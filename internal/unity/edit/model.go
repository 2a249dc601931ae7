package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// modelSource has no values for the root: those in the model can't be read, and an override would hide them.
// Only its position is given one, since an instance must name the root's Transform.
func (ed *editor) modelSource(file, guid string) (instanceSource, error) {
	source := instanceSource{ref: yaml.Ref{ID: scene.PrefabID, GUID: guid, Type: 3}, root: scene.ReadModelRoot(ed.snapshot, file)}
	if source.root == (scene.RootIDs{}) {
		in, err := ed.anotherInstance(guid)
		if err != nil {
			return source, err
		}
		if in == nil {
			return source, ed.errNoModel(file)
		}
		source.ref, source.root = scene.SourceOf(in.Doc), scene.RootIDs{Object: in.Root.SourceID, Transform: in.Root.Transform().SourceID}
	}
	for _, path := range scene.Placement[:3] {
		source.place = append(source.place, leaf{path, text("", "0")})
	}
	return source, nil
}

func (ed *editor) errNoModel(file string) error {
	const advice = "; once the Editor has placed it in any scene or prefab, it can be placed again"
	meta, _ := ed.snapshot.ReadFile(file + ".meta") // it has given the GUID
	switch text := string(meta); {
	case strings.Contains(text, "\nScriptedImporter:"):
		return fmt.Errorf("a script imports %s, so the fileIDs of its root can't be known%s", file, advice)
	case strings.Contains(text, "\nModelImporter:"):
		return fmt.Errorf("the .meta file of %s doesn't tell the fileIDs of its root%s", file, advice)
	case !strings.Contains(text, "Importer:") && isModelFile(file):
		return fmt.Errorf("the Editor has not imported %s yet, so the fileIDs of its root can't be known; open the project in it once", file)
	}
	return fmt.Errorf("%s is no prefab and no model", file)
}

func isModelFile(file string) bool {
	return slices.Contains(strings.Fields(".fbx .obj .blend .dae .max .ma .mb .3ds .glb .gltf"), project.Ext(file))
}

// anotherInstance returns one of an imported file that leaves no doubt which fileIDs are its root's, or nil.
func (ed *editor) anotherInstance(guid string) (*scene.Instance, error) {
	in := func(asset *scene.Asset) *scene.Instance {
		if i := slices.IndexFunc(asset.Instances, func(in *scene.Instance) bool { return in.GUID == guid && namesItsRoot(in) }); i >= 0 {
			return asset.Instances[i]
		}
		return nil
	}
	if found := in(ed.asset); found != nil {
		return found, nil
	}
	paths, err := ed.filesWith(guid)
	for _, path := range paths {
		if other, err := ed.snapshot.Load(path); err == nil && in(other) != nil {
			return in(other), nil
		}
	}
	return nil, err
}

// namesItsRoot goes by the overrides that the root always has. It is false if another part has them too.
func namesItsRoot(in *scene.Instance) bool {
	targets := map[string][]int64{}
	for item := range scene.Modification(in.Doc, "m_Modifications").Children() {
		path := item.Get("propertyPath").Text()
		targets[path] = append(targets[path], item.Get("target").Ref().ID)
	}
	isOnlyOf := func(path string, e *scene.Element) bool { return slices.Equal(targets[path], []int64{e.SourceID}) }
	return isOnlyOf("m_Name", in.Root.Element) && slices.ContainsFunc(scene.Placement, func(path string) bool { return isOnlyOf(path, in.Root.Transform()) })
}

// warnOfModelRoot says that the first override of a model's rotation or scale hides a value that may matter.
func (a *assignment) warnOfModelRoot(p inspector.Property) {
	usual := map[string]string{inspector.RotationKey: "-90 degrees about x", "m_LocalScale": "100"}[p.Path]
	if usual != "" && p.Element.Doc == nil && !slices.ContainsFunc(p.Children, func(part *scene.Value) bool { return part.Text != unknown }) {
		a.warn("%s replaces the model's own, which can't be read; from Blender that is often %s", p.Path, usual)
	}
}
