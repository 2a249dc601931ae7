package shader

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

func TestEveryReleaseHasEachShaderAndPropertyOnce(t *testing.T) {
	if got, want := len(tableRows()), strings.Count(table, "\n")-2; got != want {
		t.Fatalf("%d rows were read of %d", got, want)
	}
	for _, release := range []project.Release{201804, 202003, 202103, 202203, 600000, newestRelease} {
		shaders := tabled(release)
		names := namesOf(shaders)
		for _, p := range pipelines {
			if !slices.Contains(names, p.defaultShader) {
				t.Errorf("%d lacks %s", release, p.defaultShader)
			}
		}
		if len(slices.Compact(names)) != len(shaders) {
			t.Errorf("%d has a shader twice", release)
		}
		for _, s := range shaders {
			if s.Ref.IsNull() || s.Name == "Standard" && len(s.Properties) != 27 {
				t.Errorf("%d: %s is %v, with %d properties", release, s.Name, s.Ref, len(s.Properties))
			}
		}
	}
}

// derived is what an Inspector works out, but for the queue of an opaque material, which Unity writes in two ways.
func derived(m *Material) string {
	var numbers []float64
	for name := range strings.FieldsSeq("_SrcBlend _DstBlend _SrcBlendAlpha _DstBlendAlpha _ZWrite _AlphaToMask") {
		numbers = append(numbers, m.number(name))
	}
	keywords := slices.DeleteFunc(m.Keywords(), func(keyword string) bool { return !m.Shader.MayHaveKeyword(keyword) })
	slices.Sort(keywords)
	return fmt.Sprint(keywords, numbers, m.Fields.Get("stringTagMap").Get("RenderType").String(), max(m.field("m_CustomRenderQueue"), queueGeometry),
		m.field("m_LightmapFlags"), slices.Sorted(slices.Values(textsOf(m.Fields.Get("disabledShaderPasses")))))
}

// Real materials are the oracle. One that an older Editor saved, or whose queue a user has set, may differ.
func TestCorpusMaterialsAgreeWithTheTableAndTheRules(t *testing.T) {
	var all, complete, agreeing int
	for _, root := range corpustest.Roots(t) {
		snapshot := model.New(corpustest.Scan(t, root))
		for _, entry := range snapshot.Where(func(e project.Entry) bool { return project.KindOf(e.Path) == project.Material }) {
			asset, err := snapshot.Load(entry.Path)
			if err != nil || asset.Element(project.Material.MainID) == nil {
				continue
			}
			m := MaterialOf(snapshot, asset.Element(project.Material.MainID).Properties())
			if m.Shader == nil || m.Shader.editorRules(releaseOf(snapshot)) == nil || m.IsVariant() {
				continue
			}
			all++
			name := filepath.Base(root) + ": " + entry.Path
			if hasAllOfARelease(m, releaseOf(snapshot)) {
				complete++
			} else {
				t.Logf("%s lacks some properties", name)
			}
			saved := derived(m)
			if m.applyAllRules(snapshot); derived(m) == saved {
				agreeing++
			} else {
				t.Logf("%s has %s, and not %s", name, saved, derived(m))
			}
		}
	}
	t.Logf("of %d materials, %d have all the table's properties, and %d agree with the rules", all, complete, agreeing)
	if all == 0 || complete*100 < all*80 || agreeing*100 < all*90 {
		t.Error("too few")
	}
}

// hasAllOfARelease allows for an older release than the project's, since Unity saves a material again only when it changes.
func hasAllOfARelease(m *Material, newest project.Release) bool {
	return slices.ContainsFunc([]project.Release{newest, min(newest, urp16), min(newest, urp14)}, func(release project.Release) bool {
		return slices.ContainsFunc(tabled(release), func(s *Shader) bool {
			return s.Name == m.Shader.Name && !slices.ContainsFunc(s.Properties, func(p Property) bool { return m.Saved(&p).Value == nil })
		})
	})
}
