package check

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// judge says what is wrong with a reference. The rule is the one to use if its asset is missing.
func (r *fileReferences) judge(ref yaml.Ref, rule Rule) (f fault, faulty bool) {
	switch {
	case ref.IsNull(), ref.IsBuiltin():
		return fault{}, false
	case ref.IsLocal():
		return r.judgeLocal(ref.ID)
	}
	name, known := r.snapshot.PathOf(ref.GUID)
	switch {
	case !known:
		return r.judgeUnknown(ref, rule)
	case ref.ID == scene.PrefabID || rule == MissingPrefab || !r.outlines.lacks(ref.GUID, ref.ID):
		return fault{}, false
	}
	return fault{rule: rule, subject: fmt.Sprint(ref.GUID, "#", ref.ID),
		text: fmt.Sprintf("%s has no object #%d; restore the object, or assign another", name, ref.ID)}, true
}

func (r *fileReferences) judgeLocal(id int64) (f fault, faulty bool) {
	target := r.byID[id]
	if target == nil {
		return fault{rule: DanglingFileID, subject: strconv.FormatInt(id, 10),
			text: fmt.Sprintf("this file has no object #%d; restore the object, or remove the reference", id)}, true
	}
	if !target.Stripped {
		return fault{}, false
	}
	original := scene.CorrespondentOf(target)
	if original.IsNull() || !r.outlines.lacks(original.GUID, original.ID) {
		return fault{}, false
	}
	name, _ := r.snapshot.PathOf(original.GUID)
	return fault{rule: MissingReference, subject: strconv.FormatInt(id, 10),
		text: fmt.Sprintf("the prefab %s no longer has the %s #%d; restore it, or assign another", name, target.Type(), original.ID)}, true
}

var remedies = map[Rule]string{
	MissingScript:    "restore it with its .meta file, or remove the component",
	MissingPrefab:    "restore it with its .meta file, or remove the instance",
	MissingReference: "restore it with its .meta file, or assign another",
}

// editorDLLs came with the Editor until 2019, and so are in no project. Later versions find their classes in the packages that replaced them.
var editorDLLs = []string{
	"f5f67c52d1564df4a8936ccd202a3bd8", "f70555f144d8491a825f0804e09c671c", // UnityEngine.UI
	"870353891bb340e2b2a9c8707e7419ba", "dc443db3e92b4983b9738c1131f555cb", // UnityEngine.Networking
	"6a10b2909283487f913b00d94cd3faf5", // UnityEngine.Timeline
}

// mayHaveUnseenPackages is also true of Unity 2018.1, which leaves its default packages out of the manifest.
func (r *fileReferences) mayHaveUnseenPackages() bool {
	return r.pass.incompleteReason() != "" || strings.HasPrefix(r.snapshot.Project.Version(), "2018.1.")
}

// judgeUnknown calls a GUID that no asset has missing only where that is certain.
func (r *fileReferences) judgeUnknown(ref yaml.Ref, rule Rule) (f fault, faulty bool) {
	missing := func(format string, args ...any) (fault, bool) {
		return fault{rule: rule, subject: ref.GUID, text: fmt.Sprintf(format, args...) + "; " + remedies[rule]}, true
	}
	if name, left := r.orphans[ref.GUID]; left {
		if path.Ext(name) == "" { // an empty folder, which version control doesn't keep
			return fault{}, false
		}
		return missing("%s is gone, and only its .meta file is left", name)
	}
	if name, had := r.past.had(ref.GUID); had {
		if r.snapshot.Exists(name) {
			return fault{rule: rule, subject: ref.GUID, text: fmt.Sprintf("%s no longer has the GUID %s; restore its .meta file", name, ref.GUID)}, true
		}
		return missing("%s (GUID %s) is gone", name, ref.GUID)
	}
	switch class := scene.KnownScript(ref); {
	case slices.Contains(editorDLLs, ref.GUID), class != "" && (ref.ID != scene.ScriptID || r.mayHaveUnseenPackages()):
		return fault{}, false
	case class != "":
		return fault{rule: rule, subject: ref.GUID, text: "no package has Unity's script " + class + "; add its package, or remove the component"}, true
	case r.pass.incompleteReason() == "" || !yaml.IsGUID(ref.GUID):
		f, _ = missing("no asset has the GUID %s", ref.GUID)
		f.traceless = true
		return f, true
	case r.isNovel(ref.GUID):
		return fault{rule: UnknownGUID, severity: Warning, subject: ref.GUID, text: fmt.Sprintf(
			"the GUID %s is new, and no asset on disk has it; unless it is a package's, take the right one from the asset's .meta file", ref.GUID)}, true
	}
	r.leaveUnresolved(ref.GUID)
	return fault{}, false
}
