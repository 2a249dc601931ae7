package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/yaml"
)

// A package's scripts are not on disk until the Editor has opened the project. What is known of one comes from its uses.

var guidName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\(script )?([0-9a-f]{8,32})(?:…?\))?$`) })

// scriptInUse returns the script of other components, given its GUID, or the start of that as show prints it if this file has one.
func (ed *editor) scriptInUse(typed string) (script yaml.Ref, err error) {
	match := guidName().FindStringSubmatch(strings.ToLower(typed))
	if match == nil {
		return script, nil
	}
	guid := match[1]
	scripts := componentScripts(ed.original, guid)
	if len(scripts) == 0 && yaml.IsGUID(guid) {
		paths, _ := ed.filesWith(guid) // its only error is the context's, which apply reports
		for _, path := range paths {
			if other, err := ed.snapshot.Load(path); err == nil {
				if scripts = componentScripts(other.File, guid); len(scripts) > 0 {
					break
				}
			}
		}
	}
	switch len(scripts) {
	case 0:
		return script, fmt.Errorf("no component has a script with the GUID %s; for one that only other files use, give all 32 digits", guid)
	case 1:
		return scripts[0], nil
	}
	return script, fmt.Errorf(`%d scripts fit the GUID %s, as those of a DLL do; copy a component with "from"`, len(scripts), guid)
}

func componentScripts(file *yaml.File, guidStart string) (scripts []yaml.Ref) {
	for i := range file.Docs {
		body := file.Docs[i].Body
		script := body.Get("m_Script").Ref()
		if strings.HasPrefix(script.GUID, guidStart) && !body.Get("m_GameObject").Ref().IsNull() && !slices.Contains(scripts, script) {
			scripts = append(scripts, script)
		}
	}
	return scripts
}
