package inspector

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// maxPackedDigits is where a list of numbers ends and bulk data, such as a mesh's, begins.
const maxPackedDigits = 1 << 16

// Pack writes whole numbers as Unity does a list of them: one run of hexadecimal digits.
func Pack(elem *schema.Type, items []*scene.Value) string {
	var packed []byte
	for _, item := range items {
		bits, _ := ParseWhole(elem, item.Text)
		packed = append(packed, binary.LittleEndian.AppendUint64(nil, bits)[:elem.Bits/8]...)
	}
	return hex.EncodeToString(packed)
}

// IsPacking reports whether a text is one that Pack could have written.
func IsPacking(elem *schema.Type, text string) bool {
	packed, err := hex.DecodeString(text)
	return err == nil && len(packed)%(elem.Bits/8) == 0
}

// IsPacked reports whether the property is a list that is saved as one run of digits.
func (p Property) IsPacked() bool {
	return p.Is(schema.List) && p.Type.Packed && (p.Value == nil || p.Kind == scene.Text)
}

// Unpacked returns a packed list with its items. Any other property stays as it is, as does bulk data.
func (p Property) Unpacked() Property {
	if p.Value == nil || !p.IsPacked() || len(p.Text) > maxPackedDigits || !IsPacking(p.Type.Elem, p.Text) {
		return p
	}
	p.Value = &scene.Value{Key: p.Key, Kind: scene.Array, Overridden: p.Overridden, Children: Unpack(p.Type.Elem, p.Text)}
	return p
}

// Unpack is the reverse of Pack.
func Unpack(elem *schema.Type, text string) (items []*scene.Value) {
	packed, _ := hex.DecodeString(text) // it reads up to a fault
	for width := elem.Bits / 8; len(packed) >= width; packed = packed[width:] {
		var bits [8]byte
		copy(bits[:], packed[:width])
		items = append(items, &scene.Value{Text: formatWhole(elem, binary.LittleEndian.Uint64(bits[:]))})
	}
	return items
}

// UnpackAll gives each packed list below the property its items, in place.
func (p Property) UnpackAll() {
	for i, child := range p.Children {
		if len(child.Children) > 0 {
			p.Part(i).UnpackAll()
		} else if len(child.Text)%2 == 0 { // most numbers need no look at their type
			*child = *p.Part(i).Unpacked().Value
		}
	}
}

// isLeftOver is true of an override of a list that the scene, which knows no types, could not apply and keeps under its path.
func isLeftOver(field *scene.Value) bool { return strings.Contains(field.Key, ".Array.") }

// withPackedOverrides returns an element with the overrides of its packed lists applied. Unity writes them by size and item, as for any list.
func (p Property) withPackedOverrides() Property {
	if p.Value == nil || !slices.ContainsFunc(p.Children, isLeftOver) {
		return p
	}
	p.Value = p.Clone()
	applied := map[*scene.Value]bool{}
	for _, field := range p.Children {
		applied[field] = isLeftOver(field) && p.overridePacked(field)
	}
	p.Children = slices.DeleteFunc(p.Children, func(field *scene.Value) bool { return applied[field] })
	return p
}

// overridePacked reports whether the override is of a packed list, and fits it.
func (p Property) overridePacked(override *scene.Value) bool {
	steps := scene.ParsePath(override.Key)
	last := steps[len(steps)-1]
	for _, step := range steps[:len(steps)-1] {
		p = p.Step(step)
	}
	list := p.Unpacked()
	if list.Value == p.Value {
		return false
	}
	items, elem := list.Children, p.Type.Elem
	switch last.Kind {
	case scene.Size:
		size, err := strconv.Atoi(override.Text)
		if err != nil || size < 0 || size > maxPackedDigits/(elem.Bits/4) {
			return false
		}
		filler := &scene.Value{}
		if len(items) > 0 {
			filler = items[len(items)-1]
		}
		items = append(items, slices.Repeat([]*scene.Value{filler}, max(0, size-len(items)))...)[:size]
	case scene.Item:
		if _, fits := ParseWhole(elem, override.Text); !fits {
			return false
		}
		if last.Index >= len(items) {
			return true // left from when the list was longer
		}
		items[last.Index] = override
	default:
		return false
	}
	p.Text, p.Overridden = Pack(elem, items), p.Overridden || override.Overridden
	return true
}
