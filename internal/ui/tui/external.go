package tui

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	tea "charm.land/bubbletea/v2"
	"mvdan.cc/sh/v3/shell"

	"cc4u/internal/textfile"
)

// editOutside opens the message in the user's own editor.
func (m *model) editOutside() tea.Cmd {
	words, err := editorCommand()
	if err != nil {
		m.complain(err)
		return nil
	}
	file, err := os.CreateTemp("", "cc4u-*.md")
	if err != nil {
		m.complain(err)
		return nil
	}
	_, err = file.WriteString(m.expanded())
	m.complain(errors.Join(err, file.Close()))
	return tea.ExecProcess(exec.Command(words[0], append(words[1:], file.Name())...), func(runErr error) tea.Msg {
		defer os.Remove(file.Name())
		data, readErr := os.ReadFile(file.Name())
		return doMsg(func() tea.Cmd {
			if err := cmp.Or(runErr, readErr); err != nil {
				m.complain(fmt.Errorf("the editor failed (%w); name another in VISUAL or EDITOR", err))
				return nil
			}
			m.take()
			m.paste(strings.TrimSpace(textfile.String(data)))
			return nil
		})
	})
}

func editorCommand() ([]string, error) {
	command := strings.TrimSpace(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	if command == "" && runtime.GOOS == "windows" {
		return []string{"notepad"}, nil
	}
	if _, err := exec.LookPath(command); err == nil { // a path with spaces or backslashes, and no arguments
		return []string{command}, nil
	}
	words, err := shell.Fields(cmp.Or(command, "vi"), os.Getenv)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("the editor %q is no command; correct VISUAL or EDITOR", command)
	}
	return words, nil
}
