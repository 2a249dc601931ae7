package edit

import (
	"cmp"
	"errors"
	"strings"
	"sync"

	"cc4u/internal/unity/importer"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// editor is one file of a batch. After a change, an element must be looked up again by its ID.
type editor struct {
	*batch
	path     string
	draft    *patch.Draft
	asset    *scene.Asset   // the draft's; its File is from before the latest changes
	before   *scene.Asset   // before the batch's first change to it; empty if the batch made it
	meta     *importer.Meta // of which the asset is the importer; nil for a text asset
	original *yaml.File     // before's
	// What the original's text tells of the Editor that saved it.
	hasOldPrefabs, usesRootOrder func() bool

	addresses    addresses
	quaternions  []quaternionAt     // those that were set in parts
	bound        []boundObject      // of the curves that were written
	shaderInputs map[int64][]string // the properties that each material was given
	given        map[int64][]string // the paths of the values that the caller gave each new element
	broughtAlong []int64            // the components that were added only because another needs them
}

func newEditor(b *batch, asset *scene.Asset) *editor {
	return &editor{
		batch: b, path: asset.Path, before: asset, original: asset.File,
		shaderInputs:  map[int64][]string{},
		given:         map[int64][]string{},
		addresses:     addresses{arrivals: map[int64]arrival{}, names: map[int64]string{}},
		hasOldPrefabs: sync.OnceValue(func() bool { return strings.Contains(asset.File.Text, "m_PrefabInternal:") }),
		usesRootOrder: sync.OnceValue(func() bool {
			if len(asset.File.Docs) == 0 {
				return b.class(scene.ClassTransform).Field("m_RootOrder") != nil
			}
			return usesRootOrder(asset)
		}),
	}
}

// commit makes edits, unless an earlier commit has failed.
func (ed *editor) commit(edits ...patch.Edit) {
	if ed != ed.current {
		ed.err = cmp.Or(ed.err, errNotCurrent)
	}
	if ed.err == nil {
		ed.err = ed.draft.Commit(edits...)
		ed.asset = ed.draft.Asset()
	}
}

// endStep tidies up after an operation, or after its part in this file.
func (ed *editor) endStep() {
	ed.dropAnchors()
	ed.recordArrivals()
}

// requireModern keeps structural changes out of files whose prefabs work by other rules.
func (ed *editor) requireModern() error {
	if ed.hasOldPrefabs() {
		return errors.New("the file is in the format from before Unity 2018.3, in which only properties can be set; save it once in the Editor")
	}
	if !project.IsPrefab(ed.path) && !project.IsScene(ed.path) {
		return errors.New("only a scene or a prefab has GameObjects")
	}
	return nil
}
