package e2e

import (
	"strings"
	"testing"
)

func TestEditTakesLooselySpeltNames(t *testing.T) {
	w := exampleWorld(t)
	w.write("Assets/Scripts/Tank.cs", strings.Replace(w.read("Assets/Scripts/Tank.cs"), "public void Repair",
		"public int maxHealth;\n public void Repair", 1))
	for _, c := range []struct{ file, ops, want string }{
		{tankPrefab, `{"op":"set","component":"rigidbody","property":"mass","value":7}`, "Tank/Rigidbody m_Mass"},
		{tankPrefab, `{"op":"set","property":"Mass","value":7}`, "Tank/Rigidbody m_Mass"},
		{tankPrefab, `{"op":"set","property":"m_Mass","value":7}`, "Tank/Rigidbody m_Mass"},
		{tankPrefab, `{"op":"set","property":"Is Kinematic","value":true}`, "m_IsKinematic 0 -> 1"},
		{tankPrefab, `{"op":"set","component":"Box Collider","property":"size.X","value":7}`, "m_Size.x 1 -> 7"},
		{tankPrefab, `{"op":"set","property":"size","value":{"X":7}}`, "m_Size.x 1 -> 7"},
		{tankPrefab, `{"op":"set","property":"Max Health","value":7}`, "maxHealth"},
		{tankPrefab, `{"op":"set","property":"name","value":"T"}`, "renamed"},
		{arena, `{"op":"set","object":"Player","property":"localPosition.y","value":7}`, "m_LocalPosition.y"},
		{arena, `{"op":"revert","object":"Player","property":"Speed"}`, "speed 8 -> 5"},
		{arena, `{"op":"add_component","object":"Wave2","component":"sphere collider","value":{"radius":7,"isTrigger":true}}`, "SphereCollider"},
		{lightTank, `{"op":"set","property":"Gears[0]","value":{"Speed Factor":7}}`, "speedFactor 0.5 -> 7"},
		{"Assets/Materials/Olive.mat", `{"op":"set","property":"color.r","value":1}`, "_Color"},
	} {
		got := w.editExits(0, c.file, c.ops, "--dry-run").stdout
		contains(t, got, c.want)
	}
	w.editExits(0, tankPrefab, `{"op":"add_component","component":"SphereCollider","value":{"radius":7,"Is Trigger":true}}`)
	contains(t, w.run("show", tankPrefab, "Tank", "--component", "SphereCollider").stdout, "m_Radius: 7\n", "m_IsTrigger: 1\n")
	lacks(t, w.read(tankPrefab), "radius", "Is Trigger")
}

func TestEditRefusesANameThatFitsSeveral(t *testing.T) {
	w := exampleWorld(t)
	w.write("Assets/Scripts/Tank.cs", strings.Replace(w.read("Assets/Scripts/Tank.cs"), "public void Repair",
		"public float m_Speed, mass; public int layer;\n public void Repair", 1))
	before := w.read(tankPrefab)
	for ops, want := range map[string][]string{
		`{"op":"set","component":"Tank","property":"Speed","value":7}`:          {`"speed"`, `"m_Speed"`},
		`{"op":"set","property":"mass","value":7}`:                              {`"component": "Rigidbody", "property": "m_Mass"`, `"component": "Tank", "property": "mass"`},
		`{"op":"set","property":"layer","value":7}`:                             {`use "property": "m_Layer" or "component": "Tank"`},
		`{"op":"set","property":"enabled","value":false}`:                       {`"BoxCollider"`, `"MeshRenderer"`},
		`{"op":"set","component":"Tank","property":"name","value":"T"}`:         {`use "property": "m_Name"`},
		`{"op":"set","component":"Transform","property":"father","value":null}`: {"no property"},
	} {
		contains(t, w.editExits(1, tankPrefab, ops).stderr, want...)
	}
	equal(t, "the prefab", w.read(tankPrefab), before)
	contains(t, w.editExits(0, tankPrefab, `{"op":"set","component":"Tank","property":"speed","value":7}`).stdout, "Tank/Tank speed 5 -> 7")
}

func TestShowTakesLooselySpeltNames(t *testing.T) {
	w := exampleWorld(t)
	for args, want := range map[string]string{
		arena + "|Player|--property|mass":                               "m_Mass: ",
		arena + "|Player|--component|box collider|--property|Size.X":    "m_Size.x: 1\n",
		arena + "|--component|Tank|--property|Speed":                    "speed*: 8\n",
		tankPrefab + "|--property|Is Kinematic":                         "m_IsKinematic: 0\n",
		tankPrefab + "|--component|rigidbody":                           "m_Mass: ",
		tankPrefab + "|--component|rigidbody|--property|mass|--json":    `"m_Mass": "`,
		lightTank + "|--component|Tank Stats|--property|Gears[0].Label": "label: Slow\n",
		"Assets/Materials/Olive.mat|--property|color":                   "_Color: {r: ",
	} {
		got := w.run(append([]string{"show"}, strings.Split(args, "|")...)...).stdout
		contains(t, got, want)
	}
}
