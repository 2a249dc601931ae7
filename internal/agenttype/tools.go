package agenttype

import (
	"cmp"
	"slices"
	"strings"
)

// claudeCodeTools are the names that differ from ours by more than letter case.
var claudeCodeTools = map[string]string{
	"multiedit":  "edit",
	"ls":         "glob",
	"powershell": "bash",
	"todowrite":  "todo", "todoread": "todo",
	"taskcreate": "task", "taskupdate": "task", "taskget": "task", "tasklist": "task",
	"bashoutput": "job", "killbash": "job", "killshell": "job", "taskoutput": "job", "taskstop": "job",
}

// toolNames keeps nil apart from an empty list. A name that it doesn't know stays: it may be an MCP tool's.
func toolNames(written []string) []string {
	if written == nil {
		return nil
	}
	names := []string{}
	for _, word := range written {
		if name := toolName(word); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func toolName(written string) string {
	name, _, _ := strings.Cut(written, "(") // which commands may run is for the permission rules to say
	if name == "Task" {
		return "agent" // only in lower case is it our task board
	}
	name = strings.ToLower(name)
	return cmp.Or(claudeCodeTools[name], name)
}
