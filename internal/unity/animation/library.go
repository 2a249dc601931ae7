package animation

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Library tells what Animators play. It reads each controller, clip and mask once, and is safe for concurrent use.
// What it can't read, it leaves out.
type Library struct {
	snapshot *model.Snapshot
	reader   *model.Reader
	assets   sync.Map // path -> func() *scene.Asset
	played   sync.Map // yaml.Ref -> func() []*Source
	sources  sync.Map // yaml.Ref -> func() *Source
	directed sync.Map // path -> func() map[int64][]*Source
	hosted   sync.Map // script and class -> func() []*Controller
	all      func() ([]*Controller, bool)
}

// Source is a clip or an avatar mask, which names objects by their paths from the one that plays it.
type Source struct {
	File     string
	ID       int64
	IsMask   bool
	IsOpaque bool     // it is inside a model
	Paths    []string // sorted
}

// Compare orders sources by their files.
func (s *Source) Compare(other *Source) int {
	return cmp.Or(cmp.Compare(s.File, other.File), cmp.Compare(s.ID, other.ID))
}

// NewLibrary returns one that has read nothing.
func NewLibrary(snapshot *model.Snapshot) *Library {
	l := &Library{snapshot: snapshot, reader: snapshot.NewReader(model.ManyPrefabs)}
	l.all = sync.OnceValues(l.readControllers)
	return l
}

// once returns what compute gave for a key at the first call.
func once[T any](known *sync.Map, key any, compute func() T) T {
	value, _ := known.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() T)()
}

func (l *Library) asset(path string) *scene.Asset {
	return once(&l.assets, path, func() *scene.Asset {
		file, err := l.reader.Open(path)
		if err != nil {
			return nil
		}
		asset, _ := file.Asset()
		return asset
	})
}

// element returns what a reference with a GUID points to in a text asset, or nil.
func (l *Library) element(ref yaml.Ref) *scene.Element {
	path, known := l.snapshot.PathOf(ref.GUID)
	if content := project.KindOf(path).Content; !known || content == project.Art || l.asset(path) == nil {
		return nil
	}
	return l.asset(path).Element(ref.ID)
}

// Element returns the clip or mask itself, or nil if its file can't be parsed.
func (l *Library) Element(s *Source) *scene.Element {
	if asset := l.asset(s.File); asset != nil && !s.IsOpaque {
		return asset.Element(s.ID)
	}
	return nil
}

// IsPlayer reports whether a component is an Animator or an Animation, and not one inside a model.
func IsPlayer(c *scene.Element) bool {
	return (c.Class == ClassAnimator || c.Class == ClassAnimation) && c.Doc != nil
}

func refAt(v *scene.Value) yaml.Ref {
	if v == nil {
		return yaml.Ref{}
	}
	return yaml.Ref{ID: v.Ref.ID, GUID: strings.Clone(v.Ref.GUID)} // a key that outlives its file
}

// ControllerOf returns an Animator's controller, which may be behind override controllers, or nil.
func (l *Library) ControllerOf(animator *scene.Element) *Controller {
	if animator == nil || animator.Class != ClassAnimator {
		return nil
	}
	c, _ := l.resolve(refAt(animator.Properties().Get("m_Controller")))
	return c
}

// resolve also returns the clips that take the place of the controller's own.
func (l *Library) resolve(ref yaml.Ref) (*Controller, map[yaml.Ref]yaml.Ref) {
	const mostOverrides = 8 // ends a ring
	replaced := map[yaml.Ref]yaml.Ref{}
	for range mostOverrides {
		e := l.element(ref)
		if e == nil {
			break
		}
		overrides := OverrideControllerOf(e.Asset())
		if overrides == nil {
			return once(&l.assets, e, func() *Controller { return ControllerOf(e.Asset()) }), replaced
		}
		for _, o := range overrides.Overrides {
			if original := (yaml.Ref{ID: o.Original.ID, GUID: o.Original.GUID}); !o.Clip.IsNull() && replaced[original].IsNull() {
				replaced[original] = o.Clip
			}
		}
		ref = overrides.Base
	}
	return nil, nil
}

// Sources returns the clips that an Animator or an Animation plays, and the masks of its layers.
func (l *Library) Sources(player *scene.Element) (sources []*Source) {
	properties := player.Properties()
	if player.Class == ClassAnimator {
		ref := refAt(properties.Get("m_Controller"))
		ofTimelines := once(&l.directed, player.Asset().Path, func() map[int64][]*Source { return l.sourcesOfTimelines(player.Asset()) })
		return slices.Concat(once(&l.played, ref, func() []*Source { return l.sourcesOfController(ref) }), ofTimelines[player.ID])
	}
	clips := []*scene.Value{properties.Get("m_Animation")}
	if list := properties.Get("m_Animations"); list != nil {
		clips = append(clips, list.Children...)
	}
	for _, clip := range clips {
		sources = l.withSource(sources, refAt(clip))
	}
	return sources
}

