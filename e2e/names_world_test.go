package e2e

import (
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"
)

const (
	heliPrefab     = "Assets/Heli.prefab"
	heliTail       = "Assets/Tail.prefab"
	heliVariant    = "Assets/Gunship.prefab"
	heliWindmill   = "Assets/Windmill.prefab"
	heliButton     = "Assets/Launch.prefab"
	heliController = "Assets/Heli.controller"
	heliSpin       = "Assets/Spin.anim"
	heliFast       = "Assets/Fast.anim"
	heliMask       = "Assets/Top.mask"
	heliScript     = "Assets/Pilot.cs"
)

const heliPilot = `using UnityEngine;
public class Pilot : MonoBehaviour {
    const string Boss = "Boss";
    static readonly int Lift = Animator.StringToHash("Lift");
    public Transform seat;
    Animator brain;
    Material paint;
    void Start() {
        brain.SetBool("Grabbed", true);
        brain.Play("Hover");
        paint.SetFloat("_Gloss", 1);
        transform.Find("Body/Door");
        GameObject.Find("Helipad");
        if (CompareTag("Enemy")) {}
        if (gameObject.tag == Boss) {}
        LayerMask.GetMask("Default", "Sky");
        GetComponent<Renderer>().sortingLayerName = "Clouds";
    }
}
`

// heliWorld binds everything by name. The Heli's Animator spins Body/Rotor and the Fin of a nested prefab, and masks Body/Skid.
// Its variant overrides a clip with one that moves the Winch, the Windmill has a legacy Animation, and a Button sends triggers.
func heliWorld(t testing.TB) *world {
	w := exampleWorld(t)
	addHeli(w)
	return w
}

// heliFiles spares each test the building.
var heliFiles struct {
	sync.Mutex
	texts map[string]string
}

func addHeli(w *world) {
	heliFiles.Lock()
	defer heliFiles.Unlock()
	if heliFiles.texts == nil {
		buildHeli(w)
		texts := map[string]string{}
		must(w.t, fs.WalkDir(os.DirFS(w.path(".")), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				texts[path] = w.read(path)
			}
			return err
		}))
		heliFiles.texts = texts
	}
	for path, text := range heliFiles.texts {
		w.write(path, text)
	}
}

