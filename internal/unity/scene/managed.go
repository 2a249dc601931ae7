package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// RegistryKey is the field of a script's document that holds its [SerializeReference] objects.
const RegistryKey = "references"

// NullRID is the rid of a null reference.
const NullRID = "-2"

// Registry is a document's [SerializeReference] objects. Version 1 has an entry under each number from 0, in hexadecimal,
// and a field holds an "id". Version 2 has a list that is sorted by "rid". The Value is nil if the document has none.
type Registry struct{ *Value }

// Registry returns that of an element's properties.
func (v *Value) Registry() Registry {
	if registry := v.Get(RegistryKey); registry.Get("version") != nil || registry.Get("RefIds") != nil {
		return Registry{registry}
	}
	return Registry{}
}

// AddRegistry is Registry that gives the properties an empty one if they have none.
func (v *Value) AddRegistry(version int) Registry {
	if v.Registry().Value == nil {
		registry := &Value{Key: RegistryKey, Kind: Struct, Children: []*Value{{Key: "version", Text: strconv.Itoa(version)}}}
		if version > 1 {
			registry.Children = append(registry.Children, &Value{Key: "RefIds", Kind: Array})
		}
		v.Children = append(v.Children, registry)
	}
	return v.Registry()
}

// IsNumbered is true of version 1.
func (r Registry) IsNumbered() bool { return r.Get("version").String() == "1" }

// IDKey is the one key of a field that refers to an entry.
func (r Registry) IDKey() string {
	if r.IsNumbered() {
		return "id"
	}
	return "rid"
}

// IDIn returns the id that a value holds if it has the form of a field that refers to an entry, or else "".
func (r Registry) IDIn(v *Value) string {
	if r.Value == nil || v == nil || v.Kind != Struct || len(v.Children) != 1 {
		return ""
	}
	return v.Get(r.IDKey()).String()
}

// List is the value whose children are the entries, and in version 1 the version too. It may be nil.
func (r Registry) List() *Value {
	if r.IsNumbered() {
		return r.Value
	}
	return r.Get("RefIds")
}

// IDOf returns the id of a child of List, or "" if that is no entry.
func (r Registry) IDOf(entry *Value) string {
	if number, err := strconv.ParseUint(entry.Key, 16, 32); entry.Key != "" && err == nil {
		return strconv.FormatUint(number, 10)
	}
	return entry.Get("rid").String()
}

// Entries returns a copy of the list of entries, each with a type and, unless it is null, data.
func (r Registry) Entries() []*Value {
	return slices.DeleteFunc(slices.Clone(cmp.Or(r.List(), &Value{}).Children), func(entry *Value) bool { return entry.Get("type") == nil })
}

// Entry returns the one with an id, or nil.
func (r Registry) Entry(id string) *Value {
	for _, entry := range cmp.Or(r.List(), &Value{}).Children {
		if id != "" && r.IDOf(entry) == id {
			return entry
		}
	}
	return nil
}

// EntryKey is that of an entry in version 1.
func EntryKey(number int) string { return fmt.Sprintf("%08X", number) }

// Add makes an entry with no fields. In version 1 the id must be the next number.
func (r Registry) Add(id string, class ManagedClass) *Value {
	entry := &Value{Kind: Struct, Children: []*Value{{Key: "type", Kind: Struct, Children: []*Value{
		{Key: "class", Text: class.Name}, {Key: "ns", Text: class.Namespace}, {Key: "asm", Text: class.Assembly},
	}}}}
	if class.Name != "" {
		entry.Children = append(entry.Children, &Value{Key: "data"})
	}
	number, _ := strconv.ParseInt(id, 10, 64) // an override's may be anything, and then sorts as 0
	if r.IsNumbered() {
		entry.Key, r.Children = EntryKey(int(number)), append(r.Children, entry)
		return entry
	}
	if r.List() == nil {
		r.Children = append(r.Children, &Value{Key: "RefIds"})
	}
	entry.Children = slices.Insert(entry.Children, 0, &Value{Key: "rid", Text: id})
	list := r.List()
	position, _ := slices.BinarySearchFunc(list.Children, number, func(other *Value, number int64) int {
		rid, _ := strconv.ParseInt(r.IDOf(other), 10, 64)
		return cmp.Compare(rid, number)
	})
	list.Kind, list.Children = Array, slices.Insert(list.Children, position, entry)
	return entry
}

