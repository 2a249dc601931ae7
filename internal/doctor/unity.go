package doctor

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"cc4u/internal/config"
	"cc4u/internal/unity/editor"
	"cc4u/internal/unity/install"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

const openOnce = "open the project in the Unity Editor once"

// checkUnity never fails, since cc4u is a coding agent without Unity too.
func checkUnity(ctx context.Context, root string, settings config.Settings) []Check {
	p, err := project.Find(root)
	if errors.Is(err, project.ErrNotFound) {
		return []Check{{"project", Info, "no Unity project here, so no Unity tools", "run cc4u in a project's folder, or name one with -C"}}
	}
	var snapshot *project.Snapshot
	if err == nil {
		snapshot, err = p.Scan(ctx)
	}
	if err != nil {
		return []Check{failed("project", Warn, err, "name the project's folder with -C")}
	}
	return []Check{checkVersion(p), checkSerialization(snapshot), checkPackages(snapshot), checkEditor(p, settings), checkEditorOpen(p)}
}

func checkVersion(p *project.Project) Check {
	version := p.Version()
	if version == "" {
		return Check{"project", Warn, p.Root + " names no version of Unity", openOnce}
	}
	return Check{"project", OK, "Unity " + version + " at " + p.Root, ""}
}

// notForcedText matches Mixed and Force Binary. With no such line, Unity's default is Force Text.
var notForcedText = regexp.MustCompile(`(?m)^\s*m_SerializationMode: [01]\b`)

func checkSerialization(snapshot *project.Snapshot) Check {
	data, _ := snapshot.ReadFile("ProjectSettings/EditorSettings.asset")
	if notForcedText.Match(data) || (len(data) > 0 && yaml.Sniff(string(data)) == yaml.Binary) {
		return Check{
			"serialization", Warn, "scenes and prefabs may be saved as binary, which cc4u cannot read",
			"in Edit > Project Settings > Editor, set Asset Serialization to Force Text",
		}
	}
	return Check{"serialization", OK, "assets are saved as text", ""}
}

func checkPackages(snapshot *project.Snapshot) Check {
	if _, err := snapshot.Project.Packages(); err != nil {
		return Check{"packages", Warn, err.Error(), "correct Packages/manifest.json"}
	}
	missing := snapshot.MissingPackages()
	if len(missing) == 0 {
		return Check{"packages", OK, "all on disk", ""}
	}
	const shown = 3
	names := strings.Join(missing[:min(shown, len(missing))], ", ")
	if len(missing) > shown {
		names += fmt.Sprintf(" and %d more", len(missing)-shown)
	}
	return Check{"packages", Warn, "not on disk, so references into them cannot be checked: " + names, openOnce}
}

func checkEditor(p *project.Project, settings config.Settings) Check {
	found, err := install.Host{Editor: settings.UnityEditor}.Find(p.Version())
	if err == nil {
		_, err = found.Compiler()
	}
	if err != nil {
		check := failed("editor", Warn, err, "install this version again with Unity Hub")
		check.Detail += "; only compile and test need it"
		return check
	}
	return Check{"editor", OK, found.Program, ""}
}

func checkEditorOpen(p *project.Project) Check {
	if editor.IsOpen(p.Root) {
		return Check{"editor-open", Info, "the Editor has this project open", "close it before cc4u runs tests or edits a scene"}
	}
	return Check{"editor-open", OK, "the Editor does not have this project open", ""}
}
