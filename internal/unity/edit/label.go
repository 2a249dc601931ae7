package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/scene"
)

// label is what an operation has made, which later ones call "$name".
type label struct {
	file string
	id   int64 // 0 for a scene as a whole
}

// noteMade says what the operation's label stands for.
func (ed *editor) noteMade(id int64) { ed.made = label{ed.path, id} }

func labelName(typed string) string { return "$" + strings.TrimPrefix(typed, "$") }

func (b *batch) requireFreeLabel(typed string) error {
	name := labelName(typed)
	_, taken := b.labels[name]
	switch {
	case typed == "":
	case name == "$" || strings.ContainsAny(name, `/\ (>#`):
		return fmt.Errorf(`%q can't be a label; use a plain word, as in "as": "coin"`, typed)
	case taken:
		return fmt.Errorf("an earlier operation has the label %q; choose another", typed)
	}
	return nil
}

// labelled splits "$coin/Child" or "$coin (Rigidbody)" after the label. For any other address it returns the zero label.
func (b *batch) labelled(address string) (found label, rest string) {
	end := strings.IndexAny(address+"/", "/ (")
	return b.labels[address[:end]], address[end:]
}

// findIn is asset.Find for an address that may start with a label.
func (b *batch) findIn(asset *scene.Asset, address string) (*scene.Element, error) {
	found, rest := b.labelled(address)
	if found.file == "" || rest != "" && rest[0] != '/' {
		e, err := asset.Find(address)
		if err != nil && found.file == "" && strings.HasPrefix(address, "$") {
			name, _, _ := strings.Cut(address, "/")
			err = fmt.Errorf(`no earlier operation of this call has "as": %q%s`, name[1:], nearest.Suggest(name, slices.Sorted(maps.Keys(b.labels))))
		}
		return e, err
	}
	name, e := strings.TrimSuffix(address, rest), asset.Element(found.id)
	switch {
	case found.file != asset.Path:
		return nil, fmt.Errorf("%s is in %s, not in %s", name, found.file, asset.Path)
	case found.id == 0 && rest == "":
		return nil, fmt.Errorf(`%s is a scene; name an object in it, as in "%[1]s/Main Camera"`, name)
	case found.id == 0:
		return asset.Find(rest[1:])
	case e == nil:
		return nil, fmt.Errorf("an earlier operation has removed %s", name)
	case rest == "":
		return e, nil
	case !e.IsObject():
		return nil, fmt.Errorf("%s is a %s, which has no children", name, e.Type)
	}
	return findBelow(asset, e.Owner.Path()+rest)
}

// findBelow lets "Text" stand for the child that a preset calls "Text (TMP)" or "Text (Legacy)".
func findBelow(asset *scene.Asset, path string) (*scene.Element, error) {
	for _, kind := range []string{"", " (TMP)", " (Legacy)"} {
		if o := asset.AtPath(path + kind); o != nil {
			return o.Element, nil
		}
	}
	return asset.Find(path)
}
