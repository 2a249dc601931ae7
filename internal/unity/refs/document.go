package refs

import (
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// document is a file as far as it could be understood.
type document struct {
	path, text string
	file       *yaml.File   // nil for another format, or a damaged file
	asset      *scene.Asset // nil for a .meta file too
}

func (s *search) open(path string, data []byte) document {
	d := document{path: path}
	var err error
	switch {
	case project.IsMeta(path):
		d.file, err = yaml.ParseMeta(path, string(data))
	case yaml.Sniff(data) != yaml.Asset:
	case project.IsPrefab(path): // other files may place it, so let the loader keep it
		d.asset, err = s.loader.Load(path)
	default:
		if d.file, err = yaml.Parse(path, string(data)); err == nil {
			d.asset, err = s.loader.Build(d.file)
		}
	}
	if d.asset != nil {
		d.file = d.asset.File
	}
	if d.file != nil {
		d.text = d.file.Text
	} else {
		d.text = string(data)
	}
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.unparsed = append(s.unparsed, err.Error())
	}
	return d
}

// reference names a place in the document. The element may be nil.
func (d document) reference(e *scene.Element, line int, property string) Reference {
	r := Reference{File: d.path, Line: line, Property: property}
	if e != nil {
		r.Object, r.Component = e.Place()
		r.ID = e.ID
	}
	return r
}
