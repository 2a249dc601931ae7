package edit

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// newComponent is a component that is on no object yet.
type newComponent struct {
	class int
	body  *scene.Value
}

func (ed *editor) addComponent(op Op) error {
	o, err := ed.findObject(op.Object)
	if err == nil {
		err = ed.requireModern()
	}
	switch {
	case err != nil:
		return err
	case op.Component == "":
		return errors.New(`give the "component": a built-in type, a script's name or its path`)
	case !isCertain(o.Element):
		return errOpaque(o)
	}
	var c newComponent
	if op.From != "" {
		c, err = ed.copyOf(op.From, op.Component)
	} else {
		c, err = ed.componentNamed(op.Component)
	}
	if err != nil {
		return err
	}
	id, err := ed.attach(o.ID, c, 0)
	if err != nil || op.Value == nil || ed.err != nil {
		return err
	}
	added := ed.asset.Element(id)
	return ed.change(added, false, func(properties *scene.Value) (string, error) {
		// A new script has no fields yet to check a name against, so without its source the value is taken on trust.
		whole := ed.slotOf(added, properties)
		ed.invented[properties] = added.Class == scene.ClassMonoBehaviour && whole.class == nil && op.From == ""
		return "", ed.assign(whole, op.Value)
	})
}

// onlyOne are the built-in components of which an object can have no second.
var onlyOne = []string{
	"Transform", "RectTransform", "Rigidbody", "Rigidbody2D", "MeshFilter", "MeshRenderer", "SkinnedMeshRenderer", "SpriteRenderer", "CanvasRenderer",
	"Canvas", "CanvasGroup", "Animator", "AudioListener", "Camera", "Light", "CharacterController",
}

// rivals are the groups of components of which an object can have only one.
var rivals = [][]string{{"MeshRenderer", "SpriteRenderer"}, {"MeshFilter", "SpriteRenderer"}, {"Rigidbody", "Rigidbody2D"}, derived["Graphic"]}

func excludes(a, b string) bool {
	return (a == b && slices.Contains(onlyOne, a)) ||
		slices.ContainsFunc(rivals, func(group []string) bool { return slices.Contains(group, a) && slices.Contains(group, b) })
}

// attach also adds what the component requires, as the Editor does, and returns the component's ID.
func (ed *editor) attach(object int64, c newComponent, depth int) (int64, error) {
	o, kind := ed.object(object), c.body.Key
	if kind == "Transform" || kind == "RectTransform" {
		return 0, errors.New("an object has exactly one Transform, which create gives it")
	}
	var script yaml.Ref
	if field := c.body.Get("m_Script"); field != nil {
		script = field.Ref
	}
	kind = cmp.Or(scene.KnownScript(script), kind)
	for _, e := range o.Components {
		if excludes(e.Type, kind) {
			return 0, fmt.Errorf("%s already has a %s, and Unity allows only one of its kind", o.Path(), e.Type)
		}
	}
	for _, required := range ed.requiredBy(script) {
		if depth > maxClassNesting || slices.ContainsFunc(ed.object(object).Components, func(e *scene.Element) bool { return ed.isA(e, required) }) {
			continue
		}
		needed, err := ed.componentNamed(required)
		if err == nil {
			_, err = ed.attach(object, needed, depth+1)
		}
		if err != nil {
			return 0, fmt.Errorf("the script requires a %s, and %w", required, err)
		}
	}
	return ed.insertComponent(object, c.class, c.body), nil
}

// requiredBy returns the classes that a script's [RequireComponent] names.
func (ed *editor) requiredBy(script yaml.Ref) []string {
	if file, known := ed.snapshot.PathOf(script.GUID); known && ed.scripts.Script(file) != nil {
		return ed.scripts.Script(file).Requires
	}
	if slices.Contains(derived["Graphic"], scene.KnownScript(script)) {
		return []string{"RectTransform", "CanvasRenderer"}
	}
	return nil
}

func (ed *editor) componentNamed(name string) (newComponent, error) {
	name = ed.componentMeant(name)
	if shape, known := templateOf(name); known && shape.class != scene.ClassGameObject {
		return newComponent{shape.class, ed.fill(shape)}, nil
	}
	guid, err := ed.scriptNamed(name)
	if err != nil {
		return newComponent{}, err
	}
	// Unity gives a field that a file lacks the value of its initialiser, so none has to be written.
	header := scriptHeader(0, yaml.Ref{ID: scene.ScriptID, GUID: guid, Type: 3}, "")
	return newComponent{scene.ClassMonoBehaviour, fields("MonoBehaviour", append(objectHeader(), header...)...)}, nil
}

// componentMeant spells "Box Collider" as the one component that is like it. Any other name stays as it is.
func (ed *editor) componentMeant(typed string) string {
	if _, known := templateOf(typed); !known && strings.ContainsAny(typed, " _-") {
		if names := nearest.Same(typed, ed.addableNames()); len(names) == 1 {
			return names[0]
		}
	}
	return typed
}

