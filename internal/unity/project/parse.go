package project

import (
	"unsafe"

	"cc4u/internal/unity/yaml"
)

// Parse reads a text asset or a .meta file, anew at each call. What can't be parsed gives a *yaml.Error.
func (s *Snapshot) Parse(path string) (*yaml.File, error) {
	data, err := s.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, Text(data))
}

// Parse takes the text for a .meta file's or a text asset's, as the path says.
func Parse(path, text string) (*yaml.File, error) {
	if IsMeta(path) {
		return yaml.ParseMeta(path, text)
	}
	return yaml.Parse(path, text)
}

// Text returns a file's content as a string, without the copy that would double what a large scene costs.
// The data must never change again.
func Text(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// Bytes is the reverse of Text. The result must not be changed.
func Bytes(text string) []byte {
	if text == "" {
		return []byte{} // nil would stand for no file
	}
	return unsafe.Slice(unsafe.StringData(text), len(text))
}
