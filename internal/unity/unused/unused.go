// Package unused lists the assets that nothing in the build can reach.
//
// Whatever it doesn't list keeps what it uses, so deleting the whole list leaves no reference broken.
package unused

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

// Query says where to look.
type Query struct {
	Folder string // as typed; empty for the whole project
	Dir    string // the absolute folder from which it is tried first; may be empty
}

// Asset is a file that nothing reaches.
type Asset struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
}

// Result is the answer to a Query.
type Result struct {
	Assets []Asset  `json:"assets"`          // largest first
	Notes  []string `json:"notes,omitempty"` // what couldn't be seen, and may make the list too long or too short

	folder string
}

// Find answers a query. A file that can't be read gives a note, not an error.
func Find(ctx context.Context, snapshot *model.Snapshot, q Query) (*Result, error) {
	folder, err := locate(snapshot, q)
	if err != nil {
		return nil, err
	}
	if snapshot.HasEncodedGUIDs() {
		return nil, errors.New("the .meta files have Tuanjie's encoded GUIDs, which can't be matched with references, so what is used can't be told")
	}
	g, err := readGraph(ctx, snapshot)
	if err != nil {
		return nil, err
	}
	if err := g.reach(ctx, g.roots()); err != nil {
		return nil, err
	}
	r := &Result{Assets: []Asset{}, folder: folder}
	for _, file := range snapshot.FilesBelow("Assets") {
		if e, _ := snapshot.Entry(file); g.reached[file] || !project.IsWithin(file, folder) || !snapshot.MayOffer(e) {
			continue
		}
		if info, err := os.Stat(snapshot.Abs(file)); err == nil {
			r.Assets = append(r.Assets, Asset{file, info.Size()})
		}
	}
	slices.SortStableFunc(r.Assets, func(a, b Asset) int { return cmp.Compare(b.Bytes, a.Bytes) })
	r.Notes = g.notes(r)
	return r, nil
}

func locate(snapshot *model.Snapshot, q Query) (string, error) {
	if q.Folder == "" {
		return "Assets", nil
	}
	switch folder, err := snapshot.LocateScope(q.Dir, q.Folder); {
	case errors.Is(err, project.ErrNoAsset):
		return "", fmt.Errorf("the project has no folder %q%s", q.Folder, snapshot.Offer(q.Folder))
	case err != nil:
		return "", err
	case folder == ".":
		return "Assets", nil
	case !project.IsWithin(folder, "Assets"):
		return "", fmt.Errorf("%s is not in Assets; a package's files and the project's settings all count as used", folder)
	default:
		return project.AssetOf(folder), nil
	}
}
