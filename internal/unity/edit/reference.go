package edit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// explicitReference is a reference as a JSON object: by name, or as Unity writes it.
type explicitReference struct {
	Ref    *string     `json:"ref"`
	FileID json.Number `json:"fileID"`
	GUID   string      `json:"guid"`
	Type   int         `json:"type"`
}

func isExplicitReference(value json.RawMessage) bool {
	var explicit explicitReference
	return value[0] == '{' && json.Unmarshal(value, &explicit) == nil && (explicit.Ref != nil || explicit.FileID != "")
}

func (ed *editor) assignReference(to slot, value json.RawMessage) (err error) {
	var explicit explicitReference
	name := ""
	if json.Unmarshal(value, &name) != nil && !isExplicitReference(value) {
		return fmt.Errorf("%s is a reference: give an object's path, an asset's path, or null", to.path)
	}
	_ = json.Unmarshal(value, &explicit) // it stays empty for a plain name
	if explicit.FileID != "" {
		if inherited := leafAt(to.element.Inherited(), to.path); inherited != nil && explicit.GUID == "" && inherited.Ref.IsLocal() && fmt.Sprint(inherited.Ref.ID) == explicit.FileID.String() {
			to.Ref = inherited.Ref // it may be inside a model, where nothing can be looked up
			return nil
		}
		to.Ref, err = ed.rawReference(explicit, to.Ref)
		return err
	}
	wanted := shortType(to.declared)
	if now := ed.asset.Resolve(to.Ref); wanted == "" && now != nil && now.Owner != nil {
		wanted = now.Type
	}
	if wanted == "" && (to.Ref.ID == spriteID || strings.HasSuffix(to.Key, "Sprite")) {
		wanted = "Sprite"
	}
	name = *cmp.Or(explicit.Ref, &name)
	if to.Ref, err = ed.resolve(name, wanted); err != nil {
		return err
	}
	return ed.requireKind(to.Ref, name, shortType(to.declared))
}

// rawReference takes only a GUID that the project has or already uses: one that a model makes up leads nowhere.
func (ed *editor) rawReference(explicit explicitReference, old yaml.Ref) (yaml.Ref, error) {
	id, err := explicit.FileID.Int64()
	ref := yaml.Ref{ID: id, GUID: strings.ToLower(explicit.GUID), Type: explicit.Type}
	path, known := ed.snapshot.PathOf(ref.GUID)
	switch {
	case err != nil:
		return old, fmt.Errorf("%s is no fileID", explicit.FileID)
	case ref.GUID == "" && id != 0 && ed.asset.Element(id) == nil:
		return old, fmt.Errorf("this file has nothing with the fileID %d", id)
	case ref.GUID == "" || ref.IsBuiltin():
		return ref, nil
	case known && ref.Type == 0:
		ref.Type = ed.referenceType(path)
	case !known && !yaml.IsGUID(ref.GUID):
		return old, fmt.Errorf("%.40q is no GUID", ref.GUID)
	case !known && !strings.Contains(ed.original.Text, ref.GUID):
		if users, _ := ed.filesWith(ref.GUID); len(users) == 0 {
			return old, fmt.Errorf("nothing in the project has or uses the GUID %s; give the asset's path", ref.GUID)
		}
	}
	return ref, nil
}

