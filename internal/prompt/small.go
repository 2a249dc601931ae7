package prompt

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"

	"cc4u/internal/llm"
)

// A model with a small window is usually a small model. Given the whole prompt, one of 3B writes about calls instead of making them.
var (
	//go:embed small.md
	smallSystem string
	//go:embed small_tools.json
	smallTools []byte
)

// SmallSystem is System for a small window.
func SmallSystem() string { return strings.TrimSpace(smallSystem) }

// SmallTools describes the main tools in few words, and only their main parameters.
func SmallTools() (specs []llm.ToolSpec) {
	compact, err := json.Marshal(json.RawMessage(smallTools))
	if err == nil {
		err = json.Unmarshal(compact, &specs)
	}
	if err != nil {
		panic(err)
	}
	return specs
}

// SmallEnvironment is Environment without the workspace's path, which a small model would put, mangled, before every other.
func SmallEnvironment(dirs []string, shell string) string {
	return fmt.Sprintf("System: %s, with %s. Paths are relative to the project.", runtime.GOOS, shell) + furtherFolders(dirs)
}
