package scene

import (
	"strconv"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// The fileIDs of the root of a model with fileIdsGeneration 2, which is any that was first imported since Unity 2020.
const modelRootID, modelTransformID = 919132149155446097, -8679921383154817045

// RootIDs are the fileIDs of the root GameObject of a model or a prefab, and of its Transform.
type RootIDs struct{ Object, Transform int64 }

// ReadModelRoot goes by the model's .meta file. The fileIDs are 0 where that doesn't tell, as with a scripted importer.
func ReadModelRoot(files Files, path string) RootIDs {
	meta, err := files.Parse(path + project.MetaExt)
	if err != nil || len(meta.Docs) == 0 {
		return RootIDs{}
	}
	importer := meta.Docs[0].Body.Get("ModelImporter")
	recorded := RootIDs{recordedRootID(importer, ClassGameObject), recordedRootID(importer, ClassTransform)}
	switch generation := importer.Get("meshes").Get("fileIdsGeneration").Int(); {
	case recorded.Object != 0 && recorded.Transform != 0:
		return recorded
	case recorded != RootIDs{}:
	case generation == 2:
		return RootIDs{modelRootID, modelTransformID}
	case generation <= 1 && importer.Get("internalIDToNameTable").Exists():
		return RootIDs{-927199367670048503, -4216859302048453862}
	}
	return RootIDs{}
}

// recordedRootID looks in the tables where an importer keeps the fileIDs that a Unity before 2019 gave out.
func recordedRootID(importer yaml.Node, class int) int64 {
	const rootName, idsPerClass = "//RootNode", 100_000
	for entry := range importer.Get("internalIDToNameTable").Children() {
		if id := entry.Get("first").Get(strconv.Itoa(class)); id.Exists() && entry.Get("second").Text() == rootName {
			return id.Int()
		}
	}
	for entry := range importer.Get("fileIDToRecycleName").Children() {
		if id, _ := strconv.ParseInt(entry.Key(), 10, 64); id/idsPerClass == int64(class) && entry.Text() == rootName {
			return id
		}
	}
	return 0
}

// modelRoot is ReadModelRoot that reads each file once.
func (l *Loader) modelRoot(path string) RootIDs {
	root, known := l.models.Load(path)
	if !known {
		root, _ = l.models.LoadOrStore(path, ReadModelRoot(l.files, path))
	}
	return root.(RootIDs)
}
