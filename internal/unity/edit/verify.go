package edit

import (
	"fmt"
	"strings"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/scene"
)

// verify refuses a result in which check finds anything new, in this file or in those that use what it has lost.
func (ed *editor) verify(before *scene.Asset) error {
	paths := []string{before.Path}
	if guid, ok := ed.snapshot.GUIDOf(before.Path); ok && !ed.forced && lostObjects(before, ed.asset) {
		users, err := ed.filesWith(guid)
		if err != nil {
			return err
		}
		paths = append(paths, users...)
	}
	findings, err := check.Since(ed.ctx, ed.snapshot.WithParsed(ed.asset.File), ed.snapshot, paths...)
	if err != nil || check.Count(findings, check.Error) == 0 {
		return err
	}
	listed, _ := check.Text(findings, 3000)
	advice := ""
	if findings[0].File != before.Path {
		advice = `; change those files first, or add "force": true`
	}
	return fmt.Errorf("nothing was changed, because the result would be broken%s:\n%s", advice, strings.TrimSpace(listed))
}

func lostObjects(before, after *scene.Asset) bool {
	for o := range before.Objects() {
		for _, e := range append([]*scene.Element{o.Element}, o.Components...) {
			if after.Element(e.ID) == nil {
				return true
			}
		}
	}
	return false
}
