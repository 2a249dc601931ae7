package guard

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// usage knows which files mention which GUIDs.
type usage struct {
	files map[string]facts
	users map[string]set // by GUID
}

// facts is the little that is kept of a text asset.
type facts struct {
	guids   map[string]bool // true where it is in a reference, and not just named
	objects []int64         // sorted fileIDs
	events  []string        // the methods that its animation events call
}

func newUsage() usage { return usage{map[string]facts{}, map[string]set{}} }

func (u usage) replace(name string, f facts) {
	for guid := range u.files[name].guids {
		delete(u.users[guid], name)
	}
	delete(u.files, name)
	if f.guids != nil {
		u.files[name] = f
	}
	for guid := range f.guids {
		if u.users[guid] == nil {
			u.users[guid] = set{}
		}
		u.users[guid].add(name)
	}
}

// reach returns the users of the GUIDs, and again the users of each user that has one of the extensions.
func (u usage) reach(snapshot *project.Snapshot, guids []string, through ...string) set {
	reached := set{}
	for queue := slices.Clone(guids); len(queue) > 0; queue = queue[1:] {
		for name := range u.users[queue[0]] {
			if guid, ok := snapshot.GUIDOf(name); ok && !reached[name] && slices.Contains(through, project.Ext(name)) {
				queue = append(queue, guid)
			}
			reached.add(name)
		}
	}
	return reached
}

// exceeds reports whether a file had an object that its next version lacks, perhaps inside a prefab that it placed.
func (f facts) exceeds(next facts) bool {
	for guid := range f.guids {
		if _, kept := next.guids[guid]; !kept {
			return true
		}
	}
	return slices.ContainsFunc(f.objects, func(id int64) bool {
		_, kept := slices.BinarySearch(next.objects, id)
		return !kept
	})
}

func readFacts(ctx context.Context, snapshot *project.Snapshot) (map[string]facts, error) {
	var mu sync.Mutex
	all := map[string]facts{}
	err := snapshot.EachText(ctx, func(name string, data []byte) {
		f := factsOf(data, project.IsMeta(name))
		mu.Lock()
		defer mu.Unlock()
		all[name] = f
	})
	return all, err
}

// factsOf doesn't parse: it reads every asset once, and must cope with damaged ones.
func factsOf(data []byte, isMeta bool) facts {
	const guidSize = 32
	f := facts{guids: map[string]bool{}}
	for _, marker := range []string{"guid", "GUID"} {
		for rest := range after(data, marker) {
			if rest = bytes.TrimLeft(rest, ":=\\\" \r\n"); len(rest) > guidSize && yaml.IsGUID(string(rest[:guidSize])) {
				guid, isReference := strings.ToLower(string(rest[:guidSize])), rest[guidSize] == ','
				if isReference || !isMeta { // a .meta file doesn't use its own
					f.guids[guid] = f.guids[guid] || isReference
				}
			}
		}
	}
	for rest := range after(data, "!u!") {
		_, id, _ := strings.Cut(line(rest), "&")
		if id, err := strconv.ParseInt(strings.TrimSuffix(id, " stripped"), 10, 64); err == nil {
			f.objects = append(f.objects, id)
		}
	}
	slices.Sort(f.objects)
	for rest := range after(data, "functionName:") {
		name := line(rest)
		if unescaped, err := strconv.Unquote(name); err == nil {
			name = unescaped
		}
		f.events = append(f.events, name)
	}
	return f
}

// after yields what follows each occurrence of a marker.
func after(data []byte, marker string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest, found := data, true; found; {
			if _, rest, found = bytes.Cut(rest, []byte(marker)); found && !yield(rest) {
				return
			}
		}
	}
}

func line(data []byte) string {
	first, _, _ := bytes.Cut(data, []byte("\n"))
	return string(bytes.TrimSpace(first))
}
