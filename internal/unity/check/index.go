package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// checkIndex applies the rules that need only the list of files and their GUIDs.
func (c *checker) checkIndex() {
	c.checkMetas()
	c.checkOrphans()
	c.checkDuplicates()
	for _, problem := range c.snapshot.Problems() {
		// A manifest is read again, to tell a merge conflict from other damage.
		if file, cause, _ := strings.Cut(problem.Error(), ": "); c.scope.has(file) && !c.isConflicted(file) {
			c.report(Finding{Rule: DamagedFile, Severity: Warning, File: file, Message: "it can't be read: " + cause})
		}
	}
}

func (c *checker) isConflicted(file string) bool {
	data, _ := c.snapshot.ReadFile(file)
	return conflictLine(data) > 0
}

func (c *checker) checkMetas() {
	for _, entry := range c.snapshot.OwnEntries() {
		if entry.HasMeta || !project.NeedsMeta(entry.Path) || !c.scope.has(entry.Path) {
			continue
		}
		f := Finding{Rule: MissingMeta, Severity: Error, File: entry.Path,
			Message: "it has no .meta file, so each clone gives it another GUID; restore the file, or let Unity make one and commit it"}
		if entry.IsDir || strings.HasPrefix(entry.Path, "Assets/StreamingAssets/") { // these are used by path, not by GUID
			f.Severity, f.Message = Warning, "it has no .meta file; let Unity make one and commit it"
		}
		c.report(f)
	}
}

func (c *checker) checkOrphans() {
	for _, orphan := range c.snapshot.Orphans() {
		if !isOfFolder(orphan) && c.scope.has(orphan.Meta) {
			c.report(Finding{Rule: OrphanMeta, Severity: Warning, File: orphan.Meta, Message: fmt.Sprintf(
				"%s is gone; restore it, or delete this file. If it was moved, move this file too", path.Base(orphan.Path()))})
		}
	}
}

// isOfFolder goes by the name too, since not every folder's .meta file says what it is.
func isOfFolder(orphan project.Orphan) bool { return orphan.IsDir || path.Ext(orphan.Path()) == "" }

// orphansByGUID returns where the assets were whose .meta files are left.
func orphansByGUID(snapshot *project.Snapshot) map[string]string {
	paths := map[string]string{}
	for _, orphan := range snapshot.Orphans() {
		paths[orphan.GUID] = orphan.Path()
	}
	return paths
}

// checkDuplicates reports each of the assets, since nothing tells which is the copy.
func (c *checker) checkDuplicates() {
	for _, duplicate := range c.snapshot.DuplicateGUIDs() {
		for i, name := range duplicate.Paths {
			entry, _ := c.snapshot.Entry(name)
			if !entry.Own || !c.scope.has(name) {
				continue
			}
			other := duplicate.Paths[0]
			if i == 0 {
				other = duplicate.Paths[1]
			}
			c.report(Finding{Rule: DuplicateGUID, Severity: Error, File: entry.Meta, subject: duplicate.GUID, Message: fmt.Sprintf(
				"%s has the GUID %s too, so references may reach either; give the copy a new GUID", other, duplicate.GUID)})
		}
	}
}

// checkBuildScenes finds a scene as Unity does: by its GUID, or failing that its path.
func (in *inspection) checkBuildScenes(settings *yaml.Document) {
	for item := range settings.Body.Get("m_Scenes").Children() {
		name := item.Get("path").Text()
		_, known := in.snapshot.PathOf(item.Get("guid").Raw())
		if known || name == "" || in.blind != "" && strings.HasPrefix(name, "Packages/") || in.existsInAnyCase(name) {
			continue
		}
		f := Finding{Rule: MissingBuildScene, Severity: Error, File: in.file.Name, Line: item.Line(), subject: strings.Clone(name),
			Message: fmt.Sprintf("the build's scene %s is gone; restore it, or take it off the list", name)}
		if item.Get("enabled").Raw() == "0" {
			f.Severity = Warning
		}
		in.report(f)
	}
}

func (c *checker) existsInAnyCase(name string) bool {
	return c.snapshot.Exists(name) || slices.ContainsFunc(c.snapshot.OwnEntries(), func(e project.Entry) bool { return strings.EqualFold(e.Path, name) })
}
