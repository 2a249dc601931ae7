// Package refs answers who uses an asset, a script's field or a method, and what an asset depends on.
package refs

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
)

// Query is a question about a project.
type Query struct {
	Target string // a path, file name, GUID, class, Class.field or Class.Method
	Deps   bool   // what the target uses, instead of who uses it
	In     string // a file or folder: only references from there, or with Deps only to there
	Brief  bool   // if very many files use an asset, only name them, for the text
	Dir    string // the absolute folder from which relative paths are tried first

	Hides func(abs string) bool // files whose contents are not to be told; may be nil
}

// Reference is one place that uses something.
type Reference struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Object    string `json:"object"`
	Component string `json:"component"`
	Property  string `json:"property"`
	ID        int64  `json:"id,string,omitzero"` // of the component, or else of the object
	GUID      string `json:"guid,omitempty"`     // what it refers to
	Asset     string `json:"asset,omitempty"`    // which has that GUID, if any has
	Detail    string `json:"detail,omitempty"`   // such as a field's value
	ByName    bool   `json:"byName,omitempty"`   // the place has a path, name or folder, and no GUID
}

// Result is the answer to a Query.
type Result struct {
	Target     string      `json:"target"`     // as it was understood
	References []Reference `json:"references"` // by file and line
	Notes      []string    `json:"notes,omitempty"`

	files    []string // instead of References, for a brief answer
	deps     bool
	isFolder bool
}

// Find answers a query. A file that can't be read gives a note, not an error.
func Find(ctx context.Context, snapshot *model.Snapshot, q Query) (*Result, error) {
	s := &search{snapshot: snapshot, dir: q.Dir, brief: q.Brief}
	t, err := s.resolve(q.Target)
	if err != nil {
		return nil, err
	}
	if q.In != "" {
		if s.scope, err = s.resolveScope(q.In); err != nil {
			return nil, err
		}
	}
	switch {
	case q.Deps:
		err = s.dependencies(ctx, t)
	case t.find != nil:
		err = s.findNamed(ctx, t)
	case t.member != "":
		err = s.memberUsers(ctx, t)
	default:
		err = s.users(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	if len(s.found)+len(s.files) == 0 && t.isGuess && q.In == "" {
		return nil, s.unknown(q.Target)
	}
	if len(s.found) == 0 && t.member != "" {
		if err := s.checkMember(t); err != nil {
			return nil, err
		}
	}
	if q.Hides != nil {
		s.withhold(q.Hides)
	}
	return s.result(t, q.Deps), nil
}

// withhold still names the files: "nothing uses it" would be a wrong answer.
func (s *search) withhold(hides func(abs string) bool) {
	judged := map[string]bool{}
	var hidden []string
	s.found = slices.DeleteFunc(s.found, func(r Reference) bool {
		if _, ok := judged[r.File]; !ok {
			if judged[r.File] = hides(s.snapshot.Abs(r.File)); judged[r.File] {
				hidden = append(hidden, r.File)
			}
		}
		return judged[r.File]
	})
	if slices.Sort(hidden); len(hidden) > 0 {
		s.note("A rule forbids reading these, whose references are left out: %s.", prose.List(hidden, 5))
	}
}

// search is the state of one query. Files are visited in parallel.
type search struct {
	snapshot *model.Snapshot
	dir      string
	scope    string
	brief    bool

	mu       sync.Mutex
	found    []Reference
	files    []string // instead of found, for a brief answer
	unparsed []string // each with its cause
	skipped  []project.Skipped
	notes    []string
}

func (s *search) note(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

func (s *search) inScope(path string) bool { return s.scope == "" || within(s.scope, path) }

// within reports whether path is top, its .meta file, or below it.
func within(top, path string) bool {
	rest, ok := strings.CutPrefix(path, top)
	return ok && (rest == "" || rest[0] == '/' || strings.EqualFold(rest, ".meta"))
}

func (s *search) result(t target, deps bool) *Result {
	slices.SortStableFunc(s.found, func(a, b Reference) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	var unread []string
	for _, file := range s.skipped {
		if file.Err != nil {
			unread = append(unread, fmt.Sprintf("%s: %v", file.Path, file.Err))
		} else {
			unread = append(unread, fmt.Sprintf("%s is %s", file.Path, file.Format))
		}
	}
	for _, problem := range s.snapshot.Problems() {
		unread = append(unread, problem.Error())
	}
	if len(unread) > 0 {
		s.note("Not searched: %s.", strings.Join(prose.Abridge(unread, 3), "; "))
	}
	if slices.Sort(s.unparsed); len(s.unparsed) > 0 {
		s.note("Searched only as text: %s.", strings.Join(prose.Abridge(s.unparsed, 3), "; "))
	}
	if s.snapshot.HasEncodedGUIDs() {
		s.note("Some .meta files have Tuanjie's base64 GUIDs, which can't be matched to references.")
	}
	if s.found == nil {
		s.found = []Reference{}
	}
	return &Result{Target: t.name, References: s.found, Notes: s.notes, files: s.files, deps: deps, isFolder: t.isFolder}
}
