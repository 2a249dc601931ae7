package edit

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

func emptyProject(t *testing.T, version string) *model.Snapshot {
	t.Helper()
	return projectWith(t, version, map[string]string{subjectPath: ""})
}

// addAlone returns the document of a component that was added to a new prefab, and the warnings.
func addAlone(t *testing.T, snapshot *model.Snapshot, class *schema.Type) (*yaml.Document, string) {
	t.Helper()
	ops := []Op{{Op: "new"}}
	if slices.ContainsFunc(class.Requires(), func(required *schema.Type) bool { return required.Name == "AudioBehaviour" }) {
		ops = append(ops, Op{Op: "add_component", Component: "AudioSource"})
	}
	b := newBatch(t.Context(), snapshot, "Assets/New.prefab", Options{})
	for _, op := range append(ops, Op{Op: "add_component", Component: class.FullName()}) {
		if err := b.apply(op); err != nil {
			t.Fatalf("%s: %v", class, err)
		}
	}
	for _, e := range rendered(b.current).Roots[0].Components {
		if snapshot.TypeOf(e).Is(class) {
			return e.Doc, strings.Join(b.warnings, "\n")
		}
	}
	t.Fatalf("%s was not added", class)
	return nil, ""
}

// keysOf returns the paths of a mapping's fields in order, with the number of each serializedVersion.
func keysOf(n yaml.Node, prefix string) (keys []string) {
	for child := range n.Children() {
		key := prefix + child.Key()
		switch {
		case child.Key() == inspector.VersionKey:
			key += child.Text()
		case child.Kind() == yaml.Mapping && !child.IsRef():
			keys = append(keys, keysOf(child, key+".")...)
			continue
		}
		keys = append(keys, key)
	}
	return keys
}

func withoutVersions(keys []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return strings.Contains(key, inspector.VersionKey) })
}

func declaredKeys(t *schema.Type, prefix string) (keys []string) {
	for _, f := range t.Fields() {
		switch {
		case f.Type.Kind == schema.Struct:
			keys = append(keys, declaredKeys(f.Type, prefix+f.Name+".")...)
		case !f.Type.EmptyInBraces:
			keys = append(keys, prefix+f.Name)
		}
	}
	return keys
}

// partlyKnown are the classes that have a default for which there is no evidence, in some version.
const partlyKnown = `AimConstraint AudioReverbZone FrictionJoint2D Halo LensFlare LightProbeProxyVolume OcclusionPortal
	ParticleSystemForceField Projector StreamingController TargetJoint2D UIRenderer WheelJoint2D`

func TestEveryComponentHasItsVersionsFields(t *testing.T) {
	warned := map[string]bool{}
	for _, version := range []string{"2021.3.45f1", "2022.3.62f1", "6000.0.58f1", "6000.3.3f1"} {
		snapshot := emptyProject(t, version)
		t.Logf("%s has %d components", version, len(snapshot.Types().Components()))
		for _, class := range snapshot.Types().Components() {
			if class.ClassID == scene.ClassTransform || !class.Complete() {
				continue
			}
			doc, warnings := addAlone(t, snapshot, class)
			got := withoutVersions(keysOf(doc.Body, ""))
			_, unknown, isPartial := strings.Cut(warnings, "Unity to supply: ")
			want := slices.DeleteFunc(declaredKeys(class, ""), func(key string) bool {
				return slices.ContainsFunc(strings.Split(key, "."), func(step string) bool { return slices.Contains(strings.Split(unknown, ", "), step) })
			})
			if !slices.Equal(got, want) {
				t.Errorf("%s in %s: %s", class, version, firstDifference(strings.Join(want, "\n"), strings.Join(got, "\n")))
			}
			if isPartial {
				warned[class.Name] = true
			}
		}
	}
	if got := slices.Sorted(maps.Keys(warned)); !slices.Equal(got, strings.Fields(partlyKnown)) {
		t.Errorf("fields were left out of %v", got)
	}
}

// classGUILayer is left in an old prefab. Unity removed the class before 2019.4, so no Editor that is covered can add one.
const classGUILayer = 92

// A project's files are of many versions, so a class is compared only where a document has just the fields of the project's.
func TestCorpusComponentsAreMadeInTheEditorsForm(t *testing.T) {
	used := map[int]bool{}
	for _, root := range corpustest.Roots(t) {
		saved := model.New(corpustest.Scan(t, root))
		empty, compared := emptyProject(t, saved.Project.Version()), 0
		classes := formsOfComponents(saved)
		delete(classes, classGUILayer)
		for id, forms := range classes {
			class := empty.Types().Class(id)
			if class == nil {
				t.Fatalf("%s uses a component of the class %d, which the tables lack", filepath.Base(root), id)
			}
			used[id] = true
			doc, warnings := addAlone(t, empty, class)
			made := keysOf(doc.Body, "")
			isCurrent := func(form []string) bool {
				return slices.Equal(slices.Sorted(slices.Values(withoutVersions(form))), slices.Sorted(slices.Values(declaredKeys(class, ""))))
			}
			current := slices.DeleteFunc(slices.Collect(maps.Values(forms)), func(form []string) bool { return !isCurrent(form) })
			if len(current) == 0 || strings.Contains(warnings, "Unity to supply") {
				t.Logf("%s: %s is not compared. %s", filepath.Base(root), class, warnings)
			} else if compared++; !slices.ContainsFunc(current, func(form []string) bool { return slices.Equal(form, made) }) {
				t.Errorf("%s: %s: %s", filepath.Base(root), class, firstDifference(strings.Join(current[0], "\n"), strings.Join(made, "\n")))
			}
		}
		if t.Logf("%s: %d classes were made, and %d compared", filepath.Base(root), len(classes), compared); compared*2 < len(classes) {
			t.Errorf("%s has the tables' fields in too few classes", filepath.Base(root))
		}
	}
	t.Logf("%d classes in all", len(used))
}

// formsOfComponents returns the distinct lists of keys that the engine's components have, by class ID.
// It asks no table which classes are components, so that one which they lack is found too.
func formsOfComponents(snapshot *model.Snapshot) map[int]map[string][]string {
	forms := map[int]map[string][]string{}
	for _, entry := range snapshot.Where(func(e project.Entry) bool { return project.IsPrefab(e.Path) || project.IsScene(e.Path) }) {
		data, _ := snapshot.ReadFile(entry.Path)
		file, err := yaml.Parse(entry.Path, string(data))
		for i := 0; err == nil && i < len(file.Docs); i++ {
			doc := &file.Docs[i]
			if doc.Class == scene.ClassMonoBehaviour || doc.Class == scene.ClassTransform || !doc.Body.Get("m_GameObject").Exists() {
				continue
			}
			if forms[doc.Class] == nil {
				forms[doc.Class] = map[string][]string{}
			}
			keys := keysOf(doc.Body, "")
			forms[doc.Class][strings.Join(keys, " ")] = keys
		}
	}
	return forms
}
