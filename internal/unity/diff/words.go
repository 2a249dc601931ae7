package diff

import (
	"cmp"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

// addWords names the values of the changes that have names.
func addWords(changes []Change, before, after Asset) {
	var last *scene.Element
	var was, now inspector.Property
	for i := range changes {
		c := &changes[i]
		e := c.element
		if c.element = nil; e == nil || c.Property == "" || isListener(*c) {
			continue
		}
		if e != last {
			last, was, now = e, before.propertiesOf(e.ID), after.propertiesOf(e.ID)
		}
		if was.Value == nil || now.Value == nil {
			continue
		}
		if c.Words = settingWords(*c, was, now, after.Project); c.Words == nil {
			c.Words = wordsOf(*c, was.At(c.Property), now.At(c.Property))
		}
	}
}

func (a Asset) propertiesOf(id int64) (p inspector.Property) {
	if e := a.Element(id); e != nil {
		p = inspector.Of(a.Project, e, e.Properties())
	}
	return p
}

func wordsOf(c Change, was, now inspector.Property) *Words {
	from, isOld := sideInWords(c.Old, was)
	to, isNew := sideInWords(c.New, now)
	if dot := strings.LastIndex(c.Property, "."); dot >= 0 && isOld && isNew {
		// A change too small for the words to tell is given as it is saved.
		if from, to := was.Parent.Words(), now.Parent.Words(); to != "" && from != to {
			return &Words{c.Property[:dot], cmp.Or(from, describe(was.Element.Asset(), Change{}, was.Parent.Value)), to}
		}
	}
	if from == c.Old && to == c.New || from == to {
		return nil
	}
	return &Words{c.Property, from, to}
}

// sideInWords reports whether the property is the one that was described: an item that moved has another path.
func sideInWords(described string, p inspector.Property) (words string, isSame bool) {
	const mostItems = summaryBytes
	asset := p.Element.Asset()
	if p.Value == nil || describe(asset, Change{}, p.Value) != described {
		return described, false
	}
	if words = describe(asset, Change{}, p.InWords(mostItems)); p.IsPacked() && strings.Contains(words, ellipsis) {
		return described, true // the digits show where it differs
	}
	return words, true
}

// inWords puts the words in place of the saved values, and so makes one change of those that share them.
func inWords(changes []Change) (named []Change) {
	for i, c := range changes {
		if c.Words == nil {
			named = append(named, c)
			continue
		}
		if i > 0 && changes[i-1].sharesWords(c) {
			continue
		}
		c.Property, c.Old, c.New = c.Words.Property, c.Words.Old, c.Words.New
		named = append(named, c)
	}
	return named
}

func (c Change) sharesWords(d Change) bool {
	return c.Words != nil && *c.Words == *d.Words && c.File == d.File && c.Object == d.Object && c.Component == d.Component
}
