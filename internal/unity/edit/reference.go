package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// isExplicitReference is true of a reference as a JSON object: by name, or as Unity writes it.
func isExplicitReference(in inspector.Input) bool {
	name, byName := in.Get("ref")
	id, byID := in.Get("fileID")
	return byName && name.Kind == inspector.String || byID && inspector.IsNumber(id.Text)
}

func (ed *editor) assignReference(to inspector.Property, in inspector.Input) error {
	if in.Kind != inspector.String && in.Kind != inspector.Null && !isExplicitReference(in) {
		return to.Refusal("is a reference: give an object's path, an asset's path, or null")
	}
	if name, byName := in.Get("ref"); byName {
		in = name
	}
	name, old := in.Text, to.Ref
	var ref yaml.Ref
	var err error
	switch {
	case in.Kind == inspector.Object:
		ref, err = ed.rawReference(to, in)
		name = ed.asset.Describe(ref)
	case !old.IsNull() && !old.IsLocal() && name == ed.asset.Describe(old): // even one that can't be resolved
		return nil
	default:
		ref, err = ed.resolve(ed.inSheetOf(old, name), cmp.Or(to.Type, ed.classAt(old)))
	}
	if err == nil && ref != old {
		err = ed.requireClass(ref, name, to.Type)
	}
	to.Ref = ref
	return err
}

// classAt returns the class of what a reference points to, or nil. It stands in for the type of a field that is unknown.
func (ed *editor) classAt(ref yaml.Ref) *schema.Type {
	if e := ed.asset.Resolve(ref); e != nil && e.Owner != nil {
		return cmp.Or(ed.snapshot.TypeOf(e), &schema.Type{Name: e.Type})
	}
	if class := ed.importedClass(ref); class != nil && class.ClassID == classSprite || ref.ID == inspector.SingleSpriteID {
		return ed.class(classSprite)
	}
	return nil
}

// inSheetOf completes a bare name to the sprite of that name in the sheet that a field uses now.
func (ed *editor) inSheetOf(old yaml.Ref, name string) string {
	if path, _ := ed.snapshot.PathOf(old.GUID); project.KindOf(path) == project.Texture && name != "None" {
		if slices.Contains(inspector.TextureAt(ed.snapshot, path).SpriteNames(), name) {
			return path + " > " + name
		}
	}
	return name
}

// rawReference takes only a GUID that the project has or already uses: one that a model makes up leads nowhere.
func (ed *editor) rawReference(to inspector.Property, in inspector.Input) (yaml.Ref, error) {
	fileID, _ := in.Get("fileID")
	guid, _ := in.Get("guid")
	kind, _ := in.Get("type")
	id, err := strconv.ParseInt(fileID.Text, 10, 64)
	ref := yaml.Ref{ID: id, GUID: strings.ToLower(guid.Text)}
	ref.Type, _ = strconv.Atoi(kind.Text) // it is worked out if it is left out
	if ref.IsLocal() && to.Element.Instance != nil {
		if inherited := leafAt(to.Element.Inherited(), to.Path); inherited != nil && inherited.Ref == ref {
			return ref, nil // it may be inside a model, where nothing can be looked up
		}
	}
	path, known := ed.snapshot.PathOf(ref.GUID)
	switch {
	case err != nil:
		return ref, fmt.Errorf("%s is no fileID", fileID.Text)
	case ref.GUID == "" && id != 0 && ed.asset.Element(id) == nil:
		return ref, fmt.Errorf("this file has nothing with the fileID %d", id)
	case ref.GUID == "" || ref.IsBuiltin():
		return ref, nil
	case known && ref.Type == 0:
		ref.Type = ed.referenceType(path)
	case !known && !yaml.IsGUID(ref.GUID):
		return ref, fmt.Errorf("%.40q is no GUID", ref.GUID)
	case !known && !strings.Contains(ed.original.Text, ref.GUID):
		if users, _ := ed.filesWith(ref.GUID); len(users) == 0 {
			return ref, fmt.Errorf("nothing in the project has or uses the GUID %s; give the asset's path", ref.GUID)
		}
	}
	return ref, nil
}

// resolve reads a reference as show prints one: "Player", "Player (Rigidbody)", "Assets/A.mat",
// "Assets/A.prefab > Root/Child (Light)", "Assets/A.png > Sprite", "Assets/A.fbx #123", "built-in Cube" or "None".
func (ed *editor) resolve(name string, wanted *schema.Type) (yaml.Ref, error) {
	if name == "" || name == "None" {
		return yaml.Ref{}, nil
	}
	if builtin, ok := scene.Builtin(name); ok {
		return builtin, nil
	}
	path, inner := ed.splitName(name)
	guid, isAsset := ed.snapshot.GUIDOf(path)
	switch {
	case isAsset && path == ed.asset.Path && (inner != "" || !project.IsScene(path)):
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
	path, _ := ed.splitName(name)
	_, err := ed.asset.Find(name)
	return err == nil || ed.snapshot.Exists(path)
}

// namesInstanceOf reports whether a name is of a component or an asset that is certainly of a class.
func (ed *editor) namesInstanceOf(name string, class *schema.Type) bool {
	if class == nil {
		return false
	}
	ref, err := ed.resolve(name, class)
	e := ed.asset.Resolve(ref)
	return err == nil && e != nil && ed.isA(e, class) == schema.Yes
}

// splitName is splitAsset for a name that may start with a label.
func (b *batch) splitName(name string) (path, inner string) {
	switch found, rest := b.labelled(name); {
	case found.file == "":
		return splitAsset(name)
	case found.id == 0 && rest == "":
		return found.file, ""
	default:
		return found.file, name
	}
}

func splitAsset(name string) (path, inner string) {
	path, inner, found := strings.Cut(name, " > ")
	if i := strings.LastIndex(name, " #"); !found && i >= 0 {
		path, inner = name[:i], name[i+1:]
	}
	return strings.ReplaceAll(path, `\`, "/"), inner
}

// pick finds an element, and on a GameObject the component that the field takes.
func (ed *editor) pick(asset *scene.Asset, name string, wanted *schema.Type) (*scene.Element, error) {
	e, err := mainElement(asset), error(nil)
	if name != "" {
		e, err = ed.lookUp(asset, name)
	}
	if open := strings.LastIndex(name, "("); err != nil && open >= 0 && strings.HasSuffix(name, ")") {
		if e, err := ed.pick(asset, strings.TrimSpace(name[:open]), ed.class(scene.ClassGameObject)); err == nil {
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
	case !e.IsObject() || ed.isA(e, wanted) == schema.Yes:
		return e, nil
	case wanted == nil:
		return nil, fmt.Errorf("the field's type is unknown, and a wrong one would read as None; write \"%s (GameObject)\", or a component's type in the brackets", e.Owner.Path())
	}
	if i := slices.IndexFunc(e.Owner.Components, func(c *scene.Element) bool { return ed.isA(c, wanted) == schema.Yes }); i >= 0 {
		return e.Owner.Components[i], nil
	}
	return componentOf(e.Owner, wanted.Name)
}

func (ed *editor) resolveInAsset(path, guid, inner string, wanted *schema.Type) (yaml.Ref, error) {
	ref := yaml.Ref{GUID: guid, Type: ed.referenceType(path)}
	if project.IsScene(path) && inner != "" && inner[0] != '#' {
		return ref, fmt.Errorf("%s is in the scene %s, whose objects no other file can refer to", inner, path)
	}
	asset, err := ed.snapshot.Load(path)
	if problem, ok := errors.AsType[*yaml.Error](err); project.IsScene(path) || (ok && problem.Problem == yaml.NotText) {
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
