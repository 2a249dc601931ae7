package model

import (
	"bytes"
	"hash/maphash"
	"slices"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// Shape is what the lines of a scene or prefab tell of its objects' names and places. Reading it costs far less than parsing.
type Shape struct {
	// Animates is false if the file leaves every Animator that it has as its prefab made it, and sends none a name.
	Animates bool

	names   []string // that it gives to objects, sorted
	scripts []GUID   // of its own components, each once
	docs    []uint64 // for each document, a hash of its name, parent, controller and removals; sorted
}

var shapeSeed = maphash.MakeSeed()

// ShapeOf returns the zero Shape for any other kind of file.
func ShapeOf(path string, data []byte) Shape {
	if !project.IsScene(path) && !project.IsPrefab(path) {
		return Shape{}
	}
	var r shapeReader
	r.hash.SetSeed(shapeSeed)
	for line := range bytes.Lines(data) {
		r.read(line)
	}
	r.endDocument()
	slices.Sort(r.docs)
	slices.Sort(r.names)
	r.names = slices.Compact(r.names)
	return r.Shape
}

type shapeReader struct {
	Shape
	hash     maphash.Hash
	placed   bool // the document has a line that counts
	renames  int  // the document's overrides of m_Name
	inName   bool // the next value is one of those
	inPlayed bool // the next reference is an override of a controller or clip
	inList   bool // of what an instance removes
}

func (r *shapeReader) read(line []byte) {
	if hasPrefix(line, "--- !u!") {
		r.endDocument()
		r.hash.Write(bytes.TrimSpace(line))
		r.Animates = r.Animates || (hasPrefix(line, "--- !u!95 ") || hasPrefix(line, "--- !u!111 ") || hasPrefix(line, "--- !u!320 ")) && !bytes.Contains(line, []byte("stripped"))
		return
	}
	for len(line) > 0 && line[0] == ' ' {
		line = line[1:]
	}
	if r.inList = r.inList && !hasPrefix(line, "m_"); r.inList {
		r.Animates = true
		r.count(line)
	}
	switch {
	case hasPrefix(line, "m_Name:"), r.inName && hasPrefix(line, "value:"):
		if name := valueOf(line); name != "" {
			r.names = append(r.names, name)
			r.count(line)
		}
		r.inName = false
	case hasPrefix(line, "m_Father:"), hasPrefix(line, "m_TransformParent:"), hasPrefix(line, "m_Controller:"), r.inPlayed && hasPrefix(line, "objectReference:"):
		r.inPlayed = false
		r.count(line)
	case hasPrefix(line, "m_Script:"):
		if _, id, _ := bytes.Cut(line, []byte("guid: ")); len(id) >= guidSize && !slices.Contains(r.scripts, guidAt(id, 0)) {
			r.scripts = append(r.scripts, guidAt(id, 0))
		}
	case hasPrefix(line, "m_RemovedGameObjects:"):
		r.inList = true
	case hasPrefix(line, "m_Transition: 3"), hasPrefix(line, "m_MethodName: Play"), hasPrefix(line, "m_MethodName: SetTrigger"), hasPrefix(line, "m_MethodName: ResetTrigger"):
		r.Animates = true
	case hasPrefix(line, "propertyPath: m_Name"):
		r.renames++ // Unity writes one for the root of every instance
		r.inName, r.Animates = true, r.Animates || r.renames > 1
	case hasPrefix(line, "propertyPath: m_Controller"), hasPrefix(line, "propertyPath: m_Animation"), hasPrefix(line, "propertyPath: 'm_Animation"):
		r.inPlayed, r.Animates = true, true
	}
}

// hasPrefix is bytes.HasPrefix that compiles to a few instructions for a constant.
func hasPrefix(line []byte, prefix string) bool {
	return len(line) >= len(prefix) && string(line[:len(prefix)]) == prefix
}

func (r *shapeReader) count(line []byte) {
	r.placed = true
	r.hash.Write(bytes.TrimSpace(line))
}

func (r *shapeReader) endDocument() {
	if r.placed {
		r.docs = append(r.docs, r.hash.Sum64())
	}
	r.hash.Reset()
	r.placed, r.renames, r.inList = false, 0, false
}

// valueOf returns the text after a line's key. Of a quoted one that goes on in the next line it returns nothing.
func valueOf(line []byte) string {
	_, raw, _ := bytes.Cut(line, []byte(":"))
	return yaml.Unquote(string(bytes.TrimSpace(raw)))
}

// shape is the index's, which stays as it is when the file changes on disk.
func (s *Snapshot) shape(path string) Shape {
	if x := s.index.Load(); x != nil {
		return x.Shape(path)
	}
	if !project.IsScene(path) && !project.IsPrefab(path) {
		return Shape{}
	}
	file, _ := s.NewReader(FewPrefabs).Open(path) // one that is missing has no data
	return ShapeOf(path, file.Data)
}

// Reshaping is what a change did that can break a path. Setting values and adding objects can't.
type Reshaping struct {
	Files   []string // in which an object has gone, or has another name, parent or controller
	Scripts []string // those that a file has on an object for the first time
}

// Reshaping compares these files with those of an earlier snapshot.
func (s *Snapshot) Reshaping(before *Snapshot, paths []string) (r Reshaping) {
	for _, path := range paths {
		was, is := before.shape(path), s.shape(path)
		isLost := func(doc uint64) bool {
			_, kept := slices.BinarySearch(is.docs, doc)
			return !kept
		}
		if slices.ContainsFunc(was.docs, isLost) {
			r.Files = append(r.Files, path)
		}
		for _, guid := range is.scripts {
			script, _ := s.PathOf(guid.String())
			if entry, _ := s.Entry(script); entry.Own && project.IsScript(script) && !slices.Contains(was.scripts, guid) {
				r.Scripts = append(r.Scripts, script)
			}
		}
	}
	return r
}

// Shape returns that of a file.
func (x *Index) Shape(path string) Shape {
	if file := x.files[path]; file != nil {
		return file.shape
	}
	return Shape{}
}

// Naming returns the scenes and prefabs that give an object that name, sorted.
func (x *Index) Naming(name string) (paths []string) {
	for path, file := range x.files {
		if _, found := slices.BinarySearch(file.shape.names, name); found {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
