package meta

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
	"cc4u/internal/workspace"
)

// followInBuildSettings gives the scenes at or below the moved paths their new ones in the build's list.
func (p *Plan) followInBuildSettings() {
	mayHoldScene := func(c workspace.Change) bool { return project.IsScene(c.From) || isDir(c.From) }
	if len(p.moves) == 0 || !slices.ContainsFunc(p.changes, mayHoldScene) {
		return
	}
	abs := filepath.Join(p.site.project.Root, project.BuildSettings)
	data, err := readRegular(abs)
	var text string
	if err == nil {
		text, err = withScenesMoved(string(data), p.moves)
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

func withScenesMoved(text string, m moves) (string, error) {
	file, err := yaml.Parse(project.BuildSettings, text)
	if err != nil {
		return "", err
	}
	var moved strings.Builder
	copied := 0
	for _, doc := range file.Docs {
		for scene := range doc.Body.Get("m_Scenes").Children() {
			if path := scene.Get("path"); m.covers(path.Text()) {
				moved.WriteString(text[copied:path.Span().Start] + quotePath(m.follow(path.Text())))
				copied = path.Span().End
			}
		}
	}
	return moved.String() + text[copied:], nil
}

// quotePath leaves a path bare if it can be.
func quotePath(path string) string {
	if yaml.NeedsEscape(path) || strings.Contains(path, "\n") || strings.Contains(path, ": ") || strings.Contains(path, " #") {
		return `"` + yaml.Escape(path) + `"`
	}
	return path
}
