package e2e

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
)

const tankScript = "Assets/Scripts/Tank.cs"

func TestCheckFindsAListenerWhoseMethodIsGone(t *testing.T) {
	w := exampleWorld(t)
	source := w.read(tankScript)
	lacks(t, w.run("check").stdout, "missing-method")

	w.write(tankScript, strings.Replace(source, "void Repair(", "static void Repair(", 1)) // which Unity still finds
	lacks(t, w.run("check").stdout, "missing-method")

	w.write(tankScript, strings.Replace(source, "Repair(", "Heal(", 1))
	contains(t, w.exits(1, "check").stdout, "error: RepairPad (TriggerZone)", "calls Tank.Repair", "[missing-method]")

	w.write(tankScript, strings.Replace(w.read(tankScript), ": MonoBehaviour", ": Vehicle", 1)) // which may have it
	lacks(t, w.run("check").stdout, "missing-method")
}

func TestRefsFollowsAFormerName(t *testing.T) {
	w := exampleWorld(t)
	w.write(tankScript, strings.Replace(w.read(tankScript), "int health", `[UnityEngine.Serialization.FormerlySerializedAs("health")] int hitPoints`, 1))
	contains(t, w.run("refs", "Tank.hitPoints").stdout, "Assets/Prefabs/EnemyTank.prefab", "former name, health")
}

func TestTheDiffSaysWhatAnAddedObjectStartsWith(t *testing.T) {
	w := exampleWorld(t)
	w.stdin = `[{"op": "instantiate", "prefab": "Assets/Prefabs/Tank.prefab", "name": "Boss"},
		{"op": "set", "object": "Boss", "component": "Transform", "property": "m_LocalPosition", "value": [0, 0, 14]},
		{"op": "set", "object": "Boss", "component": "Tank", "property": "health", "value": 90},
		{"op": "add_component", "object": "Ground", "component": "Turret", "value": {"turnSpeed": 3}}]`
	contains(t, w.run("edit", arena).stdout, "with m_LocalPosition {x: 0, y: 0, z: 14}, health 90\n", "Ground/Turret added with turnSpeed 3")
}

func TestAnEditTellsOfNewListenersInstancesAndFittedColliders(t *testing.T) {
	w := exampleWorld(t)
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 50, 200))))
	w.asset(heroImage, picture.String(), "")
	contains(t, w.run("show", heroImage).stdout, "TextureImporter, 50x200 pixels")
	done := w.editExits(0, arena, `[{"op": "set", "file": "Hero.png", "property": "textureType", "value": "Sprite"},
		{"op": "create", "name": "Hero", "preset": "2D/Sprite", "value": {"sprite": "Assets/Hero.png"}},
		{"op": "add_component", "object": "Hero", "component": "BoxCollider2D"},
		{"op": "create", "name": "Camp"}, {"op": "instantiate", "prefab": "`+tankPrefab+`", "parent": "Camp"},
		{"op": "duplicate", "object": "RepairPad", "name": "Pad", "parent": "Camp"},
		{"op": "add_listener", "object": "Pad", "property": "onEnter", "target": "Player", "method": "Tank.Repair", "value": 7},
		{"op": "new", "file": "Assets/Big.prefab", "prefab": "`+tankPrefab+`"}]`)
	contains(t, done.stdout, "BoxCollider2D.m_Size {x: 0.5, y: 2}", "Tank m_SourcePrefab "+tankPrefab, "Tank.Repair(7) on Player", "Big added (variant of "+tankPrefab)
}

func TestAnEditRepeatsTheValuesOfWhatItMade(t *testing.T) {
	w := uiWorld(t)
	done := w.editExits(0, menuScene, `[{"op": "new"},
		{"op": "create", "name": "Coin", "value": {"rotation": [0, 90, 0], "tag": "Player"}},
		{"op": "create", "name": "Play", "preset": "Button", "value": {"text": "Go", "size": [200, 40]}},
		{"op": "create", "name": "Lamp", "preset": "Point Light", "value": {"color": "#FF0000"}}]`)
	contains(t, done.stdout, "Coin added with m_TagString Player, m_LocalRotation Euler(0, 90, 0)\n",
		"with Play m_SizeDelta {x: 200, y: 40}, Play/Text (Legacy) m_Text Go\n", "Lamp added (Light) with m_Color #FF0000\n")
	lacks(t, done.stdout, "RenderSettings")

	done = w.editExits(0, menuScene, `[{"op": "add_component", "object": "Coin", "component": "SphereCollider", "value": {"isTrigger": true}},
		{"op": "set", "object": "Coin", "property": "radius", "value": 2},
		{"op": "add_component", "object": "Coin", "component": "ParticleSystem", "value": {"startSpeed": 3}}]`)
	contains(t, done.stdout, "Coin/SphereCollider added with m_IsTrigger 1, m_Radius 2\n", "added with InitialModule.startSpeed.scalar 3\n")
}

func TestARenameTellsOfTheNameInside(t *testing.T) {
	w := exampleWorld(t)
	contains(t, w.run("mv", "Assets/Materials/Olive.mat", "Assets/Materials/Forest.mat").stdout, "m_Name is now Forest")
	lacks(t, w.run("mv", "Assets/Materials/Crimson.mat", "Assets/Data").stdout, "m_Name")
}
