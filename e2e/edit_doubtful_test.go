package e2e

import "testing"

func TestADoubtfulValueIsRefusedOrWarnedOf(t *testing.T) {
	w := exampleWorld(t)
	w.asset("Assets/Odd.cs", `using System.Collections; using System.Collections.Generic; using UnityEngine; using UnityEngine.Events;
[System.Serializable] public class Row { public int count; public List<int> cells; }
public class Odd : MonoBehaviour {
	public List<Row> rows; public Quaternion turn; public Color tint; public AnimationCurve curve; public UnityEvent fired;
	public IEnumerator Later() { yield break; } public void Any<T>() {} public int Count() => 1; public void Go() {}
}`, "")
	w.editExits(0, tankPrefab, `{"op":"add_component","component":"Odd","value":{"rows":[{"cells":[1,2]}],"turn":[0,0,0,1]}}`)
	listener := func(method, value string) string {
		return `{"op":"add_listener","component":"Odd","property":"fired","target":"Tank","method":"` + method + `"` + value + `}`
	}

	for op, warning := range map[string]string{
		setOp("Odd", "turn", "[0,90,0,1]"):                 "has the length 90",
		setOp("Odd", "turn.x", "45"):                       "has the length",
		setOp("Odd", "tint", "[255,128,0,255]"):            "from 0 to 1",
		listener("Behaviour.set_enabled", `,"value":true`): `the first, Tank, was taken; for another, give a target such as "Tank (Odd)"`,
	} {
		contains(t, w.editExits(0, tankPrefab, op).stderr, warning)
	}
	quiet := batch(setOp("Odd", "tint", "[2,1,0,1]"), setOp("", "m_StaticEditorFlags", "2147483647"), listener("Odd.Go", ""))
	equal(t, "warnings", w.editExits(0, tankPrefab, quiet).stderr, "")

	for _, method := range []string{"Odd.Later", "Odd.Any", "Odd.Count"} {
		contains(t, w.editExits(1, tankPrefab, listener(method, "")).stderr, "and no result")
	}
	contains(t, w.editExits(1, tankPrefab, setOp("Odd", "curve", `[{"time":1,"value":1},{"time":0,"value":0}]`)).stderr, "order of their time")
}
