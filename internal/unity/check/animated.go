package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

var animators = &Analyzer{
	Name: "animators",
	Doc:  "a clip's path that leads to no object, and a name that a component sends to an Animator in vain",
	Run: func(p *Pass) {
		paths := &clipPaths{pass: p, bound: map[sourcePath]bool{}}
		p.EachAsset(func(a *Asset) {
			if asset := a.ifAnimated(); asset != nil {
				paths.checkPlayers(a, asset)
				checkSentNames(a, asset)
			}
		})
		p.AtEnd(paths.report)
	},
	Affects: func(p *Pass, changed []string) []string {
		played := slices.DeleteFunc(slices.Clone(changed), func(path string) bool {
			return !slices.Contains([]project.AssetKind{project.Controller, project.OverrideController, project.Clip, project.AvatarMask, project.Timeline}, project.KindOf(path))
		})
		prefabs := slices.DeleteFunc(slices.Clone(p.reshaping().Files), project.IsScene)
		files, _ := animation.Animating(p.ctx, p.Now, append(played, prefabs...)...) // the pass returns the context's error
		return files
	},
}

// ifAnimated expands the file only if it may have a fault of animation that its prefabs don't have.
func (a *Asset) ifAnimated() *scene.Asset {
	mayMatter := func(doc *yaml.Document) bool {
		return slices.Contains([]int{scene.ClassGameObject, scene.ClassPrefabInstance, animation.ClassAnimator}, doc.Class) ||
			doc.Body.Get("m_AnimationTriggers").Exists() || strings.Contains(doc.Body.Raw(), "m_StringArgument")
	}
	isPlayer := func(doc yaml.Document) bool {
		return doc.Class == animation.ClassAnimator || doc.Class == animation.ClassAnimation || doc.Class == animation.ClassDirector
	}
	switch {
	case !hasObjects(a.Name), a.keepsLinks && !slices.ContainsFunc(a.revalued, mayMatter):
		return nil
	case slices.ContainsFunc(a.Docs, isPlayer), strings.Contains(a.Text, "Path: m_Controller"):
	case a.pass.hidesUnlessNew, !model.ShapeOf(a.Name, a.source.Data).Animates: // what it takes from an instance, the prefab still has
		return nil
	}
	asset, _ := a.source.Asset() // the analyzer of damage says why not
	return asset
}

// findingAt starts one about a component, at its own document or else its instance's.
func (a *Asset) findingAt(c *scene.Element, rule Rule, subject, text string) Finding {
	doc := c.Doc
	if c.Instance != nil {
		doc = c.Instance.Doc
	}
	return Finding{
		Rule: rule, Severity: Warning, File: a.Name, Line: a.Line(doc.Span.Start), object: c.ID, subject: strings.Clone(subject),
		Message: fmt.Sprintf("%s (%s): %s", c.Owner.Path(), c.Label(), text),
	}
}

// clipPaths waits for the end of the pass, since a clip that several objects share may have curves for just some of them.
type clipPaths struct {
	pass *Pass

	mu      sync.Mutex
	bound   map[sourcePath]bool // some player has the object
	unbound []unboundPaths
}

type sourcePath struct {
	source *animation.Source
	path   string
}

type unboundPaths struct {
	Finding
	paths []sourcePath
}

func (c *clipPaths) checkPlayers(a *Asset, asset *scene.Asset) {
	for _, player := range animation.Players(asset) {
		lacked := c.lackedBy(player)
		if len(lacked) > 0 && player.Source != nil { // what its prefab lacks too is reported there
			for object := range c.lackedBy(player.Source) {
				delete(lacked, object)
			}
		}
		for _, object := range slices.Sorted(maps.Keys(lacked)) {
			parent, name := player.Owner.Descend(object) // these stay the same when an ancestor is renamed
			f := a.findingAt(player, MissingAnimatedObject, fmt.Sprint(parent.ID, "/", name), whyUnbound(player.Owner, parent, name, lacked[object]))
			// An Animator with an avatar finds the skeleton wherever that starts.
			avatar := player.Properties().Get("m_Avatar")
			f.onlyIfNew = avatar != nil && !avatar.Ref.IsNull()
			c.mu.Lock()
			c.unbound = append(c.unbound, unboundPaths{f, lacked[object]})
			c.mu.Unlock()
		}
	}
}

// lackedBy returns the paths that lead nowhere, by the first object that each lacks.
func (c *clipPaths) lackedBy(player *scene.Element) map[string][]sourcePath {
	if player.Properties().Get("m_HasTransformHierarchy").String() == "0" { // its bones are optimized away
		return nil
	}
	sources := c.pass.library().Sources(player)
	lacked := map[string][]sourcePath{}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, source := range sources {
		for _, path := range source.Paths {
			if object := player.Owner.Lacks(path); object != "" {
				lacked[object] = append(lacked[object], sourcePath{source, path})
			} else {
				c.bound[sourcePath{source, path}] = true
			}
		}
	}
	return lacked
}

func whyUnbound(top, parent *scene.Object, name string, paths []sourcePath) string {
	var files []string
	for _, p := range paths {
		files = append(files, p.source.File)
	}
	advice := `restore it, and to change its name use {"op": "rename"}, which changes the paths too` + offerNear(name, parent.ChildNames())
	if namesakes := slices.DeleteFunc(slices.Collect(top.Walk()), func(o *scene.Object) bool { return o == top || o.Name != name }); len(namesakes) == 1 {
		moved, _ := namesakes[0].PathFrom(top)
		advice = fmt.Sprintf("if that is now %s, move it back, or change the paths", moved)
	}
	if parent == top && name == top.Name {
		advice = fmt.Sprintf("a path starts below the Animator's own object, so leave %s out of it", name)
	}
	return fmt.Sprintf("the path %s in %s animates nothing, since %s has no child %q; %s", paths[0].path, prose.Few(slices.Compact(slices.Sorted(slices.Values(files))), maxNames), parent.Path(), name, advice)
}

func (c *clipPaths) report([]project.Skipped) {
	for _, u := range c.unbound {
		isDead := func(p sourcePath) bool { return !p.source.IsMask && !c.bound[p] }
		u.onlyIfNew = u.onlyIfNew || !slices.ContainsFunc(u.paths, isDead)
		c.pass.Report(u.Finding)
	}
}

func checkSentNames(a *Asset, asset *scene.Asset) {
	unanswered := func(c *scene.Element) []animation.Sent {
		return slices.DeleteFunc(animation.SentBy(c), func(s animation.Sent) bool {
			controller := a.pass.library().ControllerOf(s.To)
			return controller == nil || controller.Answers(s.Name)
		})
	}
	for o := range asset.Objects() {
		for _, c := range o.Components {
			for _, sent := range unanswered(c) {
				if c.Source != nil && slices.ContainsFunc(unanswered(c.Source), func(s animation.Sent) bool { return s.Name == sent.Name }) {
					continue
				}
				rule, why := whyUnanswered(sent.Name, []*animation.Controller{a.pass.library().ControllerOf(sent.To)})
				a.pass.Report(a.findingAt(c, rule, sent.Text, strings.ReplaceAll(sent.Property, ".Array.data[", "[")+" "+why))
			}
		}
	}
}