// addableNames returns the built-in components and the scripts that an error may offer.
func (ed *editor) addableNames() (names []string) {
	for _, entry := range ed.snapshot.Entries() {
		if project.Ext(entry.Path) == ".cs" && entry.Own && ed.snapshot.MayOffer(entry) {
			names = append(names, project.Stem(entry.Path))
		}
	}
	return slices.Concat(names, templateNames(), scene.PackageScripts())
}

func objectHeader() []*scene.Value {
	return []*scene.Value{text("m_ObjectHideFlags", "0"), local("m_CorrespondingSourceObject", 0), local("m_PrefabInstance", 0), local("m_PrefabAsset", 0)}
}

func scriptHeader(object int64, script yaml.Ref, identifier string) []*scene.Value {
	return []*scene.Value{
		local("m_GameObject", object), text("m_Enabled", "1"), text("m_EditorHideFlags", "0"),
		reference("m_Script", script), text("m_Name", ""), text("m_EditorClassIdentifier", identifier),
	}
}

// scriptNamed returns the GUID of a script that can be attached.
func (ed *editor) scriptNamed(name string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	class := shortType(strings.TrimSuffix(path.Base(name), ".cs"))
	var entries []project.Entry
	for _, entry := range ed.snapshot.Entries() {
		if entry.Path == name || (!strings.Contains(name, "/") && strings.EqualFold(path.Base(entry.Path), class+".cs")) {
			entries = append(entries, entry)
		}
	}
	files := project.Paths(entries)
	if len(files) == 0 {
		if guid := scene.PackageScript(class); guid != "" {
			return guid, nil
		}
		// The name may be right, of a class with no template, and FaceCamera is no stand-in for Camera.
		offer := nearest.Offer(slices.DeleteFunc(nearest.Names(class, ed.addableNames()), func(other string) bool {
			return len(other) > len(class)+3 && !slices.Contains(templateNames(), other)
		}))
		if strings.Contains(name, "/") {
			offer = ed.snapshot.Offer(name, ".cs")
		}
		return "", fmt.Errorf(`there is no script %s, and no trustworthy template for such a built-in component (copy one with "from")%s`,
			name, cmp.Or(offer, "; use one of "+strings.Join(templateNames(), ", ")))
	}
	if len(files) > 1 {
		return "", ed.snapshot.Ambiguous(name, entries)
	}
	guid, known := ed.snapshot.GUIDOf(files[0])
	source, _ := ed.snapshot.ReadFile(files[0]) // an unreadable one can't be judged, and is taken on trust
	switch script := ed.scripts.Script(files[0]); {
	case !known || project.Ext(files[0]) != ".cs":
		return "", fmt.Errorf("%s is not a script with a .meta file", files[0])
	case script == nil && len(source) > 0:
		return "", fmt.Errorf("%s has no class named like the file, so Unity can't attach it", files[0])
	case script != nil && (script.Abstract || (script.Complete && !slices.Contains(script.Lineage, "MonoBehaviour"))):
		return "", fmt.Errorf("%s is abstract or no MonoBehaviour, so Unity can't attach it", script.Name)
	}
	return guid, nil
}

// copyOf is the Inspector's Copy Component, from this file or, as "Assets/A.prefab > Child", from another.
func (ed *editor) copyOf(from, component string) (newComponent, error) {
	asset, address := ed.asset, from
	if file, inner := splitAsset(from); ed.snapshot.Exists(file) {
		other, err := ed.snapshot.Load(file)
		if err != nil {
			return newComponent{}, err
		}
		asset, address = other, inner
	} else if inner != "" {
		return newComponent{}, ed.errNoAsset(file)
	}
	source, err := ed.pick(asset, address, "GameObject")
	if err == nil && source.Owner != nil {
		source, err = ed.lookUpComponent(source.Owner, component)
	}
	switch {
	case err != nil:
		return newComponent{}, err
	case source.Owner == nil:
		return newComponent{}, fmt.Errorf("%s is a %s, which is no component", from, source.Type)
	case source.Doc == nil || !source.Doc.Body.Get("m_GameObject").Exists() || !source.Doc.Body.Get("m_PrefabAsset").Exists():
		return newComponent{}, fmt.Errorf("%s has no %s in a form that can be copied", from, component)
	}
	body := source.Properties()
	if slices.ContainsFunc(body.Children, func(field *scene.Value) bool { return strings.Contains(field.Key, ".") }) {
		return newComponent{}, fmt.Errorf("%s has overrides that only the Editor can apply; copy from its prefab", from)
	}
	if asset != ed.asset {
		withoutLocalRefs(body)
	}
	for _, link := range objectHeader()[1:] {
		if field := body.Get(link.Key); field != nil {
			*field = *link
		}
	}
	return newComponent{source.Class, body}, nil
}
