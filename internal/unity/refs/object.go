package refs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func (s *search) objectTarget(path, address string) (target, error) {
	o, err := s.snapshot.FindObject(path, address)
	if err != nil {
		return target{}, err
	}
	return target{name: path + " > " + o.Path(), find: func(ctx context.Context) error {
		versions, err := s.snapshot.Versions(ctx, o)
		library := animation.NewLibrary(s.snapshot)
		parts := map[*scene.Asset]map[int64]string{}
		for _, version := range versions {
			if parts[version.Asset()] == nil {
				parts[version.Asset()] = map[int64]string{}
			}
			for _, e := range append([]*scene.Element{version.Element}, version.Components...) {
				parts[version.Asset()][e.ID] = e.Label()
			}
			for _, played := range library.Reaching(version) {
				s.addPaths(library, played)
			}
		}
		for asset, labels := range parts {
			s.addReferences(asset, "", labels)
			err = cmp.Or(err, s.addOuterReferences(ctx, asset.Path, labels))
		}
		calls, searchErr := s.snapshot.FindCalls(ctx, versions)
		for _, l := range calls {
			s.addLines([]model.CodeUse{l.CodeUse})
		}
		return cmp.Or(err, searchErr)
	}}, nil
}

// addPaths leaves out the Editor's copies of the curves.
func (s *search) addPaths(library *animation.Library, played animation.Played) {
	e := library.Element(played.Source)
	if e == nil {
		return
	}
	for n := range animation.PathsIn(e.Doc) {
		_, property := e.Doc.Body.Locate(n.Span().Start)
		if !scene.IsWithinPath(n.Text(), played.Path) || strings.Contains(property, "EditorCurves") {
			continue
		}
		if played.IsMask {
			s.addNode(e.Asset(), n, "masks "+n.Text())
		} else {
			s.addNode(e.Asset(), n, "animates "+n.Text())
		}
	}
}

// hierarchyFields only say where an object or a component belongs.
var hierarchyFields = []string{"m_GameObject", "m_Component", "m_Father", "m_Children", "m_Roots", "m_RootGameObject", "m_Modification", "m_CorrespondingSourceObject", "m_PrefabParentObject"}

// addReferences adds an asset's references to some fileIDs, of the file with a GUID or of its own.
func (s *search) addReferences(asset *scene.Asset, guid string, labels map[int64]string) {
	for i := range asset.File.Docs {
		doc := &asset.File.Docs[i]
		add := func(n yaml.Node, ref yaml.Ref) {
			if label, wanted := labels[ref.ID]; wanted && ref.GUID == guid {
				s.addNode(asset, n, "its "+label)
			}
		}
		for field := range doc.Body.Children() {
			if slices.Contains(hierarchyFields, field.Key()) {
				continue
			}
			add(field, field.Ref())
			for n, ref := range field.Refs() {
				add(n, ref)
			}
		}
		for override := range scene.Modification(doc, "m_Modifications").Children() {
			add(override.Get("objectReference"), override.Get("objectReference").Ref())
		}
	}
}

// addOuterReferences finds those to the parts of a prefab as an asset, such as a spawner's.
func (s *search) addOuterReferences(ctx context.Context, path string, labels map[int64]string) error {
	guid, _ := s.snapshot.GUIDOf(path)
	index, err := s.snapshot.Index(ctx)
	reader := s.snapshot.NewReader(model.ManyPrefabs)
	for _, user := range index.Users(guid) {
		if asset, unreadable := reader.Load(user); unreadable == nil {
			s.addReferences(asset, guid, labels)
		}
	}
	return err
}