// sourcesOfTimelines returns those of the tracks that an asset's PlayableDirectors bind to each of its components.
func (l *Library) sourcesOfTimelines(asset *scene.Asset) map[int64][]*Source {
	sources := map[int64][]*Source{}
	for o := range asset.Objects() {
		for _, director := range o.Components {
			if director.Class != ClassDirector {
				continue
			}
			properties := director.Properties()
			for _, binding := range cmp.Or(properties.Get("m_SceneBindings"), &scene.Value{}).Children {
				key, value := refAt(binding.Get("key")), refAt(binding.Get("value"))
				bound := asset.Element(value.ID)
				// A director keeps the bindings of Timelines that it once played.
				if value.IsLocal() && bound != nil && IsPlayer(bound) && key.GUID == refAt(properties.Get("m_PlayableAsset")).GUID && l.element(key) != nil {
					sources[bound.ID] = append(sources[bound.ID], l.sourcesBelow(l.element(key), nil)...)
				}
			}
		}
	}
	return sources
}

func (l *Library) sourcesOfController(ref yaml.Ref) []*Source {
	c, replaced := l.resolve(ref)
	if c == nil {
		return nil
	}
	return l.sourcesBelow(c.Element, replaced)
}

// sourceFields are those by which a state, a blend tree, a layer or a Timeline's track refers to another file.
var sourceFields = []string{"m_Motion", "m_Mask", "m_Clip", "m_InfiniteClip", "m_AvatarMask"}

// sourcesBelow follows the references of a controller or a track.
func (l *Library) sourcesBelow(top *scene.Element, replaced map[yaml.Ref]yaml.Ref) (sources []*Source) {
	seen := map[*scene.Element]bool{top: true}
	for queue := []*scene.Element{top}; len(queue) > 0; queue = queue[1:] {
		guid, _ := l.snapshot.GUIDOf(queue[0].Asset().Path)
		for node, ref := range queue[0].Doc.Body.Refs() {
			if ref.IsLocal() && node.Key() != "m_Parent" {
				ref.GUID = guid
			} else if !slices.Contains(sourceFields, node.Key()) {
				continue
			}
			if ref = (yaml.Ref{ID: ref.ID, GUID: ref.GUID}); !replaced[ref].IsNull() {
				ref = replaced[ref]
			}
			if sources = l.withSource(sources, ref); l.source(ref) != nil {
				continue
			}
			if e := l.element(ref); e != nil && e.Doc != nil && !seen[e] { // a part of the graph, or a blend tree of another file
				seen[e], queue = true, append(queue, e)
			}
		}
	}
	return sources
}

func (l *Library) withSource(sources []*Source, ref yaml.Ref) []*Source {
	if s := l.source(ref); s != nil && !slices.Contains(sources, s) {
		return append(slices.Clip(sources), s)
	}
	return sources
}

// source is nil unless the reference is to a clip or mask.
func (l *Library) source(ref yaml.Ref) *Source {
	return once(&l.sources, yaml.Ref{ID: ref.ID, GUID: ref.GUID}, func() *Source {
		path, _ := l.snapshot.PathOf(ref.GUID)
		if project.KindOf(path) == project.Clip {
			s := &Source{File: path, ID: ref.ID}
			l.snapshot.Borrow(path, func(data []byte) { s.Paths = pathsInText(data) })
			return s
		}
		if project.KindOf(path).Content == project.Art && project.KindOf(path).Class == "" { // a model, and no sound or texture
			return &Source{File: path, ID: ref.ID, IsOpaque: true}
		}
		e := l.element(ref)
		if e == nil || e.Class != ClassClip && e.Class != ClassAvatarMask {
			return nil
		}
		s := &Source{File: path, ID: e.ID, IsMask: e.Class == ClassAvatarMask}
		for node := range PathsIn(e.Doc) {
			s.Paths = append(s.Paths, node.Text())
		}
		slices.Sort(s.Paths)
		s.Paths = slices.Compact(s.Paths)
		return s
	})
}

// Controllers returns those of the project and its packages, and false if one can't be read.
func (l *Library) Controllers() ([]*Controller, bool) { return l.all() }

func (l *Library) readControllers() (controllers []*Controller, all bool) {
	all = true
	for _, entry := range l.snapshot.Entries() {
		if entry.IsDir || project.KindOf(entry.Path) != project.Controller {
			continue
		}
		if asset := l.asset(entry.Path); asset != nil && ControllerOf(asset) != nil {
			controllers = append(controllers, ControllerOf(asset))
		} else {
			all = false
		}
	}
	return controllers, all
}
