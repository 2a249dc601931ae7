package app

import (
	"errors"
	"fmt"

	"cc4u/internal/agent"
	"cc4u/internal/config"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

// place is where a session runs, and with what settings. Every part of an App shares it.
type place struct {
	options   Options
	dirs      config.Dirs
	settings  config.Settings
	workspace *workspace.Workspace
	project   *project.Project  // nil outside a Unity project
	record    func(agent.Event) // nil until there is an event stream
	warnings  []string          // from before then
}

// loadSettings records --trust first, since that decides which of the folder's settings count.
func (p *place) loadSettings() (files config.Settings, warning string, err error) {
	root := p.workspace.Root()
	if p.options.Trust {
		if err := p.dirs.Trust(root); err != nil {
			return config.Settings{}, "", err
		}
	}
	return config.Load(p.dirs, root)
}

func (p *place) findProject() {
	var err error
	if p.project, err = project.Find(p.workspace.Root()); err != nil && !errors.Is(err, project.ErrNotFound) {
		p.warnings = append(p.warnings, fmt.Sprintf("there are no Unity tools here: %v", err))
	}
}

// warn tells the user, as soon as there is an event stream.
func (p *place) warn(text string) {
	if p.record == nil {
		p.warnings = append(p.warnings, text)
	} else {
		p.record(agent.Event{Type: agent.Warned, Text: text})
	}
}
