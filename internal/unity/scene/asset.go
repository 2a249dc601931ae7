// Package scene turns a text asset into what the Editor would show: a hierarchy of objects,
// with prefab instances expanded and their overrides applied.
package scene

import (
	"cmp"
	"slices"

	"cc4u/internal/unity/yaml"
)

// Unity's numbers for the classes that several packages name.
const (
	ClassGameObject     = 1
	ClassTransform      = 4
	ClassMaterial       = 21
	ClassAnimationClip  = 74
	ClassMonoBehaviour  = 114
	ClassSpriteRenderer = 212
	ClassRectTransform  = 224
	ClassPrefabInstance = 1001
	ClassSceneRoots     = 1660057539
)

// The fileIDs of a prefab as a whole, and of the class in a C# file.
const (
	PrefabID = 100100000
	ScriptID = 11500000
)

// Asset is a scene, a prefab, or any other text asset. It never changes once it is loaded.
type Asset struct {
	Path      string
	File      *yaml.File
	Roots     []*Object   // in the Hierarchy's order
	Others    []*Element  // what is on no GameObject: a material, a ScriptableObject, a scene's settings
	Instances []*Instance // those that this file places itself

	loader *Loader
	// The maps hold positions in elements, so that a copy of the asset needs no new entries. The first element is nil.
	elements []*Element
	byID     map[int64]int32
	size     int // at least the number of elements, expanded ones included

	stripped       map[int64]*yaml.Document   // by their own fileID
	strippedOf     map[int64][]*yaml.Document // by their instance's, in the file's order
	sceneRoots     *yaml.Document
	contestedNames []*Object // the contested ones
	// An irregular file repeats a fileID, has a ring of parents, or writes an instance out in full.
	// What one of its documents means then depends on all the others.
	irregular bool
}

// Element is one of Unity's objects as an asset has it: a GameObject, a component, or one of Others.
type Element struct {
	// ID is the fileID by which this asset refers to it. Inside an instance it is a stripped
	// document's if there is one, and otherwise derived as Unity derives it.
	ID    int64
	Class int     // 0 where it is unknown
	Type  string  // the class's name, or the script's
	Owner *Object // nil for one of Others

	// Doc holds its fields, and is a source prefab's for an element of an instance. It is nil
	// inside an instance whose source can't be read.
	Doc       *yaml.Document
	Instance  *Instance  // the instance of this asset that brought it, if any
	SourceID  int64      // its fileID in that instance's prefab
	Source    *Element   // what it is in that instance's prefab
	Overrides []Override // that instance's changes to it
	Stripped  *yaml.Document

	asset *Asset
	index int32 // in the asset's elements
}

// Object is a GameObject.
type Object struct {
	*Element
	Name       string
	Active     bool // its own flag, whatever its parents'
	Parent     *Object
	Children   []*Object
	Components []*Element
	// Prefab is set on the root of an instance. For a nested one it is an Instance of the prefab that places it.
	Prefab *Instance

	listedAs           int64 // the fileID by which its parent's list last named it
	key                nameKey
	nth                int  // among its siblings of the same name, from 1
	contested, escaped bool // its name as it is may make a path fit two objects; it does
}

// Instance is a prefab placed in an asset.
type Instance struct {
	Doc     *yaml.Document
	GUID    string
	Path    string // of the source; empty if no file has the GUID
	Source  *Asset // nil if it can't be read
	Problem string // why not, such as "model"
	Root    *Object
	Removed []*Element // the source's components and GameObjects that the instance leaves out
	Stale   []Override // of nothing that the source still has; Unity keeps and ignores them

	asset    *Asset
	bySource map[int64]int32
}

// Override is one entry of an instance's m_Modifications.
type Override struct {
	Target   int64 // a fileID in the source
	Property string
	Value    string
	Ref      yaml.Ref
	Node     yaml.Node
}

// Element returns what a local reference points to, or nil. A PrefabInstance's ID gives its root.
func (a *Asset) Element(id int64) *Element { return a.elements[a.byID[id]] }

// Document returns the file's own document with that fileID, or nil.
func (a *Asset) Document(id int64) *yaml.Document {
	switch e := a.Element(id); {
	case e != nil && e.Instance == nil:
		return e.Doc
	case e != nil && e.Instance.Doc.ID == id:
		return e.Instance.Doc
	case a.sceneRoots != nil && a.sceneRoots.ID == id:
		return a.sceneRoots
	}
	return a.stripped[id]
}

// RootList is the list that orders a scene's roots. Files from before 2022.2 have none.
func (a *Asset) RootList() yaml.Node {
	if a.sceneRoots == nil {
		return yaml.Node{}
	}
	return a.sceneRoots.Body.Get("m_Roots")
}

// Stripped returns the documents by which the file refers to the instance's elements.
func (in *Instance) Stripped() []*yaml.Document { return in.asset.strippedOf[in.Doc.ID] }

// Element returns what the instance makes of one of its source's fileIDs, or nil.
func (in *Instance) Element(sourceID int64) *Element { return in.asset.elements[in.bySource[sourceID]] }

// HasModelIDs reports whether an instance whose source can't be read names its root as every model since 2019 does.
func (in *Instance) HasModelIDs() bool {
	root := in.Element(modelTransformID)
	return root != nil && (len(root.Overrides) > 0 || root.Stripped != nil)
}

// Asset is the asset that the element belongs to.
func (e *Element) Asset() *Asset { return e.asset }

// IsObject reports whether the element is a GameObject, and not a component or one of Others.
func (e *Element) IsObject() bool { return e.Owner != nil && e == e.Owner.Element }

// IsTransform reports whether the element places its object in the hierarchy.
func (e *Element) IsTransform() bool {
	return e.Class == ClassTransform || e.Class == ClassRectTransform
}

// Script is a MonoBehaviour's m_Script.
func (e *Element) Script() yaml.Ref {
	if e.Doc == nil || e.Class != ClassMonoBehaviour {
		return yaml.Ref{}
	}
	return e.Doc.Body.Get("m_Script").Ref()
}

// Added reports whether the element was put on, or under, an object of a prefab instance.
func (e *Element) Added() bool {
	host := e.Owner
	if e.IsObject() {
		host = host.Parent
	}
	return host != nil && host.Instance != nil && host.Instance != e.Instance
}

// IsInherited is true inside an instance, below its root.
func (o *Object) IsInherited() bool { return o.Instance != nil && o.Instance.Root != o }

// Transform returns the object's Transform or RectTransform, or nil if it is damaged.
func (o *Object) Transform() *Element {
	for _, component := range o.Components {
		if component.IsTransform() {
			return component
		}
	}
	return nil
}

// DerivedID is the fileID that Unity gives to an object of a source inside an instance.
func DerivedID(instanceID, sourceID int64) int64 { return (instanceID ^ sourceID) & (1<<63 - 1) }

// Hidden returns what this asset overrides somewhere inside an object whose source can't be read.
func (o *Object) Hidden() []*Element {
	if o.Doc != nil {
		return nil
	}
	var hidden []*Element
	for _, i := range o.Instance.bySource {
		if e := o.asset.elements[i]; e.Owner == o && e != o.Element && len(e.Overrides) > 0 && !slices.Contains(o.Components, e) {
			hidden = append(hidden, e)
		}
	}
	slices.SortFunc(hidden, func(x, y *Element) int { return cmp.Compare(x.ID, y.ID) })
	return hidden
}
