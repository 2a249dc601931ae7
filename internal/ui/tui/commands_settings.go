package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"cc4u/internal/app"
	"cc4u/internal/config"
	"cc4u/internal/permission"
	"cc4u/internal/ui/attach"
	"cc4u/internal/workspace"
)

// option is an entry of a picker.
type option struct{ name, about string }

// pick offers options, with the current one selected. The command also takes a name that is typed.
func (m *model) pick(question string, options []option, current string, command func(name string) tea.Cmd) tea.Cmd {
	d := &dialog{question: question, named: true, onText: command}
	width := 0
	for _, o := range options {
		width = max(width, min(len(o.name), m.width/2))
	}
	for i, o := range options {
		if o.name == current {
			d.selected, o.about = i, strings.TrimSpace("(current) "+o.about)
		}
		label := strings.TrimSpace(fmt.Sprintf("%-*s  %s", width, o.name, o.about))
		d.choices = append(d.choices, choice{label: label, do: func() tea.Cmd { return command(o.name) }})
	}
	m.push(d)
	return nil
}

func (m *model) changeMode(name string) tea.Cmd {
	if name == "" {
		var options []option
		for _, mode := range permission.Modes() {
			options = append(options, option{string(mode), mode.About()})
		}
		return m.pick("Which permission mode?", options, string(m.status.Mode), m.changeMode)
	}
	mode, err := permission.ParseMode(strings.ToLower(name))
	if m.complain(err); err == nil {
		m.setMode(mode)
	}
	return nil
}

func (m *model) pickModel() tea.Cmd {
	models, providers := m.session.Models.Choices()
	var options []option
	for _, model := range models {
		about := tokens(model.Window)
		if p := model.Price; p != nil {
			about += fmt.Sprintf("  $%g in, $%g out", p.Input, p.Output)
		}
		options = append(options, option{model.ID, about})
	}
	for _, name := range providers {
		options = append(options, option{name, "another provider"})
	}
	return m.pick("Which model? Type to narrow the list, or any ID.", options, m.status.Model.ID, func(name string) tea.Cmd {
		if name == m.status.Model.ID {
			return nil
		}
		return m.changeModel(name)
	})
}

func (m *model) changeModel(argument string) tea.Cmd {
	provider, id := m.status.Provider, argument
	switch words := strings.Fields(argument); {
	case len(words) == 0:
		return m.pickModel()
	case m.session.Models.IsProvider(words[0]):
		provider, id = words[0], strings.TrimSpace(strings.TrimPrefix(argument, words[0]))
	case len(words) > 1 && provider != config.Local: // whose model is a file, and may have spaces in its name
		return m.tell("", fmt.Errorf("there is no provider %q", words[0]))
	}
	if err := m.session.Models.Check(provider, id); err != nil { // first, since a switch ends the jobs even if it fails
		return m.tell("", err)
	}
	err := m.reopen(false, func(o *app.Options) { o.Flags.Provider, o.Flags.Model = provider, id })
	return m.tell(fmt.Sprintf("The model is now %s at %s.", m.status.Model.ID, m.status.Provider), err)
}

func (m *model) changeEffort(level string) tea.Cmd {
	if m.status.Model.NoEffort {
		return m.tell("", fmt.Errorf("%s has no levels of effort", m.status.Model.ID))
	}
	if level == "" {
		var options []option
		for _, effort := range config.Efforts() {
			options = append(options, option{name: effort})
		}
		return m.pick("How hard should the model think?", options, m.session.Models.Effort(), m.changeEffort)
	}
	level = strings.ToLower(level)
	err := m.session.Models.SetEffort(level)
	if err == nil {
		m.options.Flags.Effort = level // for the sessions that follow
	}
	return m.tell("The effort is now "+level+".", err)
}

func (m *model) addDir(written string) tea.Cmd {
	if written == "" {
		return m.refuse("/add-dir ", errors.New("give the folder, or drag it here"))
	}
	folder, err := workspace.Open(attach.Path(m.status.Root, written)) // first, since a switch ends the jobs even if it fails
	if err != nil {
		return m.tell("", err)
	}
	dir := folder.Root()
	if !slices.Contains(m.session.Permissions.Dirs(), dir) {
		err = m.reopen(false, func(o *app.Options) { o.Flags.AddDirs = append(slices.Clone(o.Flags.AddDirs), dir) })
	}
	return m.tell("The tools can use "+dir+" until you quit.", err)
}

func (m *model) permissions(argument string) tea.Cmd {
	verb, rule, _ := strings.Cut(argument, " ")
	switch verb, rule = strings.ToLower(verb), strings.TrimSpace(rule); {
	case verb == "":
		return m.listPermissions()
	case verb == "allow" && rule != "":
		return m.tell("Always in this folder: "+rule, m.session.Permissions.Save(rule))
	case verb == "forget":
		return m.forgetRule(rule)
	}
	return m.refuse("/permissions "+argument, errors.New("use /permissions [allow RULE | forget]"))
}

func (m *model) listPermissions() tea.Cmd {
	rules, err := m.session.Permissions.Rules()
	rows := [][2]string{{"mode", string(m.status.Mode) + ": " + m.status.Mode.About()}}
	for _, dir := range m.session.Permissions.Dirs() {
		rows = append(rows, [2]string{"folder", dir})
	}
	for _, rule := range rules {
		rows = append(rows, [2]string{rule.Verdict, rule.Text + "  (" + rule.Source + ")"})
	}
	m.pairs(rows...)
	return m.tell("/permissions allow RULE saves a rule for this folder, and /permissions forget removes one.", err)
}

func (m *model) forgetRule(rule string) tea.Cmd {
	if rule != "" {
		return m.tell("Forgot "+rule, m.session.Permissions.Forget(rule))
	}
	saved, err := m.session.Permissions.Saved()
	if err != nil || len(saved) == 0 {
		return m.tell("No rule is saved for this folder.", err)
	}
	var options []option
	for _, rule := range saved {
		options = append(options, option{name: rule})
	}
	return m.pick("Forget which rule?", options, "", m.forgetRule)
}
