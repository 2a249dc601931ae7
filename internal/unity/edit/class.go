package edit

import (
	"fmt"

	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// isA says whether an element is of a class or derives from it. A script that can't be read goes by its name.
func (ed *editor) isA(e *scene.Element, class *schema.Type) schema.Verdict {
	t := ed.snapshot.TypeOf(e)
	switch {
	case class == nil || e.Class == 0:
		return schema.Unsure
	case (t == nil || class.Kind == schema.Unknown && class.File == "") && e.Type == class.Name:
		return schema.Yes
	case t != nil || e.Class != scene.ClassMonoBehaviour:
		return t.AssignableTo(class)
	}
	base := ed.class(scene.ClassMonoBehaviour)
	switch verdict := base.AssignableTo(class); {
	case verdict == schema.Yes && e.Owner != nil:
		return schema.Yes
	case verdict == schema.No && class.Kind == schema.Object && class.ClassID != scene.ClassMonoBehaviour:
		return schema.No
	}
	return schema.Unsure
}

func (b *batch) class(id int) *schema.Type { return b.snapshot.Types().Class(id) }

// requireClass refuses a reference that is certainly not to a wanted class, which Unity would read as None.
func (ed *editor) requireClass(ref yaml.Ref, name string, wanted *schema.Type) error {
	if wanted == nil || ref.IsNull() {
		return nil
	}
	if class := ed.importedClass(ref); class != nil {
		if class.AssignableTo(wanted) == schema.No {
			return errWrongClass(wanted, name, class.Name)
		}
	} else if e := ed.asset.Resolve(ref); e != nil && ref.ID != scene.PrefabID && ed.isA(e, wanted) == schema.No {
		return errWrongClass(wanted, name, e.Type)
	}
	return nil
}

func errWrongClass(wanted *schema.Type, name, class string) error {
	return fmt.Errorf("that takes %s, and %s is %s", prose.A(wanted), name, prose.A(class))
}
