package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

const abilityScript = `using System; using UnityEngine; using System.Collections.Generic;
namespace Game {
	interface IAbility { }
	[Serializable] abstract class Timed : IAbility { public float cooldown = 2; }
	[Serializable] class Dash : Timed { public float speed = 5; public Transform toward; }
	[Serializable] class Combo : IAbility { [SerializeReference] public IAbility then; public int[] keys; [Serializable] public class Rest : IAbility { } }
	class Unsaved : IAbility { }
	[Serializable] class Slot { public string key; [SerializeReference] public IAbility held; }
	class Hero : MonoBehaviour { [SerializeReference] IAbility ability; [SerializeReference] List<IAbility> spare; public Slot[] slots; public int level; }
}`

func abilityWorld(t *testing.T, version, value string) *world {
	w := exampleWorld(t)
	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: "+version+"\n")
	w.asset("Assets/Hero.cs", abilityScript, "")
	w.editExits(0, tankPrefab, `{"op":"add_component","component":"Hero","value":`+value+`}`)
	return w
}

func setHero(object, property, value string) string {
	return listOp("set", object, property, `,"value":`+value)
}

// withoutRIDs names each random rid by a letter, in the order that they are met.
func withoutRIDs(text string) string {
	letters := map[string]string{}
	for _, match := range regexp.MustCompile(`(?:rid: |managedReferences\[)(\d{12,})`).FindAllStringSubmatch(text, -1) {
		if letters[match[1]] == "" {
			letters[match[1]] = fmt.Sprintf("%c", 'A'+len(letters))
			text = strings.ReplaceAll(text, match[1], letters[match[1]])
		}
	}
	return text
}

func TestAManagedObjectIsSetByClass(t *testing.T) {
	w := abilityWorld(t, "6000.0.32f1", `{"ability":{"class":"Dash","speed":9},"level":1}`)
	dash := `
  ability:
    rid: A
  level: 1
  references:
    version: 2
    RefIds:
    - rid: A
      type: {class: Dash, ns: Game, asm: Assembly-CSharp}
      data:
        cooldown: 2
        speed: 9
        toward: {fileID: 0}
`
	contains(t, withoutRIDs(w.read(tankPrefab)), dash)
	shown := w.run("show", tankPrefab, "Tank").stdout
	contains(t, shown, "ability: {class: Dash, cooldown: 2, speed: 9, toward: None}")
	lacks(t, shown, "RefIds")

	contains(t, w.editExits(0, tankPrefab, setHero("", "ability.speed", "3")).stdout, "ability.speed 9 -> 3")
	w.editExits(0, tankPrefab, setHero("", "ability", `{"class":"Game.Dash","toward":"Tank/Turret"}`))
	equal(t, "a kept field", w.shown(tankPrefab, "Tank", "ability.speed"), "3")

	report := w.editExits(0, tankPrefab, setHero("", "ability", `{"$type":"Combo","keys":[1,2],"then":{"class":"Combo","then":"Combo.Rest"}}`)).stdout
	contains(t, report, "-> {class: Combo, then: {class: Combo, then: {class: Combo/Rest}")
	contains(t, w.read(tankPrefab), "keys: 0100000002000000\n", "{class: Combo/Rest, ns: Game, asm: Assembly-CSharp}\n      data: \n")
	lacks(t, w.read(tankPrefab), "class: Dash", "rid: -2")

	w.editExits(0, tankPrefab, setHero("", "ability.then", "null"))
	contains(t, w.read(tankPrefab), "    RefIds:\n    - rid: -2\n      type: {class: , ns: , asm: }\n    - rid: ", "then:\n          rid: -2\n")
	equal(t, "the entries", strings.Count(w.read(tankPrefab), "- rid:"), 2)
	w.editExits(0, tankPrefab, setHero("", "ability", `"{class: Dash, cooldown: 2, speed: 9, toward: None}"`))
	contains(t, withoutRIDs(w.read(tankPrefab)), dash)
}

func TestAManagedObjectMustFitItsField(t *testing.T) {
	w := abilityWorld(t, "6000.0.32f1", `{"ability":null}`)
	const fitting = "Combo, Combo.Rest"
	for value, causes := range map[string][]string{
		`{"class":"Dsh"}`:             {"no script at hand", "these fit: Dash, " + fitting},
		`{"class":"Timed"}`:           {"abstract", fitting},
		`{"class":"Unsaved"}`:         {"[Serializable]", fitting},
		`{"class":"Slot"}`:            {"no IAbility", fitting},
		`{"class":"Hero"}`:            {"UnityEngine.Object", fitting},
		`{"speed":1}`:                 {"is null", fitting},
		`{}`:                          {"is null", fitting},
		`3`:                           {"takes null", fitting},
		`{"class":"Dash","sped":1}`:   {`no property "sped"`, "speed"},
		`{"class":"Dash","speed":""}`: {"takes a number"},
		`{"rid":5}`:                   {"has the rid 5"},
	} {
		contains(t, w.editExits(1, tankPrefab, setHero("", "ability", value)).stderr, causes...)
	}
}

