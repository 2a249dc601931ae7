package refs

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

func TestGUIDOffsetsAgreeWithARegularExpression(t *testing.T) {
	run := regexp.MustCompile(`[0-9a-fA-F]+`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`([0-9a-fA-F]{31,33}|[0-9]{0,9}|[ g:]{1,3}){0,12}`).Draw(t, "text")
		want := map[int]bool{}
		for _, span := range run.FindAllStringIndex(text, -1) {
			if span[1]-span[0] == guidSize {
				want[span[0]] = true
			}
		}
		for offset := range guidOffsets(text) {
			if !want[offset] {
				t.Fatalf("found a GUID at %d", offset)
			}
			delete(want, offset)
		}
		if len(want) > 0 {
			t.Fatalf("missed the GUIDs at %v", want)
		}
	})
}

type use struct{ file, guid string }

// TestCorpus asks for all GUIDs at once, through the code that serves one.
func TestCorpus(t *testing.T) {
	corpus := os.Getenv("CC4U_CORPUS")
	if corpus == "" {
		t.Skip("CC4U_CORPUS is not set")
	}
	settings, _ := filepath.Glob(filepath.Join(corpus, "*", "ProjectSettings"))
	if len(settings) == 0 {
		t.Fatalf("%s holds no project", corpus)
	}
	for _, folder := range settings {
		t.Run(filepath.Base(filepath.Dir(folder)), func(t *testing.T) {
			snapshot := scan(t, folder)
			s := &search{snapshot: snapshot, loader: scene.NewLoader(snapshot)}
			if err := s.users(t.Context(), target{has: func(guid) bool { return true }}); err != nil {
				t.Fatal(err)
			}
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

func scan(t testing.TB, dir string) *project.Snapshot {
	t.Helper()
	p, err := project.Find(dir)
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := p.Scan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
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
	corpus := os.Getenv("CC4U_CORPUS")
	if corpus == "" {
		b.Skip("CC4U_CORPUS is not set")
	}
	for b.Loop() {
		result, err := Find(b.Context(), scan(b, filepath.Join(corpus, "explorer")), Query{Target: "fe87c0e1cc204ed48ad3b37840f39efc"})
		if err != nil || len(result.References) == 0 {
			b.Fatalf("found nothing: %v", err)
		}
	}
}
