package edit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// componentNamed takes a script's path, or the name of a script or a built-in class, which may be qualified.
// The project's own script wins over Unity's class of the same name.
func (ed *editor) componentNamed(typed string) (newComponent, error) {
	name := ed.componentMeant(strings.ReplaceAll(typed, `\`, "/"))
	scripts := ed.scriptsNamed(name)
	var builtin *schema.Type
	if i := slices.IndexFunc(ed.builtins(), func(t *schema.Type) bool { return goesBy(t, name) }); i >= 0 {
		builtin = ed.builtins()[i]
	}
	attachable := slices.DeleteFunc(slices.Clone(scripts), func(script project.Entry) bool {
		_, err := ed.scriptAt(script.Path)
		return err != nil || builtin != nil && (!script.Own || builtin.Is(ed.snapshot.Types().File(script.Path)))
	})
	switch {
	case len(attachable) > 1:
		return newComponent{}, ed.snapshot.Ambiguous(name, attachable)
	case len(attachable) == 1:
		if builtin != nil {
			ed.warn("%q was taken as the script %s; Unity's own is %s", typed, attachable[0].Path, builtin.FullName())
		}
		return ed.scriptAt(attachable[0].Path)
	case builtin != nil:
		return ed.componentOfClass(builtin)
	case len(scripts) > 0:
		return ed.scriptAt(scripts[0].Path)
	}
	if classes := ed.snapshot.Types().Named(name); len(classes) == 1 && !strings.Contains(name, "/") {
		return ed.componentOfClass(classes[0])
	}
	if script, err := ed.scriptInUse(typed); err != nil || !script.IsNull() {
		return ed.newScript(script), err
	}
	return newComponent{}, fmt.Errorf("there is no script or built-in component %s%s", name, ed.offerComponent(name))
}

func goesBy(t *schema.Type, name string) bool {
	return strings.HasSuffix(strings.ToLower("."+t.FullName()), strings.ToLower("."+name))
}

func lastPart(name string) string { return name[strings.LastIndex(name, ".")+1:] }

// scriptsNamed goes by the files' names, so that it finds a script that can't be read too.
func (ed *editor) scriptsNamed(name string) (scripts []project.Entry) {
	class := strings.TrimSuffix(name, ".cs")
	file := lastPart(class) + ".cs"
	for _, entry := range ed.snapshot.Entries() {
		if entry.Path == name {
			return []project.Entry{entry}
		}
		if strings.Contains(name, "/") || !strings.EqualFold(path.Base(entry.Path), file) {
			continue
		}
		if t := ed.snapshot.Types().File(entry.Path); t == nil || !strings.Contains(class, ".") || goesBy(t, class) {
			scripts = append(scripts, entry)
		}
	}
	return scripts
}

// scriptAt takes an empty or unreadable script on trust.
func (ed *editor) scriptAt(file string) (newComponent, error) {
	guid, known := ed.snapshot.GUIDOf(file)
	if !known || !project.IsScript(file) {
		return newComponent{}, fmt.Errorf("%s is not a script with a .meta file", file)
	}
	if class := ed.snapshot.Types().File(file); class != nil {
		return ed.componentOfClass(class)
	}
	if source, _ := ed.snapshot.ReadFile(file); len(source) > 0 {
		return newComponent{}, fmt.Errorf("%s has no class named like the file, so Unity can't attach it", file)
	}
	return ed.newScript(yaml.Ref{ID: scene.ScriptID, GUID: guid, Type: 3}), nil
}

func (ed *editor) componentOfClass(class *schema.Type) (newComponent, error) {
	if class.Kind == schema.Unknown && class.File == "" { // a [RequireComponent] may name one whose file is empty
		if scripts := ed.scriptsNamed(class.Name); len(scripts) == 1 {
			return ed.scriptAt(scripts[0].Path)
		}
		return newComponent{}, fmt.Errorf("there is no script %s", class)
	}
	if why := ed.whyNotAttachable(class); why != "" {
		return newComponent{}, fmt.Errorf("%s %s, so Unity can't attach it", class, why)
	}
	if class.File == "" && class.ClassID != scene.ClassMonoBehaviour {
		return newComponent{classID: class.ClassID, class: class, body: ed.newObject(class.ClassID)}, nil
	}
	script, ok := ed.snapshot.Types().ScriptRef(class)
	if !ok {
		return newComponent{}, fmt.Errorf("%s has no script of its own name with a .meta file, so Unity can't attach it", class)
	}
	return ed.newScript(script), nil
}

func (ed *editor) whyNotAttachable(class *schema.Type) string {
	isScript := class.File != "" || class.ClassID == scene.ClassMonoBehaviour
	switch {
	case isScript && class.AssignableTo(ed.class(scene.ClassMonoBehaviour)) == schema.No && class.Base != nil:
		return fmt.Sprintf("is no MonoBehaviour but a %s", class.Base)
	case isScript && class.AssignableTo(ed.class(scene.ClassMonoBehaviour)) == schema.No:
		return "is no MonoBehaviour"
	case !isScript && (class.Base == nil || !class.Base.Extends("UnityEngine.Component")), class.Is(ed.class(scene.ClassMonoBehaviour)):
		return "is no component"
	case class.Abstract:
		return "is abstract"
	case class.Generic:
		return "is generic"
	case class.EditorOnly:
		return "is an Editor script"
	}
	return ""
}

// componentMeant spells "Box Collider" as the one component that is like it. Any other name stays as it is.
func (ed *editor) componentMeant(typed string) string {
	if strings.ContainsAny(typed, " _-") {
		if names := nearest.Same(typed, ed.componentNames()); len(names) == 1 {
			return names[0]
		}
	}
	return typed
}

// componentNames returns the scripts and the built-in components that an error may offer.
func (ed *editor) componentNames() (names []string) {
	for _, entry := range ed.snapshot.Entries() {
		if project.IsScript(entry.Path) && entry.Own && ed.snapshot.MayOffer(entry) {
			names = append(names, project.Stem(entry.Path))
		}
	}
	for _, t := range ed.builtins() {
		names = append(names, t.Name)
	}
	return names
}

func (ed *editor) offerComponent(name string) string {
	if strings.Contains(name, "/") {
		return ed.snapshot.Offer(name, ".cs")
	}
	return cmp.Or(nearest.Offer(nearest.Names(lastPart(strings.TrimSuffix(name, ".cs")), ed.componentNames())), `; give a script's path, or copy one with "from"`)
}
