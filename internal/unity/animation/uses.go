package animation

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// ParameterUse is a place in an asset that has a parameter's name.
type ParameterUse struct {
	Asset *scene.Asset
	Node  yaml.Node
	Kind  UseKind
	// Also names another controller whose parameter of that name the place means too.
	Also string
}

// UseKind is the way in which a parameter is used.
type UseKind uint8

// The kinds of use.
const (
	InGraph  UseKind = iota // a condition, a state or a blend tree
	Dormant                 // the same, in a field that is switched off
	ByCurve                 // a clip drives it
	BySender                // see Sent
	Namesake                // a script's string has the name
)

// ParameterUses returns the places in assets that name one of a controller's parameters. The error is the context's.
func (l *Library) ParameterUses(ctx context.Context, c *Controller, name string) (uses []ParameterUse, err error) {
	for _, m := range c.Mentions(name) {
		use := ParameterUse{Asset: c.Asset(), Node: m.Node}
		if !m.Used {
			use.Kind = Dormant
		}
		uses = append(uses, use)
	}
	sent, err := l.sendersOf(ctx, c, name)
	return slices.Concat(uses, namesakesIn(c.Asset(), name), l.curvesOf(c, name), sent), err
}

// playedBy returns a controller's own clips and masks, and those of its override controllers.
func (l *Library) playedBy(c *Controller) (sources []*Source) {
	for _, entry := range l.snapshot.OwnEntries() {
		ref := yaml.Ref{ID: project.OverrideController.MainID, GUID: entry.GUID}
		if entry.Path == c.Asset().Path {
			ref.ID = c.ID
		} else if project.KindOf(entry.Path) != project.OverrideController {
			continue
		}
		if base, _ := l.resolve(ref); base != nil && base.Asset().Path == c.Asset().Path {
			sources = append(sources, l.sourcesOfController(ref)...)
		}
	}
	slices.SortFunc(sources, (*Source).Compare)
	return slices.Compact(sources)
}

func (l *Library) curvesOf(c *Controller, name string) (uses []ParameterUse) {
	for _, source := range l.playedBy(c) {
		clip := l.Element(source)
		if clip == nil || source.IsMask {
			continue
		}
		for _, list := range []string{FloatCurves, EditorCurves} {
			for item := range clip.Doc.Body.Get(list).Children() {
				if BindingOf(item) == (Binding{ClassID: ClassAnimator, Attribute: name}) {
					uses = append(uses, ParameterUse{clip.Asset(), item.Get("attribute"), ByCurve, l.otherPlaying(source, c, name)})
				}
			}
		}
	}
	return uses
}

// otherPlaying returns a controller that plays the clip too, and has a parameter of the name.
func (l *Library) otherPlaying(source *Source, c *Controller, name string) string {
	controllers, _ := l.Controllers()
	for _, other := range controllers {
		if other.Asset().Path != c.Asset().Path && other.Parameter(name) != nil && slices.Contains(l.playedBy(other), source) {
			return other.Asset().Path
		}
	}
	return ""
}

func (l *Library) sendersOf(ctx context.Context, c *Controller, name string) (uses []ParameterUse, err error) {
	files, err := Holders(ctx, l.snapshot, c.Asset().Path)
	if err != nil {
		return nil, err
	}
	position := map[string]int{} // in uses, by place
	place := func(s Sent) string { return fmt.Sprint(s.SavedIn.Path, s.Node.Span()) }
	l.eachSent(files, name, func(s Sent, to *Controller) {
		if _, seen := position[place(s)]; !seen && to.Asset().Path == c.Asset().Path {
			position[place(s)], uses = len(uses), append(uses, ParameterUse{Asset: s.SavedIn, Node: s.Node, Kind: BySender})
		}
	})
	var saving []string
	for _, use := range uses {
		saving = append(saving, use.Asset.Path)
	}
	others, err := Animating(ctx, l.snapshot, saving...)
	l.eachSent(append(others, saving...), name, func(s Sent, to *Controller) {
		if i, shared := position[place(s)]; shared && to.Asset().Path != c.Asset().Path && to.Answers(s.Name) {
			uses[i].Also = to.Asset().Path
		}
	})
	for _, path := range files {
		if asset, unreadable := l.reader.Load(path); unreadable == nil {
			uses = append(uses, namesakesIn(asset, name)...)
		}
	}
	return uses, err
}

// eachSent visits the components in the files that send a parameter's name to a controller which can be read.
func (l *Library) eachSent(files []string, name string, visit func(s Sent, to *Controller)) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(files))) {
		asset, unreadable := l.reader.Load(path)
		if unreadable != nil {
			continue
		}
		for o := range asset.Objects() {
			for _, component := range o.Components {
				for _, s := range SentBy(component) {
					if to := l.ControllerOf(s.To); to != nil && s.Kind == model.ParameterName && s.Text == name && s.Node.Exists() {
						visit(s, to)
					}
				}
			}
		}
	}
}

// namesakesIn returns the strings of scripts that are spelt like a parameter. Unity's own fields are none.
func namesakesIn(asset *scene.Asset, name string) (uses []ParameterUse) {
	unitys := []string{"m_Name", "m_text", "m_Text", "m_MethodName", "m_StringArgument"}
	for _, doc := range asset.File.Docs {
		if doc.Class != scene.ClassMonoBehaviour || doc.Body.Get("m_AnimationTriggers").Exists() {
			continue
		}
		for n := range doc.Body.Descendants() {
			if n.Text() == name && !slices.Contains(unitys, n.Key()) {
				uses = append(uses, ParameterUse{Asset: asset, Node: n, Kind: Namesake})
			}
		}
	}
	return uses
}

// ParameterInCode returns the lines of scripts that may name one of a controller's parameters. The error is the context's.
func (l *Library) ParameterInCode(ctx context.Context, c *Controller, name string) ([]model.CodeUse, error) {
	isOurs := func(other *Controller) bool { return other.Asset().Path == c.Asset().Path }
	everyController, all := l.Controllers()
	if _, err := l.snapshot.Index(ctx); err != nil { // here, and not by each goroutine of the search
		return nil, err
	}
	return l.snapshot.NameInCode(ctx, name, func(literal model.Literal) (means, sure bool) {
		sent, isName := NameIn(literal)
		if !isName || literal.Kind == model.StateName {
			return literal.Kind == model.ParameterName && literal.ReceiverType == "" && !strings.HasSuffix(literal.Receiver, "Prefs"), false
		}
		controllers := l.ControllersFor(ctx, literal)
		if controllers != nil && !slices.ContainsFunc(controllers, isOurs) {
			return !slices.ContainsFunc(controllers, func(other *Controller) bool { return other.Answers(sent) }), false
		}
		if sure = controllers != nil || all; controllers == nil {
			controllers = everyController
		}
		return true, sure && !slices.ContainsFunc(controllers, func(other *Controller) bool {
			return other.Answers(sent) && !isOurs(other) || sent.Kind == model.HashedName && other.Answers(Name{Kind: model.StateName, Text: name})
		})
	})
}
