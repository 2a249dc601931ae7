package show

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

const (
	maxItems       = 12
	maxInlineParts = 4
	maxInlineBytes = 200
)

func (v *view) fields(of *scene.Value, indent int) {
	for _, field := range of.Children {
		if field.Key != "serializedVersion" {
			v.value(field.Key, field, indent, false)
		}
	}
}

// value writes one property. It shortens nothing of one that was asked for by name.
func (v *view) value(name string, value *scene.Value, indent int, asked bool) {
	whole := asked || v.All
	if v.full() {
		return
	}
	if text, ok := v.inline(value, whole); ok {
		for text = name + v.star(value.Changed()) + ": " + text; text != ""; { // a long text takes lines, so that it can be paged
			line := strings.TrimSuffix(shorten(text, maxLineChars), "…")
			if v.All || len(line)+len("…") >= len(text) {
				line = text
			}
			v.add(indent, line)
			text = text[len(line):]
		}
		return
	}
	switch {
	case value.Get("m_PersistentCalls") != nil && !asked:
		v.event(name, value, indent)
	case value.Kind == scene.Struct:
		v.add(indent, name+":")
		v.fields(value, indent+1)
	default:
		v.add(indent, fmt.Sprintf("%s%s: %d items", name, v.star(value.Overridden), len(value.Children)))
		v.items(value.Children, indent+1, whole)
	}
}

func (v *view) items(items []*scene.Value, indent int, whole bool) {
	for i, item := range items {
		// A material's properties are a list of one-key mappings, and all of them matter.
		if len(item.Children) == 1 && item.Kind == scene.Struct {
			if !slices.Contains(v.leftOver, item.Children[0].Key) {
				v.value(fmt.Sprintf("[%d].%s", i, item.Children[0].Key), item.Children[0], indent, false)
			}
			continue
		}
		if i >= maxItems && !whole {
			v.shortened = true
			v.add(indent, fmt.Sprintf("… %d more", len(items)-i))
			return
		}
		v.value(fmt.Sprintf("[%d]", i), item, indent, false)
	}
}

func (v *view) event(name string, value *scene.Value, indent int) {
	listeners := value.Listeners()
	if len(listeners) == 0 {
		v.add(indent, name+v.star(value.Changed())+": "+inspector.NoListeners)
		return
	}
	v.add(indent, name+v.star(value.Changed())+":")
	for i, listener := range listeners {
		v.add(indent+1, fmt.Sprintf("[%d] %s", i, v.asset.DescribeListener(listener)))
	}
}

// inline writes a value on one line, if it is small enough to read there.
func (v *view) inline(value *scene.Value, whole bool) (string, bool) {
	switch {
	case value.Kind == scene.Reference:
		return v.asset.Describe(value.Ref), true
	case value.Kind == scene.Text:
		text := value.Text
		if !whole {
			text = shorten(text, maxTextChars)
			v.shortened = v.shortened || text != value.Text
		}
		if text == "" || strings.TrimSpace(text) != text {
			text = strconv.Quote(text)
		}
		return text, true
	case value.Key == "m_PersistentCalls" || value.Get("m_PersistentCalls") != nil:
		return "", false
	}
	children := slices.DeleteFunc(slices.Clone(value.Children[:min(len(value.Children), maxInlineParts+2)]), func(c *scene.Value) bool { return c.Key == "serializedVersion" })
	if len(children) > maxInlineParts {
		return "", false
	}
	var parts []string
	for _, child := range children {
		text, ok := v.inline(child, whole)
		switch {
		case !ok:
			return "", false
		case child.Kind == scene.Reference, child.Kind == scene.Text && text == child.Text:
			text = inspector.Quoted(text)
		case child.Kind == scene.Text && strings.HasSuffix(text, inspector.Ellipsis): // outside the quotes, so that set refuses it
			text = strconv.Quote(strings.TrimSuffix(text, inspector.Ellipsis)) + inspector.Ellipsis
		}
		parts = append(parts, strings.TrimPrefix(child.Key+": ", ": ")+text)
	}
	text := strings.Join(parts, ", ")
	if value.Kind == scene.Array {
		return "[" + text + "]", len(text) <= maxInlineBytes
	}
	return "{" + text + "}", len(text) <= maxInlineBytes
}

func (v *view) star(overridden bool) string {
	if !overridden {
		return ""
	}
	v.marked = true
	return "*"
}
