// Package preset describes what the Editor's GameObject menu and its scene templates make. It writes nothing.
package preset

import (
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/yaml"
)

// Object is a GameObject with all below it.
type Object struct {
	Name       string
	Values     string // of the GameObject itself, as a Component's are
	Transform  string // likewise
	IsRect     bool   // it has a RectTransform wherever it is put
	Components []Component
	Children   []Object

	// Of a preset's root:
	Role    Role
	Label   string // the path of the child that shows its text, if any
	Caution string // what it lacks that the Editor's has
	refusal string // why the project can't have it
}

// Component is what Add Component gives, and then some values.
type Component struct {
	Class string // its full name
	// Values is a JSON object of saved fields, some of which only certain versions have.
	// A text that starts with ChildPrefix is the path of an object below the component's own.
	Values string
	Assets []Asset
}

// Asset is a reference to an asset of a package, which need not be on disk. A list gets it as its only item.
type Asset struct {
	Field string
	Ref   yaml.Ref
}

// ChildPrefix starts a reference within a preset.
const ChildPrefix = "./"

// Role is what the Editor does to place a preset.
type Role uint8

// The roles.
const (
	Plain       Role = iota
	Control          // needs a Canvas above it
	Canvas           // needs an EventSystem in its scene
	EventSystem      // a scene has only one
)

// Project is what presets differ by.
type Project struct {
	Pipeline    model.Pipeline
	DefaultFont yaml.Ref // of the TMP Settings; with one, TextMeshPro is the kind of text for a name that doesn't say
	InputSystem bool     // the package reads the UI's input
	MarksLegacy bool     // the Editor puts "(Legacy)" in the names of uGUI's own text and its controls
	HasShapes   bool     // the 2D Sprite package, in a version with a square and a circle

	textMeshPro bool
}

func component(class, values string) Component {
	return Component{Class: "UnityEngine." + class, Values: values}
}

func (o Object) with(children ...Object) Object {
	o.Children = children
	return o
}
