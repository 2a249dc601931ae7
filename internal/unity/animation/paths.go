package animation

import (
	"bytes"
	"iter"
	"slices"

	"cc4u/internal/unity/yaml"
)

// PathsIn yields the nodes of a clip or an avatar mask that hold an object's path, the Editor's copies of curves too.
func PathsIn(doc *yaml.Document) iter.Seq[yaml.Node] {
	lists := map[int][]string{ClassClip: CurveLists, ClassAvatarMask: {"m_Elements"}}[doc.Class]
	return func(yield func(yaml.Node) bool) {
		for _, list := range lists {
			for item := range doc.Body.Get(list).Children() {
				if path := item.Get("path", "m_Path"); path.Exists() && !yield(path) {
					return
				}
			}
		}
	}
}

// pathsInText is PathsIn for a file of one clip, each path once. Such a file is nearly all keys, which it spares parsing.
func pathsInText(data []byte) (paths []string) {
	const key, indent = "ath:", len("  - ") // that of a field of a curve
	seen := map[string]bool{}
	for at := 0; ; {
		i := bytes.Index(data[at:], []byte(key))
		if i < 0 {
			slices.Sort(paths)
			return slices.Compact(paths)
		}
		at += i + len(key)
		field := data[bytes.LastIndexByte(data[:at], '\n')+1 : at]
		if len(field) < indent || string(field[indent:]) != "path:" && string(field[indent:]) != "m_Path:" {
			continue
		}
		size := 0
		for line := range bytes.Lines(data[at:]) {
			if size > 0 && !bytes.HasPrefix(line, []byte("     ")) { // else the path is wrapped
				break
			}
			size += len(line)
		}
		if raw := data[at : at+size]; !seen[string(raw)] {
			seen[string(raw)] = true
			paths = append(paths, yaml.Unquote(string(bytes.TrimSpace(raw))))
		}
	}
}
