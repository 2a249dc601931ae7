package edit

import (
	"errors"
	"fmt"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
)

var physicsByType = map[string]settingsFile{
	"3d": physicsSettings, "physics": physicsSettings, "physics3d": physicsSettings, "2d": physics2DSettings, "physics2d": physics2DSettings,
}

// physicsFor goes by the operation's type, or else by the file that it names, or else by the Editor's mode.
func (b *batch) physicsFor(op Op, named settingsFile) settingsFile {
	if f, ok := physicsByType[strings.ToLower(op.Type)]; ok {
		return f
	}
	if named.serves(op) {
		return named
	}
	f, taken, other := physicsSettings, "3D", "2D"
	if b.snapshot.DefaultsTo2D() {
		f, taken, other = physics2DSettings, other, taken
	}
	b.warn(`this is the matrix of %s physics; for the other, add "type": %q`, taken, other)
	return f
}

func (ed *editor) setCollision(op Op) error {
	if _, ok := physicsByType[strings.ToLower(op.Type)]; !ok && op.Type != "" {
		return fmt.Errorf(`the "type" must be "3D" or "2D", not %.40q`, op.Type)
	}
	if op.Layer == "" || op.Target == "" || op.Value == nil {
		return errors.New("give two layers and whether they collide, as in " + collisionExample)
	}
	collides, flagErr := op.flag(true)
	layers, layerErr := inspector.LayersNamed(ed.snapshot, string(op.Layer))
	targets, targetErr := inspector.LayersNamed(ed.snapshot, op.Target)
	if err := errors.Join(flagErr, layerErr, targetErr); err != nil {
		return err
	}
	return ed.changeSetting(model.CollisionMatrixKey, func(saved *scene.Value) error {
		matrix, ok := model.ParseCollisionMatrix(saved.Text)
		if !ok {
			return fmt.Errorf("the %s of %s is damaged: it must be 256 hexadecimal digits", saved.Key, ed.path)
		}
		for _, layer := range layers {
			for _, target := range targets {
				matrix.Set(layer, target, collides == "1")
			}
		}
		saved.Text = matrix.String()
		return nil
	})
}

// warnOfOldCollisions tells what a newly named layer inherits: the matrix goes by number, and the Editor hides unnamed layers.
func (ed *editor) warnOfOldCollisions(layer int) {
	tags := ed.snapshot.TagManager()
	for _, f := range []settingsFile{physicsSettings, physics2DSettings} {
		matrix, ok := model.ParseCollisionMatrix(ed.snapshot.Settings(project.Stem(f.path)).Get(model.CollisionMatrixKey).Text())
		var ignored []string
		for other, name := range tags.Layers {
			if ok && name != "" && !matrix.Collides(layer, other) {
				ignored = append(ignored, name)
			}
		}
		if len(ignored) > 0 {
			ed.warn("by %s, layer %d does not collide with %s; set_collision changes that", f.path, layer, prose.Few(ignored, maxUsersNamed))
		}
	}
}