func TestItemsShareNoManagedObject(t *testing.T) {
	w := abilityWorld(t, "6000.0.32f1", `{"spare":["Dash",null],"slots":[{"key":"Q","held":"Dash"}]}`)
	w.editExits(0, tankPrefab, batch(
		listOp("insert_item", "", "spare", `,"index":1,"value":{"class":"Combo"}`), listOp("remove_item", "", "spare", `,"value":{"class":"Dash"}`),
		listOp("remove_item", "", "spare", `,"value":null`), setHero("", "spare.Array.size", "2"),
		listOp("insert_item", "", "slots", `,"value":{"key":"W","held":{"class":"Dash","speed":1}}`), setHero("", "slots.Array.size", "3")))
	equal(t, "spare", w.shown(tankPrefab, "Tank", "spare"), "[{class: Combo, then: null, keys: []}, null]")
	contains(t, w.shown(tankPrefab, "Tank", "slots"), "speed: 5", "speed: 1", "{key: W, held: null}")
	equal(t, "the entries of Dash", strings.Count(w.read(tankPrefab), "class: Dash"), 2)

	combo := regexp.MustCompile(`spare:\n  - rid: (\d+)`).FindStringSubmatch(w.read(tankPrefab))[1]
	w.editExits(0, tankPrefab, setHero("", "spare[0].then", `{"rid":`+combo+`}`))
	contains(t, w.shown(tankPrefab, "Tank", "spare"), "then: the same object as spare")
	contains(t, w.editExits(0, tankPrefab, setHero("", "spare[0].keys", "[1]")).stderr, "shared")
}

func TestAManagedObjectIsOverridden(t *testing.T) {
	w := abilityWorld(t, "6000.0.32f1", `{"ability":"Dash","spare":[]}`)
	before := w.read(arena)
	overrides := func() string {
		var found []string
		for _, m := range regexp.MustCompile(`propertyPath: '?((?:managed|ability|spare).*?)'?\n +value: (.*)`).FindAllStringSubmatch(withoutRIDs(w.read(arena)), -1) {
			found = append(found, m[1]+"="+m[2])
		}
		return strings.Join(found, " ")
	}
	for _, c := range []struct{ op, property, overrides, shown, report string }{
		{setHero("Player", "ability.speed", "7"), "ability", "managedReferences[A].speed=7", "speed: 7", "ability.speed 5 -> 7 (override)"},
		{setHero("Player", "ability", "null"), "ability", "ability=-2 managedReferences[-2]=", "null", "-> null (override)"},
		{setHero("Player", "ability", `"Rest"`), "ability", "ability=A managedReferences[A]=Assembly-CSharp Game.Combo/Rest", "{class: Combo/Rest}", "-> {class: Combo/Rest}"},
		{listOp("insert_item", "Player", "spare", `,"value":{"class":"Combo","keys":[4]}`), "spare",
			"spare.Array.size=1 spare.Array.data[0]=A managedReferences[-2]= managedReferences[A]=Assembly-CSharp Game.Combo " +
				"managedReferences[A].then=-2 managedReferences[A].keys.Array.size=1 managedReferences[A].keys.Array.data[0]=4",
			"keys: [4]", "spare[0] added: {class: Combo"},
	} {
		report := w.editExits(0, arena, c.op).stdout
		contains(t, report, c.report)
		lacks(t, report, "managedReferences")
		equal(t, c.op, overrides(), c.overrides)
		contains(t, w.shown(arena, "Player", c.property), c.shown)
		w.editExits(0, arena, listOp("revert", "Player", c.property, ""))
		equal(t, "the scene after reverting "+c.op, w.read(arena), before)
	}

	w.editExits(0, enemyPrefab, setHero("", "spare", `[{"class":"Dash","speed":1}]`))
	w.editExits(0, arena, setHero("Wave1/Enemy[2]", "spare[0].speed", "2"))
	equal(t, "over a variant", overrides(), "managedReferences[A].speed=2")
	w.editExits(0, arena, batch(listOp("insert_item", "Wave1/Enemy[2]", "spare[0]", `,"value":"Dash"`), listOp("remove_item", "Wave1/Enemy[2]", "spare[0]", ""),
		setHero("Wave1/Enemy[2]", "spare[0].speed", "1")))
	equal(t, "the scene", w.read(arena), before)
}

func TestAnOldProjectNumbersItsManagedObjects(t *testing.T) {
	w := abilityWorld(t, "2020.3.48f1", `{"ability":"Dash","spare":[{"class":"Combo","then":"Rest"},null]}`)
	w.editExits(0, tankPrefab, setHero("", "ability", "null"))
	contains(t, w.read(tankPrefab), `
  ability:
    id: 0
  spare:
  - id: 1
  - id: 0
  references:
    version: 1
    00000000:
      type: {class: , ns: , asm: }
    00000001:
      type: {class: Combo, ns: Game, asm: Assembly-CSharp}
      data:
        then:
          id: 2
        keys: 
    00000002:
      type: {class: Combo/Rest, ns: Game, asm: Assembly-CSharp}
      data: 
`)
	equal(t, "spare[0].then", w.shown(tankPrefab, "Tank", "spare[0].then"), "{class: Combo/Rest}")
	contains(t, w.editExits(1, arena, setHero("Player", "ability", `"Dash"`)).stderr, "before Unity 2021.2")
	w.editExits(0, arena, setHero("Player", "level", "3"))
}
