package diff

import (
	"strconv"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

const (
	eventCalls   = ".m_PersistentCalls.m_Calls"
	summaryBytes = 200 // about, for a struct or an array that is told as a whole
)

// isListener reports whether the change is at one call of a UnityEvent.
func isListener(at Change) bool {
	_, item, found := strings.Cut(at.Property, eventCalls+".Array.data[")
	return found && !strings.Contains(item, ".")
}

// ValueText writes the value of a property on one line.
func ValueText(asset *scene.Asset, property string, v *scene.Value) string {
	return describe(asset, Change{Property: property}, v)
}

// describe writes a value of the asset on one line.
func describe(asset *scene.Asset, at Change, v *scene.Value) string {
	switch {
	case v == nil:
		return ""
	case isListener(at):
		calls := &scene.Value{Key: "m_Calls", Kind: scene.Array, Children: []*scene.Value{v}}
		event := &scene.Value{Key: "m_PersistentCalls", Kind: scene.Struct, Children: []*scene.Value{calls}}
		return asset.DescribeListener(event.Listeners()[0])
	case v.Kind == scene.Text:
		return v.Text
	}
	var text strings.Builder
	summarize(&text, asset, v)
	return text.String()
}

// part writes a text among others. The mark of a long one that was cut stands apart, so that set refuses it.
func part(text string) string {
	if len(text) > valueBytes {
		return strconv.Quote(strings.ToValidUTF8(text[:valueBytes], "")) + ellipsis
	}
	return inspector.Quoted(text)
}

func summarize(text *strings.Builder, asset *scene.Asset, v *scene.Value) {
	opening, closing := "{", "}"
	switch v.Kind {
	case scene.Text:
		text.WriteString(part(v.Text))
		return
	case scene.Reference:
		text.WriteString(inspector.Quoted(asset.Describe(v.Ref)))
		return
	case scene.Array:
		opening, closing = "[", "]"
	case scene.Struct:
	}
	text.WriteString(opening)
	for i, child := range v.Children {
		if i > 0 {
			text.WriteString(", ")
		}
		if text.Len() > summaryBytes {
			text.WriteString(ellipsis)
			break
		}
		if v.Kind == scene.Struct {
			text.WriteString(child.Key + ": ")
		}
		summarize(text, asset, child)
	}
	text.WriteString(closing)
}
