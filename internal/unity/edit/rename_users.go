package edit

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/yaml"
)

// usersOf returns the text files that may use a target. It refuses if a binary asset has a word, unless that is empty.
// The advice, if any, ends in "or ".
func (r *renaming) usersOf(t model.Target, word, advice string) ([]string, error) {
	users, err := r.snapshot.Users(r.ctx, t)
	if err != nil || word == "" {
		return users.Files, err
	}
	var opaque, unread []string
	for _, e := range r.snapshot.OwnEntries() {
		if !e.IsDir && project.KindOf(e.Path) == project.Container && r.mayHoldScripts(e.Path) {
			opaque = append(opaque, e.Path)
		}
	}
	for _, file := range users.Skipped {
		switch {
		case !r.mayHoldScripts(file.Path), file.Err == nil && file.Format == yaml.Empty:
		case file.Format == yaml.Binary:
			opaque = append(opaque, file.Path)
		default:
			unread = append(unread, file.Path)
		}
	}
	if len(unread) > 0 {
		r.warn("%s can't be read, as a Git LFS pointer can't, and may still have the old name", prose.Few(unread, maxUsersNamed))
	}
	binaries, err := r.binariesWith(opaque, word)
	if err != nil || len(binaries) == 0 {
		return users.Files, err
	}
	return users.Files, r.leaveBehind(fmt.Sprintf("the name is in binary assets, which only the Editor can change (%s)", prose.Few(binaries, maxUsersNamed)),
		advice+"set Asset Serialization to Force Text")
}

var bakedData = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(LightingData|LightmapSnapshot|NavMesh|OcclusionCullingData)|mainObjectFileID: (112000000|15600000|23800000)\b`)
})

// mayHoldScripts leaves out the settings, and lighting, terrain and navigation data: their fields' names are the engine's.
func (r *renaming) mayHoldScripts(file string) bool {
	if project.KindOf(file) != project.Container {
		return true
	}
	meta, _ := r.snapshot.ReadFile(file + project.MetaExt) // without it, the name must tell
	return !strings.HasPrefix(file, "ProjectSettings/") && !bakedData().MatchString(path.Base(file)) && !bakedData().Match(meta)
}

func (r *renaming) binariesWith(files []string, word string) (found []string, err error) {
	// A field's name ends in a NUL. A text has its length before it, and nothing after.
	asText := append([]byte{byte(len(word)), 0, 0, 0}, word...) //nolint:gosec // no name is that long
	asWord := regexp.MustCompile(`[\x00. /]` + regexp.QuoteMeta(word) + `(\W|$)`)
	var mu sync.Mutex
	err = r.snapshot.EachOf(r.ctx, files, func(file string, data []byte) {
		if yaml.Sniff(data) == yaml.Binary && bytes.Contains(data, []byte(word)) && (bytes.Contains(data, asText) || asWord.Match(data)) {
			mu.Lock()
			defer mu.Unlock()
			found = append(found, file)
		}
	})
	slices.Sort(found)
	return found, err
}

// leaveBehind refuses a rename that can't carry some uses along, unless it is forced.
func (r *renaming) leaveBehind(fault, advice string) error {
	if !r.force {
		return fmt.Errorf("%s; %s. With force, the rest is renamed without them", fault, advice)
	}
	r.forced = true
	r.warn("%s; they keep the old name", fault)
	return nil
}

// eachUse visits the uses of a target in some files, as they were before the changes that are not yet written.
func (r *renaming) eachUse(files []string, t model.Target, visit func(file string, use model.Use)) error {
	reader := r.snapshot.NewReader(model.ManyPrefabs)
	var damaged []string
	for _, name := range files {
		file, err := reader.Open(name)
		if err != nil {
			return err
		}
		mayUse := t.Member == nil // of a member, each line that may be a use is visited
		err = file.Uses(t, func(use model.Use) {
			if mayUse = true; use.Kind != model.Namesake {
				visit(name, use)
			}
		})
		if err != nil && (mayUse || project.IsMeta(name) && bytes.Contains(file.Data, []byte("functionName"))) {
			damaged = append(damaged, name)
		}
	}
	if len(damaged) > 0 {
		return r.leaveBehind(fmt.Sprintf("the name is in files that can't be parsed (%s)", prose.Few(damaged, maxUsersNamed)), "mend what check reports there")
	}
	return r.ctx.Err()
}
