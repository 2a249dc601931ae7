package proc

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// Program returns a command that runs a program in dir, where a relative path to it starts too.
// Its arguments arrive as they are, even if it is a Windows batch file such as npx.
func Program(name string, args []string, dir string) (*exec.Cmd, error) {
	candidate := name
	if filepath.Base(name) != name && !filepath.IsAbs(name) {
		candidate = filepath.Join(dir, name)
	}
	path, ok := firstProgram(candidate)
	if !ok {
		return nil, fmt.Errorf("the program %q was not found; install it, or give its full path", name)
	}
	cmd := exec.Command(path, args...)
	cmd.Dir = dir
	return cmd, launchBatch(cmd)
}

// batchLine quotes for cmd.exe, which reads a batch file's command line by rules of its own.
func batchLine(words []string) (string, error) {
	quoted := make([]string, len(words))
	for i, word := range words {
		if strings.ContainsAny(word, "\r\n") {
			return "", fmt.Errorf("%s is a batch file, which can't take an argument with a line break", words[0])
		}
		parts := strings.Split(word, `"`)
		for j, part := range parts { // backslashes before a quote are doubled
			parts[j] = part + part[len(strings.TrimRight(part, `\`)):]
		}
		// Nothing escapes a percent sign, but an empty piece of %cd% after it keeps it from starting a variable.
		quoted[i] = `"` + strings.ReplaceAll(strings.Join(parts, `""`), "%", "%%cd:~,%") + `"`
	}
	return `cmd.exe /d /e:on /v:off /s /c "` + strings.Join(quoted, " ") + `"`, nil
}
