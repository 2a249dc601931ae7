package register

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"cc4u/internal/config"
	"cc4u/internal/skill"
)

type skillFile struct{ path, text string }

func builtinSkills() (files []skillFile) {
	shelf := skill.Builtin()
	paths, _ := fs.Glob(shelf, "*/SKILL.md") // what is embedded can be read
	for _, path := range paths {
		text, _ := fs.ReadFile(shelf, path)
		files = append(files, skillFile{path, string(text)})
	}
	return files
}

const stampStart = "\n<!-- From cc4u mcp install, which updates it unless it is edited: "

// stamped ends a copy with its hash, by which a later version tells its own old copy from the user's work.
func stamped(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s%s%x -->\n", text, stampStart, sum[:8])
}

func (s skillFile) install(path string) (string, error) {
	data, err := os.ReadFile(path)
	present := strings.ReplaceAll(string(data), "\r\n", "\n") // as git checks it out on Windows
	body, _, _ := strings.Cut(present, stampStart)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "wrote the skill", config.WriteShared(path, []byte(stamped(s.text)))
	case err != nil:
		return "", err
	case present != stamped(body):
		return "kept your own version; delete it to get cc4u's", nil
	case body == s.text:
		return unchanged, nil
	}
	return "updated the skill", config.WriteShared(path, []byte(stamped(s.text)))
}
