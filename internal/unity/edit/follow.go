package edit

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"

	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// dropSigns makes the negative fileIDs at and below some elements of a prefab positive, here and in every file that refers to them.
// An instance can derive any other fileID again. What other prefabs derive from these stays the same, since deriving drops the sign too.
// It returns the elements as they then are.
func (ed *editor) dropSigns(tops []*scene.Element) ([]*scene.Element, error) {
	ids := map[int64]int64{}
	for _, top := range tops {
		for _, e := range elementsBelow(top) {
			if e.ID < 0 && ed.isPrefab() {
				ids[e.ID] = e.ID & math.MaxInt64
			}
		}
	}
	if len(ids) == 0 {
		return tops, nil
	}
	renamed := func(id int64) int64 {
		if to, ok := ids[id]; ok {
			return to
		}
		return id
	}
	var topIDs []int64
	for _, top := range tops {
		topIDs = append(topIDs, renamed(top.ID))
	}
	docs := ed.draft.MayUse(slices.Collect(maps.Keys(ids)))
	for from, to := range ids {
		ed.relabel(from, to)
		if doc := ed.asset.Document(from); !slices.Contains(docs, doc) {
			docs = append(docs, doc)
		}
	}
	var edits []patch.Edit
	for _, doc := range docs {
		edits = append(edits, patch.Remove(doc), patch.Insert(doc, ed.draft.Retarget(doc, renamed(doc.ID), func(ref yaml.Ref) yaml.Ref {
			if ref.IsLocal() {
				ref.ID = renamed(ref.ID)
			}
			return ref
		})))
	}
	ed.restructure(edits...)
	if err := ed.follow(ids); err != nil {
		return nil, err
	}
	tops = nil
	for _, id := range topIDs {
		tops = append(tops, ed.asset.Element(id))
	}
	return tops, nil
}

// follow changes the fileIDs by which other files refer to this one's objects.
func (ed *editor) follow(ids map[int64]int64) error {
	guid, known := ed.snapshot.GUIDOf(ed.path)
	if !known {
		return nil
	}
	users, err := ed.filesWith(guid)
	for _, path := range users {
		if err == nil {
			err = ed.followIn(path, guid, ids)
		}
	}
	if err != nil {
		return err
	}
	_, err = ed.enter(ed.path)
	return err
}

func (b *batch) followIn(path, guid string, ids map[int64]int64) error {
	if err := b.leave(); err != nil {
		return err
	}
	data, err := b.snapshot.ReadFile(path)
	if err != nil {
		return err
	}
	pattern, count := regexp.MustCompile(`(?i)(\{fileID: )(-?\d+)(,\s+guid: `+guid+`)`), 0
	followed := pattern.ReplaceAllFunc(data, func(match []byte) []byte {
		parts := pattern.FindSubmatch(match)
		id, _ := strconv.ParseInt(string(parts[2]), 10, 64) // one that is too long is none of ids
		if to, ok := ids[id]; ok {
			count++
			return fmt.Appendf(nil, "%s%d%s", parts[1], to, parts[3])
		}
		return match
	})
	if count == 0 {
		return nil
	}
	if project.IsMeta(path) { // it is no asset, and so has no draft
		return b.txn.Replace(path, followed)
	}
	user, err := b.enter(path)
	if err != nil {
		return fmt.Errorf("%s refers to what would move, and can't be changed: %w", path, err)
	}
	var edits []patch.Edit
	for doc := range user.draft.Documents() {
		for node, ref := range doc.Body.Refs() {
			if to, ok := ids[ref.ID]; ok && ref.GUID == guid {
				edits = append(edits, user.draft.Replace(node, reference("", yaml.Ref{ID: to, GUID: guid, Type: ref.Type})))
			}
		}
	}
	user.restructure(edits...)
	return b.err
}
