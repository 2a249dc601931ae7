package diff

import (
	"maps"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// redirected returns the fileIDs that lead elsewhere than before, because the stripped document
// that they go through has changed, come or gone.
func (c *comparison) redirected() map[int64]bool {
	suspects := map[int64]bool{}
	for id, was := range c.before.stripped {
		if now := c.after.stripped[id]; now == nil {
			suspects[id] = c.after.Element(id) == nil && c.after.Element(scene.InstanceOf(was).ID) != nil
		} else if was.Text() != now.Text() {
			suspects[id] = scene.InstanceOf(was).ID != scene.InstanceOf(now).ID || scene.CorrespondentOf(was).ID != scene.CorrespondentOf(now).ID
		}
	}
	for id, now := range c.after.stripped {
		if c.before.stripped[id] == nil {
			suspects[id] = c.before.Element(id) == nil && c.before.Element(scene.InstanceOf(now).ID) != nil
		}
	}
	maps.DeleteFunc(suspects, func(_ int64, suspect bool) bool { return !suspect })
	return suspects
}

// reportRedirections reports the references to such fileIDs, which read the same as before.
func (c *comparison) reportRedirections(suspects map[int64]bool) {
	if len(suspects) == 0 {
		return
	}
	for i := range c.after.File.Docs {
		if now := c.after.entries[&c.after.File.Docs[i]]; now != nil && now.twin != nil {
			c.redirections(now, suspects)
		}
	}
}

func (c *comparison) redirections(now *entry, suspects map[int64]bool) {
	kept := map[yaml.Ref]bool{}
	for _, ref := range now.twin.doc.Body.Refs() {
		if ref.IsLocal() && suspects[ref.ID] {
			kept[ref] = true
		}
	}
	for node, ref := range now.doc.Body.Refs() {
		was, is := c.before.Element(ref.ID), c.after.Element(ref.ID)
		if !kept[ref] || (was != nil && is != nil && is.Doc != nil && c.before.Describe(ref) == c.after.Describe(ref)) {
			continue
		}
		e, property := c.after.Site(node.Span().Start)
		if field, _, _ := strings.Cut(property, "."); e != nil && field != "m_Modification" && !isBookkeeping(e, field) {
			c.report(at(e).field(property).as(Changed, c.before.Describe(ref), c.after.Describe(ref)))
		}
	}
}
