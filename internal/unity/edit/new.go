package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/meta"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// newAsset is how "new" makes one kind of file.
type newAsset struct {
	importer meta.Importer
	mainID   int64  // of a native asset's main object
	fields   string // that the operation may have
	fill     func(*editor, Op) error
}

// newAssets go by extension, in lower case.
func newAssets() map[string]newAsset {
	return map[string]newAsset{
		".prefab": {meta.PrefabImporter, 0, "prefab component preset value", (*editor).newPrefab},
		".unity":  {meta.DefaultImporter, 0, "preset", (*editor).newScene},
		".asset":  {meta.NativeImporter, scriptableObjectID, "script value", (*editor).newScriptableObject},

		".controller":        {meta.NativeImporter, controllerID, "", (*editor).newController},
		".anim":              {meta.NativeImporter, clipID, "value", (*editor).newClip},
		".mat":               {meta.NativeImporter, project.Material.MainID, "shader value from prefab", (*editor).newMaterial},
		".physicmaterial":    {meta.NativeImporter, project.PhysicsMaterial.MainID, "value", (*editor).newPhysicsMaterial},
		".physicsmaterial2d": {meta.NativeImporter, project.PhysicsMaterial2D.MainID, "value", (*editor).newPhysicsMaterial},
	}
}

const scriptableObjectID = scene.ClassMonoBehaviour * idsPerClass

func newAssetOf(name string) (newAsset, error) {
	kind, ok := newAssets()[project.Ext(name)]
	if project.Ext(name) == ".physicsmaterial" {
		return kind, errors.New("a 3D physics material's extension is .physicMaterial, with no s, even in Unity 6")
	}
	if !ok {
		return kind, fmt.Errorf("the extension of %s must say what to make: one of %s", name, strings.Join(slices.Sorted(maps.Keys(newAssets())), ", "))
	}
	return kind, nil
}

// fillNew does "new", whose file the batch has just made.
func (ed *editor) fillNew(op Op) error {
	kind, err := newAssetOf(ed.path)
	if err != nil {
		return err
	}
	if err := op.requireOnly("as " + kind.fields); err != nil {
		return fmt.Errorf("for a %s file %w", project.Ext(ed.path), err)
	}
	ed.noteMade(kind.mainID)
	return kind.fill(ed, op)
}

// newPrefab names the root after the file. With a prefab it is an instance of that, and the file a variant.
func (ed *editor) newPrefab(op Op) error {
	op.Name = project.Stem(ed.path)
	if op.Prefab == "" {
		return ed.create(op)
	}
	if op.Component != "" || op.Preset != "" {
		return errors.New(`a variant has its prefab's root; leave out the "component" and "preset"`)
	}
	return ed.instantiate(op)
}

func (ed *editor) newScriptableObject(op Op) error {
	class, err := ed.scriptableClass(op.Script)
	if err != nil {
		return err
	}
	script, ok := ed.snapshot.Types().ScriptRef(class)
	if !ok {
		return fmt.Errorf("%s has no script of its own name with a .meta file, so Unity can't save one", class)
	}
	ed.insertMain(scene.ClassMonoBehaviour, ed.newScript(script).body)
	return ed.setFields(scriptableObjectID, op)
}

// insertMain writes a native asset's main object, which is named after the file.
func (ed *editor) insertMain(class int, body *scene.Value) {
	body.Get("m_Name").Text = project.Stem(ed.path)
	ed.commit(patch.Insert(nil, ed.draft.Write(class, int64(class)*idsPerClass, body)))
}

// scriptableClass takes a script's path, or a class's name with or without its namespace.
func (ed *editor) scriptableClass(typed string) (*schema.Type, error) {
	if typed == "" {
		return nil, errors.New(`give the "script": the name or path of a ScriptableObject's`)
	}
	name := strings.ReplaceAll(typed, `\`, "/")
	scripts := ed.scriptsNamed(name)
	switch {
	case len(scripts) == 0:
		return nil, fmt.Errorf("there is no script %s%s", name, ed.snapshot.Offer(strings.TrimSuffix(name, ".cs")+".cs", ".cs"))
	case len(scripts) > 1:
		return nil, ed.snapshot.Ambiguous(name, scripts)
	}
	class := ed.snapshot.Types().File(scripts[0].Path)
	if class == nil {
		return nil, fmt.Errorf("%s has no class named like the file, so Unity can't save one", scripts[0].Path)
	}
	lineage := slices.Collect(class.Lineage())
	root := lineage[len(lineage)-1]
	switch {
	case class.Extends("UnityEngine.MonoBehaviour"):
		return nil, fmt.Errorf("%s is a MonoBehaviour, which belongs on a GameObject; use add_component", class)
	case class.Abstract || class.Generic:
		return nil, fmt.Errorf("%s is abstract or generic; name a class that derives from it", class)
	case class.Extends("UnityEngine.ScriptableObject"):
	case root.Kind == schema.Unknown:
		ed.warn("%s derives from %s, whose declaration is not at hand, and was taken for a ScriptableObject", class, root)
	default:
		return nil, fmt.Errorf("%s is no ScriptableObject", class)
	}
	return class, nil
}
