package model

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
)

// NameKind is what a string in a script names.
type NameKind uint8

// The kinds of name.
const (
	TagName NameKind = iota + 1
	LayerName
	SortingLayerName
	SceneName
	ResourcePath   // below a Resources folder, with no extension
	ResourceFolder // or a single asset
	AssetPath
	EditorResource // in Editor Default Resources, or an asset's path
	Address        // or a label, of Addressables
	ShaderName
	ChildPath
	ObjectPath    // in any loaded scene
	ParameterName // an Animator's
	StateName
	HashedName // a parameter or a state
	MessageName
	OwnMethodName
)

// Literal is a name that a script hands to Unity as a string. The receiver's type is not resolved, so a member
// of the project's own may be taken for Unity's of that name: the user of a Literal judges that.
type Literal struct {
	csharp.StringArgument
	Kind NameKind
	File string
}

// namingMember is a method or property of Unity's that takes a name.
type namingMember struct {
	kind     NameKind
	class    string // of a static method; its receiver must end in that
	variadic bool   // else only the first argument is a name
}

var namingMembers = sync.OnceValue(func() map[string][]namingMember {
	members := map[string][]namingMember{}
	for kind, names := range map[NameKind]string{
		TagName:          "CompareTag FindWithTag FindGameObjectWithTag FindGameObjectsWithTag tag",
		LayerName:        "LayerMask.NameToLayer LayerMask.GetMask...",
		SortingLayerName: "SortingLayer.NameToID SortingLayer.GetLayerValueFromName sortingLayerName",
		SceneName: "SceneManager.LoadScene SceneManager.LoadSceneAsync SceneManager.UnloadSceneAsync Application.LoadLevel " +
			"Application.LoadLevelAsync Application.LoadLevelAdditive Application.LoadLevelAdditiveAsync",
		ResourcePath:   "Resources.Load Resources.LoadAsync",
		ResourceFolder: "Resources.LoadAll",
		AssetPath:      "AssetDatabase.LoadAssetAtPath AssetDatabase.LoadMainAssetAtPath AssetDatabase.LoadAllAssetsAtPath EditorSceneManager.OpenScene",
		EditorResource: "EditorGUIUtility.Load EditorGUIUtility.LoadRequired",
		Address:        "Addressables.LoadAssetAsync Addressables.LoadAssetsAsync Addressables.InstantiateAsync Addressables.LoadSceneAsync",
		ShaderName:     "Shader.Find",
		ChildPath:      "Find FindChild",
		ObjectPath:     "GameObject.Find",
		ParameterName:  "SetBool SetFloat SetInteger SetTrigger ResetTrigger GetBool GetFloat GetInteger",
		StateName:      "Play PlayInFixedTime CrossFade CrossFadeInFixedTime IsName",
		HashedName:     "Animator.StringToHash",
		MessageName:    "SendMessage SendMessageUpwards BroadcastMessage",
		OwnMethodName:  "Invoke InvokeRepeating CancelInvoke IsInvoking StartCoroutine StopCoroutine",
	} {
		for name := range strings.FieldsSeq(names) {
			member := namingMember{kind: kind}
			name, member.variadic = strings.CutSuffix(name, "...")
			if class, method, isStatic := strings.Cut(name, "."); isStatic {
				member.class, name = class, method
			}
			members[name] = append(members[name], member)
		}
	}
	for _, namesakes := range members { // a static method wins: GameObject.Find is no child's path
		slices.SortFunc(namesakes, func(a, b namingMember) int { return cmp.Compare(b.class, a.class) })
	}
	return members
})

// Literals returns the names in a script, in the order of its code.
func (f *File) Literals() []Literal { return literalsIn(f.Path, f.Data) }

func literalsIn(path string, data []byte) (literals []Literal) {
	members := namingMembers()
	for _, argument := range csharp.StringArguments(data, func(name string) bool { return members[name] != nil }) {
		class := argument.Receiver[strings.LastIndexByte(argument.Receiver, '.')+1:]
		i := slices.IndexFunc(members[argument.Member], func(m namingMember) bool { return m.class == "" || m.class == class })
		if i >= 0 && (argument.Position == 0 || members[argument.Member][i].variadic) {
			literals = append(literals, Literal{argument, members[argument.Member][i].kind, path})
		}
	}
	return literals
}

// scriptLiterals holds those of every script that has any, by its path.
type scriptLiterals map[string][]Literal

// Literals returns the names of those kinds in the project's own scripts, sorted by place. It reads the scripts,
// unless this snapshot or one that it was made from has done so. The error is the context's.
func (s *Snapshot) Literals(ctx context.Context, kinds ...NameKind) (found []Literal, err error) {
	all := s.literals.Load()
	if all == nil {
		all = &scriptLiterals{}
		if err := all.read(ctx, s.Snapshot); err != nil {
			return nil, err
		}
		s.literals.Store(all)
	}
	for _, literals := range *all {
		for _, l := range literals {
			if slices.Contains(kinds, l.Kind) {
				found = append(found, l)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Literal) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return found, nil
}

func (sl scriptLiterals) read(ctx context.Context, files *project.Snapshot) error {
	var mu sync.Mutex
	return files.EachScript(ctx, func(path string, data []byte) {
		if literals := literalsIn(path, data); len(literals) > 0 {
			mu.Lock()
			defer mu.Unlock()
			sl[path] = literals
		}
	})
}

// with returns the literals of a later snapshot, and reads only what changed.
func (sl scriptLiterals) with(files *project.Snapshot, changes map[string][]byte) *scriptLiterals {
	next := maps.Clone(sl)
	for path := range changes {
		delete(next, files.UnityPath(path))
	}
	_ = next.read(context.Background(), files.Only(changes)) // its only error is the context's
	return &next
}
