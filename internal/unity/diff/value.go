package diff

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// values compares properties, and collects the changes. The assets give names to references.
type values struct {
	before, after *scene.Asset
	changes       []Change
}

func (c *values) report(change Change) { c.changes = append(c.changes, change) }

// compare takes nil for a value that one version lacks.
func (c *values) compare(at Change, was, now *scene.Value) {
	switch {
	case was == nil:
		c.report(at.as(Added, "", describe(c.after, at, now)))
	case now == nil:
		c.report(at.as(Removed, describe(c.before, at, was), ""))
	case equal(was, now):
	case isListener(at) && describe(c.before, at, was) != describe(c.after, at, now):
		c.replace(at, Changed, was, now)
	case was.Kind == scene.Struct && now.Kind == scene.Struct && !changesClass(was, now):
		c.fields(at, was.Children, now.Children)
	case was.Kind == scene.Array && now.Kind == scene.Array:
		c.items(at, was.Children, now.Children)
	default:
		c.replace(at, Changed, was, now)
	}
}

func (c *values) replace(at Change, kind Kind, was, now *scene.Value) {
	from, to := describe(c.before, at, was), describe(c.after, at, now)
	if from == to && was != nil && now != nil && !sameTarget(was.Ref, now.Ref) { // another object of the same name
		from, to = from+" "+identify(was.Ref), to+" "+identify(now.Ref)
	}
	c.report(at.as(kind, from, to))
}

// fields matches by name, and where a name repeats, in order.
func (c *values) fields(at Change, was, now []*scene.Value) {
	unmatched := make(map[string][]*scene.Value, len(was))
	for _, field := range was {
		unmatched[field.Key] = append(unmatched[field.Key], field)
	}
	take := func(key string) (field *scene.Value) {
		if queue := unmatched[key]; len(queue) > 0 {
			field, unmatched[key] = queue[0], queue[1:]
		}
		return field
	}
	for _, field := range now {
		if field.Key != "serializedVersion" {
			c.compare(at.field(field.Key), take(field.Key), field)
		}
	}
	for _, field := range was {
		if gone := take(field.Key); gone != nil && field.Key != "serializedVersion" {
			c.compare(at.field(field.Key), gone, nil)
		}
	}
}

func (c *values) items(at Change, was, now []*scene.Value) {
	if isNumbered(at) && len(was) == len(now) {
		for i := range now {
			c.compare(at.field(yaml.ItemPath(i)), was[i], now[i])
		}
		return
	}
	for _, hunk := range align(was, now) {
		i, j := hunk.Start, hunk.ReplStart
		for ; i < hunk.End && j < hunk.ReplEnd; i, j = i+1, j+1 {
			c.compare(at.field(yaml.ItemPath(j)), was[i], now[j])
		}
		for ; i < hunk.End; i++ {
			c.compare(at.field(yaml.ItemPath(i)), was[i], nil)
		}
		for ; j < hunk.ReplEnd; j++ {
			c.compare(at.field(yaml.ItemPath(j)), nil, now[j])
		}
	}
}

// equal doesn't tell apart the spellings of nothing: "", [] and {}.
func equal(x, y *scene.Value) bool {
	return x.Text == y.Text && sameTarget(x.Ref, y.Ref) &&
		slices.EqualFunc(x.Children, y.Children, func(x, y *scene.Value) bool { return x.Key == y.Key && equal(x, y) })
}

func sameTarget(x, y yaml.Ref) bool { return x.ID == y.ID && x.GUID == y.GUID }

func identify(ref yaml.Ref) string {
	return strings.TrimSpace(fmt.Sprintf("%s #%d", ref.GUID, ref.ID))
}
