package find

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

func scanCorpus(t testing.TB, name string) *model.Snapshot {
	corpus := os.Getenv("CC4U_CORPUS")
	if corpus == "" {
		t.Skip("it needs CC4U_CORPUS")
	}
	found, err := project.Find(filepath.Join(corpus, name))
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := model.Scan(t.Context(), found)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func TestMarkersRuleOutNoMatch(t *testing.T) {
	for _, name := range []string{"mirror", "daggerfall"} {
		snapshot := scanCorpus(t, name)
		for _, query := range []string{
			"t:Collider", "t:Renderer", "t:Behaviour", "t:ScriptableObject", "t:Texture or t:Material", "t:Selectable or t:Light",
			"name:*camera*", "name:m*", "tag:MainCamera", "text:player", "ref:Assets", "is:override", "is:instance",
		} {
			answer := func(withMarkers bool) []Match {
				s, err := New(t.Context(), snapshot, query, Options{})
				if err != nil {
					t.Fatal(err)
				}
				for _, term := range s.terms {
					if !withMarkers {
						term.marker, term.importer = nil, nil
					}
				}
				matches, err := s.search(t.Context())
				if err != nil {
					t.Fatal(err)
				}
				return matches
			}
			if got, want := answer(true), answer(false); len(want) == 0 || !reflect.DeepEqual(got, want) {
				t.Errorf("%s in %s: %d matches, but %d when every file is parsed", query, name, len(got), len(want))
			}
		}
	}
}

func BenchmarkExplorer(b *testing.B) {
	for _, query := range []string{"t:BoxCollider isTrigger=true", "t:Image", "t:TextureImporter maxTextureSize>2048", "is:null", "mass>0"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				if _, err := Find(b.Context(), scanCorpus(b, "explorer"), query, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
