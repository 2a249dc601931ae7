package model

import (
	"context"
	"slices"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Target is what may be used: assets, by their GUIDs, and classes or a member of one, by name. It is all of those that are set.
type Target struct {
	GUIDs   func(GUID) bool
	Classes *Classes
	Member  *Member
	In      func(path string) bool // tells the files to look in; nil for all of the project's own
	ByPath  *PathSearch            // if it is not nil, Users runs it in the same pass
}

// Assets is the target of the assets that have these GUIDs.
func Assets(guids ...string) Target {
	wanted := make(map[GUID]bool, len(guids))
	for _, guid := range guids {
		wanted[ParseGUID(guid)] = true
	}
	return Target{GUIDs: func(g GUID) bool { return wanted[g] }}
}

// Users is the files that use a target.
type Users struct {
	Files   []string          // sorted
	Skipped []project.Skipped // those that may use it too
	ByPath  []PathUse
}

// Users finds the files that hold a target's GUID or name, and parses none. The error is the context's.
func (s *Snapshot) Users(ctx context.Context, t Target) (users Users, err error) {
	var mu sync.Mutex
	users.Skipped, err = s.SearchTexts(ctx, func(path string, data []byte) {
		if t.ByPath != nil {
			t.ByPath.Visit(path, data)
		}
		if t.mayBeIn(path, data) {
			mu.Lock()
			defer mu.Unlock()
			users.Files = append(users.Files, path)
		}
	})
	if slices.Sort(users.Files); err == nil && t.ByPath != nil {
		users.ByPath, err = t.ByPath.Finish(ctx)
	}
	return users, err
}

// Confirm returns those of the files from Users that do use the target, sorted. It parses the ones that have only a name to show for it.
func (s *Snapshot) Confirm(ctx context.Context, t Target, files []string) (users []string, err error) {
	var mu sync.Mutex
	err = s.EachOf(ctx, files, s.NewReader(ManyPrefabs).Visiting(func(file *File) {
		uses := Target{GUIDs: t.GUIDs}.mayBeIn(file.Path, file.Data) || t.Classes != nil && t.Classes.headers.foundIn(file.Data)
		if !uses {
			_ = file.Uses(t, func(Use) { uses = true }) // a damaged file is searched as text
		}
		if uses {
			mu.Lock()
			defer mu.Unlock()
			users = append(users, file.Path)
		}
	}))
	slices.Sort(users)
	return users, err
}

func (t Target) mayBeIn(path string, data []byte) bool {
	switch {
	case t.In != nil && !t.In(path):
		return false
	case t.Member != nil && t.Member.foundIn(data), t.Classes != nil && t.Classes.mayBeIn(data):
		return true
	case t.GUIDs == nil:
		return false
	}
	for _, guid := range guidsIn(path, data) {
		if t.GUIDs(guid) {
			return true
		}
	}
	return false
}

// Use is one place that uses a target. It keeps its whole file in memory.
type Use struct {
	Kind     UseKind
	Line     int
	Element  *scene.Element // nil outside a text asset
	Property string

	GUID GUID   // of an asset
	Lead []byte // the file up to that GUID

	Node yaml.Node // of a member: the value, or the whole curve or event. Of a class: what spells its name
	// Name spells a member's name: as its key for a Value, and otherwise as its text. It is absent for a Call whose name is inherited.
	Name yaml.Node
	// Step is where a field starts in ParsePath of the Property, or for a Curve in that of the Name.
	Step     int
	Class    Class          // whose member it is, or the one that is named; unknown for an event
	Span     yaml.Span      // of a Control: its class's name in the file's Data, without a prefix
	Listener scene.Listener // of a Call
	Clip     string         // the name of a model's clip, for its Event
}

// UseKind is the way in which something is used.
type UseKind uint8

// The kinds of use.
const (
	Value         UseKind = iota // a reference, or a field's saved value
	Override                     // the same, in a prefab instance
	StaleOverride                // of something that the prefab no longer has
	Instance                     // the prefab is placed
	Inherited                    // a stripped document repeats what its prefab has
	Leftover                     // an instance's bookkeeping names a prefab that the file doesn't place
	Call                         // a UnityEvent calls the method
	Curve                        // an animation clip drives the field
	Event                        // an animation event calls any method of that name
	Namesake                     // the name stands in a damaged file
	Preset                       // a preset has a value for the field
	Component                    // a document is of the engine's class, or of one in a DLL
	ManagedType                  // a [SerializeReference] object is of the class: Node is its type, or an override's value
	TargetType                   // a UnityEvent names its target's class, which Unity reads only for a static method
	ArgumentType                 // a UnityEvent names the class of its argument, and finds the method by that
	TypeName                     // some other text has the class with its assembly, as Type.GetType takes it
	Control                      // a UXML element is of the class
)

// NamesClass reports whether the use spells a class's name.
func (k UseKind) NamesClass() bool {
	return slices.Contains([]UseKind{ManagedType, TargetType, ArgumentType, TypeName, Control}, k)
}

// Uses calls visit for each use of a target in the file, and parses the file only if it may have one.
// The error says why it could be searched only as text.
func (f *File) Uses(t Target, visit func(Use)) error {
	if !t.mayBeIn(f.Path, f.Data) {
		return nil
	}
	c, err := f.contents()
	if t.Member != nil {
		(&memberSearch{Member: t.Member, contents: c, visit: visit}).run()
	}
	if t.Classes != nil {
		(&classSearch{Classes: t.Classes, contents: c, visit: visit}).run()
	}
	if t.GUIDs != nil {
		newGUIDSearch(c, t.GUIDs, visit).run()
	}
	return err
}

// Mentions reports whether the file holds a target's GUID or name, and parses nothing.
func (f *File) Mentions(t Target) bool { return t.mayBeIn(f.Path, f.Data) }

// GUIDs returns those that the file mentions.
func (f *File) GUIDs() map[GUID]bool {
	guids := map[GUID]bool{}
	for _, guid := range guidsIn(f.Path, f.Data) {
		guids[guid] = true
	}
	return guids
}

// contents is a file as far as it could be understood.
type contents struct {
	*File
	data  []byte       // what the offsets of file refer to
	file  *yaml.File   // nil for another format, or a damaged file
	asset *scene.Asset // nil for a .meta file too
}

func (f *File) contents() (c contents, err error) {
	c.File, c.data = f, f.Data
	switch {
	case project.IsMeta(f.Path):
		c.file, err = f.Parse()
	case f.IsYAML():
		if c.asset, err = f.Asset(); err == nil {
			c.file = c.asset.File
		} else {
			c.file = f.parsed
		}
	}
	if c.file != nil {
		c.data = project.Bytes(c.file.Text)
	}
	return c, err
}
