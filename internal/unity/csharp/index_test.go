package csharp

import (
	"os"
	"testing"
	"testing/fstest"

	"cc4u/internal/unity/project"
)

func newTestIndex(t *testing.T) *Index {
	files := fstest.MapFS{}
	for name, src := range map[string]string{
		"ProjectSettings/ProjectVersion.txt": "",
		"Assets/Tank.cs":                     "using Core; namespace Game { partial class Tank : Unit<Tank> { public int a; } }",
		"Assets/Tank.Gun.cs":                 "namespace Game { partial class Tank : IUIThing { public int b; public override void Hit() { } } }",
		"Assets/Bases.cs": `namespace Other { class Unit<T> { public int wrong; } class Button { public int wrong; } }
			namespace Core { interface IHurt : IAny { void No(); } abstract class Unit<T> : Unit { [SerializeField] int c; }
			[RequireComponent(typeof(Rigidbody))] class Unit : MonoBehaviour, IHurt { public virtual void Hit() { } enum Side { } } }`,
		"Assets/Fancy.cs":                         "using UnityEngine.UI; class Fancy : Button { }",
		"Assets/Loop.cs":                          "class Loop : Pool { } class Pool : Loop { }",
		"Assets/Misnamed.cs":                      "class Another { }",
		"Assets/Online.cs":                        "class Online : Networked { }",
		"Packages/manifest.json":                  `{"dependencies": {"net": "1"}}`,
		"Library/PackageCache/net@1/Networked.cs": "class Networked : MonoBehaviour { public int id; }",
	} {
		files[name] = &fstest.MapFile{Data: []byte(src)}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	snapshot, err := (&project.Project{Root: root}).Scan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return NewIndex(snapshot)
}

func TestScriptHasItsPartsAndBases(t *testing.T) {
	index := newTestIndex(t)
	for path, want := range map[string]string{
		"Assets/Tank.cs":     "Game.Tank<Unit<IUIThing<MonoBehaviour<IHurt<IAny needs:Rigidbody a:int b:int c:int +Hit()",
		"Assets/Fancy.cs":    "Fancy<Button incomplete",
		"Assets/Online.cs":   "Online<Networked<MonoBehaviour id:int",
		"Assets/Loop.cs":     "Loop<Pool incomplete",
		"Assets/Misnamed.cs": "nil",
		"Assets/Gone.cs":     "nil",
	} {
		if got := sketch(index.Script(path)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", path, got, want)
		}
	}
}

func TestTypeIsFoundByAnyOfItsNames(t *testing.T) {
	index := newTestIndex(t)
	for name, want := range map[string]string{
		"Side": "Core.Side enum", "Core.Unit.Side": "Core.Side enum", "Other.Unit<int>": "Other.Unit wrong:int", "Game.Side": "nil", "Vector3": "nil",
	} {
		if got := sketch(index.Type(name)); got != want {
			t.Errorf("%s = %s, want %s", name, got, want)
		}
	}
}

func TestIndexReadsNoMoreThanItMust(t *testing.T) {
	index := newTestIndex(t)
	index.Type("")
	index.Type("int")
	index.Type("Online")
	if len(index.outlines) != 2 {
		t.Errorf("%d scripts were read, want just Online.cs and its base's", len(index.outlines))
	}
}