// resolve reads a reference as show prints one: "Player", "Player (Rigidbody)", "Assets/A.mat",
// "Assets/A.prefab > Root/Child (Light)", "Assets/A.fbx #123", "built-in Cube" or "None".
func (ed *editor) resolve(name, wanted string) (yaml.Ref, error) {
	if name == "" || name == "None" {
		return yaml.Ref{}, nil
	}
	if builtin, ok := scene.Builtin(name); ok {
		return builtin, nil
	}
	path, inner := splitAsset(name)
	guid, isAsset := ed.snapshot.GUIDOf(path)
	switch {
	case isAsset && path == ed.asset.Path && (inner != "" || project.Ext(path) != ".unity"):
		name = inner
	case isAsset:
		return ed.resolveInAsset(path, guid, inner, wanted)
	case strings.HasPrefix(path, "Assets/") || strings.HasPrefix(path, "Packages/"):
		if _, err := ed.asset.Find(name); err != nil {
			return yaml.Ref{}, ed.errNoAsset(path)
		}
	}
	e, err := ed.pick(ed.asset, name, wanted)
	if err == nil {
		return yaml.Ref{ID: e.ID}, nil
	}
	if _, findErr := ed.asset.Find(name); findErr != nil && !isAsset {
		assets := slices.DeleteFunc(ed.snapshot.Nearest(path), func(asset string) bool { return project.Ext(asset) == "" })
		switch {
		case len(assets) == 0:
		case project.Ext(path) == project.Ext(assets[0]):
			err = ed.errNoAsset(path)
		default:
			err = fmt.Errorf("%w\nAn asset goes by its whole path%s", err, nearest.Offer(assets))
		}
	}
	return yaml.Ref{}, err
}

func (ed *editor) errNoAsset(path string) error {
	return fmt.Errorf("there is no asset %s with a .meta file%s", path, ed.snapshot.Offer(path))
}

func (ed *editor) namesSomething(name string) bool {
	path, _ := splitAsset(name)
	_, err := ed.asset.Find(name)
	return err == nil || ed.snapshot.Exists(path)
}

func splitAsset(name string) (path, inner string) {
	path, inner, found := strings.Cut(name, " > ")
	if i := strings.LastIndex(name, " #"); !found && i >= 0 {
		path, inner = name[:i], name[i+1:]
	}
	return strings.ReplaceAll(path, `\`, "/"), inner
}

// pick finds an element, and on a GameObject the component that the field takes.
func (ed *editor) pick(asset *scene.Asset, name, wanted string) (*scene.Element, error) {
	e, err := mainElement(asset), error(nil)
	if name != "" {
		e, err = ed.lookUp(asset, name)
	}
	if open := strings.LastIndex(name, "("); err != nil && open >= 0 && strings.HasSuffix(name, ")") {
		if e, err := ed.pick(asset, strings.TrimSpace(name[:open]), "Object"); err == nil {
			if kind := name[open+1 : len(name)-1]; kind != e.Type && e.Owner != nil {
				return ed.lookUpComponent(e.Owner, kind)
			}
			return e, nil
		}
	}
	switch {
	case err != nil:
		return nil, err
	case e == nil:
		return nil, fmt.Errorf("%s has several objects; name one, as in \"%[1]s > NAME\"", asset.Path)
	case !e.IsObject() || wanted == "GameObject" || wanted == "Object":
		return e, nil
	case wanted == "":
		return nil, fmt.Errorf("the field's type is unknown, and a wrong one would read as None; write \"%s (GameObject)\", or a component's type in the brackets", e.Owner.Path())
	}
	if i := slices.IndexFunc(e.Owner.Components, func(c *scene.Element) bool { return ed.isA(c, wanted) }); i >= 0 {
		return e.Owner.Components[i], nil
	}
	return componentOf(e.Owner, wanted)
}

func (ed *editor) resolveInAsset(path, guid, inner, wanted string) (yaml.Ref, error) {
	ref := yaml.Ref{GUID: guid, Type: ed.referenceType(path)}
	asset, err := ed.snapshot.Load(path)
	if problem, ok := errors.AsType[*yaml.Error](err); project.Ext(path) == ".unity" || (ok && problem.Problem == yaml.NotText) {
		ref.ID, err = ed.importedID(path, inner, wanted)
		return ref, err
	}
	if err != nil {
		return ref, err
	}
	e, err := ed.pick(asset, inner, wanted)
	if err != nil {
		return ref, err
	}
	ref.ID = e.ID
	return ref, nil
}