// Remove takes out the entries whose ids match.
func (r Registry) Remove(match func(id string) bool) {
	if list := r.List(); list != nil {
		list.Children = slices.DeleteFunc(list.Children, func(entry *Value) bool { return entry.Get("type") != nil && match(r.IDOf(entry)) })
	}
}

// Reached returns the ids that a value holds, and those that their entries hold in turn.
func (r Registry) Reached(from *Value) map[string]bool {
	reached, data := map[string]bool{}, map[string]*Value{}
	if r.Value == nil {
		return reached
	}
	for _, entry := range r.Entries() {
		data[r.IDOf(entry)] = entry.Get("data")
	}
	for queue := []*Value{from}; len(queue) > 0; queue = queue[1:] {
		switch v, id := queue[0], r.IDIn(queue[0]); {
		case v == nil || v == r.Value || reached[id]:
		case id != "":
			reached[id], queue = true, append(queue, data[id])
		default:
			queue = append(queue, v.Children...)
		}
	}
	return reached
}

// ManagedClass is the type of an entry. Null has the zero value.
type ManagedClass = schema.SavedName

// ClassOf returns an entry's class. The entry may be nil.
func ClassOf(entry *Value) ManagedClass {
	t := entry.Get("type")
	return ManagedClass{Name: t.Get("class").String(), Namespace: t.Get("ns").String(), Assembly: t.Get("asm").String()}
}

// ParseManagedClass reads the value of an override of managedReferences[rid].
func ParseManagedClass(text string) ManagedClass {
	name, _, _ := strings.Cut(text, "[") // type arguments have spaces and dots of their own
	space := strings.LastIndexByte(name, ' ')
	dot := max(space, strings.LastIndexByte(name, '.'))
	return ManagedClass{Name: text[dot+1:], Namespace: text[space+1 : max(dot, space+1)], Assembly: text[:max(space, 0)]}
}

// ManagedEntry is an entry of a Registry as a document has it.
type ManagedEntry struct {
	ID    string
	Class ManagedClass
	Node  yaml.Node // with the keys type and data
}

// Property is the path by which an override names the entry.
func (e ManagedEntry) Property() string { return "managedReferences[" + e.ID + "]" }

// ManagedEntries returns the [SerializeReference] objects of a script's document, without null and the end mark of version 1.
func ManagedEntries(body yaml.Node) (entries []ManagedEntry) {
	list := body.Get(RegistryKey)
	if list.Get("RefIds").Exists() {
		list = list.Get("RefIds")
	}
	for entry := range list.Children() {
		class := ClassOf(&Value{Children: []*Value{ValueOf(entry.Get("type"))}})
		if class.Name != "" && class.Assembly != "FAKE_ASM" {
			id := Registry{}.IDOf(&Value{Key: entry.Key(), Children: []*Value{ValueOf(entry.Get("rid"))}})
			entries = append(entries, ManagedEntry{id, class, entry})
		}
	}
	return entries
}

// declareManaged applies an override of managedReferences[rid] itself, which gives an object's class.
func (v *Value) declareManaged(rid string, o Override) bool {
	registry, class := v.AddRegistry(2), ParseManagedClass(o.Value)
	if registry.IsNumbered() {
		return false
	}
	if old := registry.Entry(rid); old == nil || ClassOf(old) != class {
		registry.Remove(func(id string) bool { return id == rid })
		registry.Add(rid, class).Get("type").Overridden = true
	}
	return true
}
