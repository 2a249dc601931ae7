package refs

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

type use struct{ file, guid string }

// TestCorpus asks for all GUIDs at once, through the code that serves one.
func TestCorpus(t *testing.T) {
	golden := corpustest.NewGolden(t, "references", 1)
	for _, root := range corpustest.Roots(t) {
		t.Run(filepath.Base(root), func(t *testing.T) {
			snapshot := corpustest.Scan(t, root)
			s := &search{snapshot: model.New(snapshot)}
			if err := s.users(t.Context(), target{Target: model.Target{GUIDs: func(model.GUID) bool { return true }}}); err != nil {
				t.Fatal(err)
			}
			record(golden, root, s.found)
			found := map[use]bool{}
			for _, r := range s.found {
				found[use{r.File, r.GUID}] = true
				if ext := project.Ext(r.File); (ext == ".unity" || ext == ".prefab") && (r.Property == "" || r.Object+r.Component == "") {
					t.Errorf("%+v has no place", r)
				}
			}
			want := plainSearch(t, snapshot)
			for u := range want {
				if !found[u] {
					t.Errorf("missed %s in %s", u.guid, u.file)
				}
			}
			t.Logf("%d pairs of file and GUID", len(want))
		})
	}
}

// record has a case for each file, with all that it refers to.
func record(golden *corpustest.Golden, root string, references []Reference) {
	byFile := map[string][]string{}
	for _, r := range references {
		byFile[r.File] = append(byFile[r.File], corpustest.Digest(r))
	}
	for file, digests := range byFile {
		slices.Sort(digests)
		golden.Record(root, file, "references", fmt.Sprint(len(digests), " ", corpustest.Digest(digests)), nil)
	}
}

// plainSearch reads every file that Unity sees, whatever its name.
func plainSearch(t *testing.T, snapshot *project.Snapshot) map[use]bool {
	reference := regexp.MustCompile(`^(?:guid|GUID)\\*"?[:=] ?\\*"?([0-9a-f]{32})\b`)
	uses := map[use]bool{}
	err := filepath.WalkDir(snapshot.Project.Root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, _ := snapshot.Rel(name)
		if !snapshot.Exists(file) {
			return nil
		}
		data, err := os.ReadFile(name)
		for _, key := range []string{"guid", "GUID"} {
			for text := string(data); strings.Contains(text, key); text = text[len(key):] {
				at := strings.Index(text, key)
				isOwn := project.IsMeta(file) && at > 0 && text[at-1] == '\n'
				text = text[at:]
				if match := reference.FindStringSubmatch(text[:min(len(text), 50)]); match != nil && !isOwn {
					uses[use{file, match[1]}] = true
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return uses
}

// BenchmarkImage looks for uGUI's Image, which most of the largest project's prefabs use.
func BenchmarkImage(b *testing.B) {
	corpus := corpustest.Dir(b)
	for b.Loop() {
		result, err := Find(b.Context(), model.New(corpustest.Scan(b, filepath.Join(corpus, "explorer"))), Query{Target: "fe87c0e1cc204ed48ad3b37840f39efc"})
		if err != nil || len(result.References) == 0 {
			b.Fatalf("found nothing: %v", err)
		}
	}
}