func buildHeli(w *world) {
	w.write("Packages/manifest.json", `{"dependencies": {"com.unity.ugui": "2.0.0"}}`)
	guardAsset(w, heliScript, strings.Repeat("a1", 16), heliPilot)
	guardAsset(w, heliMask, strings.Repeat("a2", 16), checkHeader+
		"--- !u!319 &31900000\nAvatarMask:\n  m_Name: Top\n  m_Elements:\n  - m_Path: \n    m_Weight: 1\n  - m_Path: Body/Skid\n    m_Weight: 1\n")
	w.editExits(0, "", `[
		{"op": "add_tag", "name": "Enemy"}, {"op": "add_tag", "name": "Boss"}, {"op": "add_tag", "name": "Spare"},
		{"op": "add_layer", "name": "Sky", "index": 9}, {"op": "add_layer", "name": "Air", "index": 10}, {"op": "add_layer", "name": "Idle", "index": 11},
		{"op": "add_sorting_layer", "name": "Clouds"}, {"op": "add_sorting_layer", "name": "Smoke"}]`)
	w.editExits(0, heliController, `[
		{"op": "new", "file": "`+heliSpin+`"},
		{"op": "set_curve", "file": "`+heliSpin+`", "object": "Body/Rotor", "property": "scale", "value": [[0, 1], [1, 2]]},
		{"op": "set_curve", "file": "`+heliSpin+`", "object": "Tail/Fin", "property": "active", "value": [[0, true]]},
		{"op": "new", "file": "`+heliFast+`"},
		{"op": "set_curve", "file": "`+heliFast+`", "object": "Body/Winch", "property": "active", "value": [[0, true]]},
		{"op": "new", "file": "Assets/Turn.anim", "value": {"legacy": true}},
		{"op": "set_curve", "file": "Assets/Turn.anim", "object": "风车 叶片", "property": "active", "value": [[0, true]]},
		{"op": "new"},
		{"op": "add_parameter", "name": "Grabbed", "type": "bool"}, {"op": "add_parameter", "name": "Lift", "type": "float"},
		{"op": "add_parameter", "name": "Rate", "type": "float"}, {"op": "add_parameter", "name": "Unused", "type": "int"},
		{"op": "add_state", "name": "Hover", "motion": "`+heliSpin+`"}, {"op": "add_state", "name": "Held", "value": {"m_SpeedParameter": "Rate"}},
		{"op": "add_transition", "from": "Hover", "to": "Held", "conditions": ["Grabbed"]},
		{"op": "new", "file": "Assets/Launch.controller"},
		{"op": "add_parameter", "file": "Assets/Launch.controller", "name": "Pressed", "type": "trigger"},
		{"op": "add_parameter", "file": "Assets/Launch.controller", "name": "Lift", "type": "float"}]`)
	guardReplace(w, heliController, "m_Mask: {fileID: 0}", "m_Mask: {fileID: 31900000, guid: "+strings.Repeat("a2", 16)+", type: 2}")
	ref := func(id, path string) string {
		_, guid, _ := strings.Cut(w.read(path+".meta"), "guid: ")
		return "{fileID: " + id + ", guid: " + guid[:32] + ", type: 2}"
	}
	guardAsset(w, "Assets/Gunship.overrideController", strings.Repeat("a3", 16), checkHeader+
		"--- !u!221 &22100000\nAnimatorOverrideController:\n  m_Name: Gunship\n  m_Controller: "+ref("9100000", heliController)+
		"\n  m_Clips:\n  - m_OriginalClip: "+ref("7400000", heliSpin)+"\n    m_OverrideClip: "+ref("7400000", heliFast)+"\n")
	w.editExits(0, heliPrefab, `[
		{"op": "new", "file": "`+heliTail+`"}, {"op": "create", "file": "`+heliTail+`", "name": "Fin", "parent": "Tail"},
		{"op": "new"}, {"op": "create", "name": "Body", "parent": "Heli"},
		{"op": "create", "name": "Rotor", "parent": "Body", "value": {"tag": "Enemy", "layer": "Air"}}, {"op": "create", "name": "Skid", "parent": "Body"},
		{"op": "create", "name": "Door", "parent": "Body"}, {"op": "create", "name": "Winch", "parent": "Body"}, {"op": "create", "name": "Decal", "parent": "Body"},
		{"op": "add_component", "object": "Decal", "component": "SpriteRenderer", "value": {"sortingLayer": "Smoke"}},
		{"op": "instantiate", "prefab": "`+heliTail+`", "parent": "Heli"},
		{"op": "add_component", "object": "Heli", "component": "Animator", "value": {"m_Controller": "`+heliController+`"}},
		{"op": "add_component", "object": "Heli", "component": "Pilot", "value": {"seat": "Heli/Body/Rotor"}},
		{"op": "new", "file": "`+heliVariant+`", "prefab": "`+heliPrefab+`"},
		{"op": "set", "file": "`+heliVariant+`", "object": "Gunship", "component": "Animator", "property": "m_Controller", "value": "Assets/Gunship.overrideController"},
		{"op": "set", "file": "`+heliVariant+`", "object": "Gunship", "property": "tag", "value": "Enemy"},
		{"op": "instantiate", "file": "`+arenaPath+`", "prefab": "`+heliPrefab+`"}, {"op": "create", "file": "`+arenaPath+`", "name": "Helipad"},
		{"op": "new", "file": "`+heliWindmill+`"}, {"op": "create", "file": "`+heliWindmill+`", "name": "风车 叶片", "parent": "Windmill"},
		{"op": "add_component", "file": "`+heliWindmill+`", "object": "Windmill", "component": "Animation", "value": {"m_Animation": "Assets/Turn.anim"}},
		{"op": "new", "file": "`+heliButton+`"},
		{"op": "add_component", "file": "`+heliButton+`", "object": "Launch", "component": "Animator", "value": {"m_Controller": "Assets/Launch.controller"}},
		{"op": "add_component", "file": "`+heliButton+`", "object": "Launch", "component": "Button", "value": {"m_Transition": 3, "m_AnimationTriggers":
			{"m_NormalTrigger": "", "m_HighlightedTrigger": "", "m_PressedTrigger": "Pressed", "m_SelectedTrigger": "", "m_DisabledTrigger": ""}}}]`)
}
