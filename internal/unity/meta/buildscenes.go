package meta

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
	"cc4u/internal/workspace"
)

const buildSettings = "ProjectSettings/EditorBuildSettings.asset"

// followInBuildSettings gives the scenes at or below a moved path their new ones in the build's list.
func (p *Plan) followInBuildSettings(from, to string) {
	if project.Ext(from) != ".unity" && !isDir(p.source) {
		return
	}
	abs := filepath.Join(p.site.project.Root, buildSettings)
	data, err := readRegular(abs)
	var text string
	if err == nil {
		text, err = withScenesMoved(string(data), from, to)
	}
	if errors.Is(err, fs.ErrNotExist) || err == nil && text == string(data) {
		return
	}
	if err == nil {
		abs, err = p.workspace.ResolveWrite(abs)
	}
	if err != nil {
		p.notes = append(p.notes, fmt.Sprintf("The build's list of scenes was not updated: %v.", err))
		return
	}
	p.changes = append(p.changes, workspace.Change{Path: abs, Data: []byte(text)})
}

func withScenesMoved(text, from, to string) (string, error) {
	file, err := yaml.Parse(buildSettings, text)
	if err != nil {
		return "", err
	}
	var moved strings.Builder
	copied := 0
	for _, doc := range file.Docs {
		for scene := range doc.Body.Get("m_Scenes").Children() {
			if path := scene.Get("path"); isWithin(path.Text(), from) {
				moved.WriteString(text[copied:path.Span().Start] + quotePath(to+path.Text()[len(from):]))
				copied = path.Span().End
			}
		}
	}
	return moved.String() + text[copied:], nil
}

var needsQuotes = regexp.MustCompile(`[^ -~]|: | #`)

// quotePath writes a path as Unity does: bare if it can be, or else in ASCII.
func quotePath(path string) string {
	if !needsQuotes.MatchString(path) {
		return path
	}
	quoted := []byte{'"'}
	for _, r := range path {
		switch {
		case r > 0xFFFF:
			quoted = fmt.Appendf(quoted, `\U%08X`, r)
		case r > 0xFF:
			quoted = fmt.Appendf(quoted, `\u%04X`, r)
		case r < ' ' || r > '~' || r == '"' || r == '\\':
			quoted = fmt.Appendf(quoted, `\x%02X`, r)
		default:
			quoted = append(quoted, byte(r))
		}
	}
	return string(append(quoted, '"'))
}
