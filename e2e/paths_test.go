package e2e

import (
	"crypto/md5"
	"fmt"
	"os/exec"
	"path"
	"strings"
	"testing"

	"cc4u/internal/unity/meta"
	"cc4u/internal/unity/refs"
)

const (
	pathsFog, pathsWater = "Assets/Shaders/Fog.cginc", "Assets/Shaders/Water.shader"
	pathsIcon, pathsMenu = "Assets/Resources/Icons/Coin.png", "Assets/Scenes/Menu.unity"
	pathsLoader          = "Assets/Scripts/Loader.cs"
	pathsArena, pathsUI  = "Assets/Scripts/Arena.asmdef", "Assets/UI/UI.asmdef"
	pathsGroup           = "Assets/AddressableAssetsData/AssetGroups/Default.asset"
	pathsHeader          = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
)

func pathsGUID(name string) string { return fmt.Sprintf("%x", md5.Sum([]byte(name))) }

// pathsAdd writes an asset and its folders, each with a GUID made from its path.
func pathsAdd(w *world, name, content string) {
	guardAsset(w, name, pathsGUID(name), content)
	for dir := path.Dir(name); dir != "Assets" && !w.exists(dir+".meta"); dir = path.Dir(dir) {
		w.write(dir+".meta", "fileFormatVersion: 2\nguid: "+pathsGUID(dir)+"\nfolderAsset: yes\n")
	}
}

func pathsData(fields string) string {
	return pathsHeader + "--- !u!114 &11400000\nMonoBehaviour:\n  m_Script: {fileID: 0}\n" + fields
}

func pathsBuild(w *world, scene string) {
	guardReplace(w, metaBuildSettings, "  m_configObjects", "  - enabled: 1\n    path: "+scene+"\n    guid: "+pathsGUID(scene)+"\n  m_configObjects")
}

// pathsSetUp adds one use of each kind to the example, some of them as Windows saves files.
func pathsSetUp(w *world) {
	for name, content := range map[string]string{
		pathsFog:                        "#include \"Lib/Noise.hlsl\"\n",
		"Assets/Shaders/Lib/Noise.hlsl": "// #include \"Old.hlsl\"\n#include \"Depth.hlsl\"\n",
		"Assets/Shaders/Depth.hlsl":     "",
		"Assets/Shaders/Sand.shader":    `Shader "Arena/Sand" {}`,
		"Assets/Shaders/Glow.shader":    "/* Shader \"Old\" */ Shader \"Hidden/Glow\" {\n  Fallback \"Diffuse\" }",
		pathsWater:                      "\uFEFFShader \"Arena/Water\" {\r\n  #include \"UnityCG.cginc\"\r\n  # include \"fog.cginc\"\r\n  FallBack \"Arena/Sand\"\r\n}",
		pathsIcon:                       "png",
		"Assets/Resources/Waves/1.txt":  "1",
		"Assets/Resources/Spare.txt":    "spare",
		"Assets/StreamingAssets/a.json": "{}",
		pathsMenu:                       pathsHeader,
		"Assets/Scenes/关卡 2.unity":      pathsHeader,
		"Assets/Scenes/Shop.unity":      pathsHeader,
		"Assets/Data/Flow.asset":        pathsData("  online: \"Assets/Scenes/\\u5173\\u5361\n    2.unity\"\n  nextScene: Shop\n  label: Menu\n"),
		"Assets/Data/Grid.png":          "png",
		"Assets/Data/Table.csv":         "1",
		"Assets/UI/Hud.uxml":            "<ui:UXML>\n  <Style src=\"Hud.uss\" />\n  <!-- <Style src=\"Old.uss\" /> -->\n</ui:UXML>",
		"Assets/UI/Hud.uss":             "@import url(\"unity-theme://default\");\n.a { background-image: url('/Assets/UI/Big%20Star.png'); cursor: resource(\"Arrow\") }",
		"Assets/UI/Big Star.png":        "png",
		"Assets/UI/Resources/Arrow.png": "png",
		pathsUI:                         "\uFEFF{\r\n\"name\": \"UI\",\r\n\"references\": [\"Arena\"],\r\n\"overrideReferences\": true,\r\n\"precompiledReferences\": [\"Json.dll\"]}",
		"Assets/Plugins/Json.dll":       "MZ",
		"Assets/Sprites/Gem.png":        "png",
		"Assets/Data/All.spriteatlasv2": pathsData("  packables:\n  - {fileID: 102900000, guid: " + pathsGUID("Assets/Sprites") + ", type: 3}\n"),
		"Assets/Remote/Boss.png":        "png",
		pathsGroup:                      pathsData("  m_SerializeEntries:\n  - m_GUID: " + pathsGUID("Assets/Remote") + "\n    m_Address: Far\n"),
		"Assets/Models/Rock.fbx":        "Kaydara\x00\x14\x00\x00\x00C:\\Work\\Granite.tga\x00",
		"Assets/Models/Granite.png":     "png",
		pathsLoader: `class Loader {
	const string Table = "Assets/Data/Table.csv";
	void Start() {
		Resources.Load<Sprite>("icons/coin");
		Resources.LoadAll("Waves");
		SceneManager.LoadScene("Menu");
		Shader.Find("Hidden/Glow"); Shader.Find("Standard");
		AssetDatabase.LoadAssetAtPath<Texture2D>("Assets/Data/Grid.png");
		File.ReadAllText(Path.Combine(Application.streamingAssetsPath, "a.json"));
		Addressables.LoadAssetAsync<Sprite>("Far/Boss.png");
		// Resources.Load("Spare");
	}
}`,
	} {
		pathsAdd(w, name, content)
	}
	for _, scene := range []string{pathsMenu, "Assets/Scenes/关卡 2.unity", "Assets/Scenes/Shop.unity"} {
		pathsBuild(w, scene)
	}
}

func pathsWorld(t *testing.T) *world {
	w := exampleWorld(t)
	pathsSetUp(w)
	return w
}

func TestAUseByPathIsAUse(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ asset, user, to, remedy string }{
		{pathsFog, pathsWater + ":3", "Assets/Data/Fog.cginc", `write "../Data/Fog.cginc"`},
		{"Assets/Shaders/Depth.hlsl", "Assets/Shaders/Lib/Noise.hlsl:2", "Assets/Shaders/Z.hlsl", `write "../Z.hlsl"`},
		{"Assets/Shaders/Sand.shader", pathsWater + ":4", "", ""},
		{"Assets/Shaders/Glow.shader", pathsLoader + ":7", "", ""},
		{pathsIcon, pathsLoader + ":4", "Assets/Resources/Gold.png", `write "Gold"`},
		{"Assets/Resources/Waves/1.txt", pathsLoader + ":5", "Assets/Data/1.txt", "is in no Resources folder"},
		{pathsMenu, pathsLoader + ":6", "Assets/Scenes/Title.unity", `write "Title"`},
		{"Assets/Data/Grid.png", pathsLoader + ":8", "Assets/Grid.png", `write "Assets/Grid.png"`},
		{"Assets/Data/Table.csv", pathsLoader + ":2", "Assets/Table.csv", `write "Assets/Table.csv"`},
		{"Assets/StreamingAssets/a.json", pathsLoader + ":9", "Assets/StreamingAssets/b.json", "b.json"},
		{"Assets/Scenes/关卡 2.unity", "Assets/Data/Flow.asset:6", "Assets/Two.unity", `write "Assets/Two.unity"`},
		{"Assets/Scenes/Shop.unity", "Assets/Data/Flow.asset:8", "Assets/Scenes/Store.unity", `write "Store"`},
		{"Assets/UI/Hud.uss", "Assets/UI/Hud.uxml:2", "Assets/UI/Main.uss", `write "Main.uss"`},
		{"Assets/UI/Big Star.png", "Assets/UI/Hud.uss:2", "Assets/Star.png", `write "/Assets/Star.png"`},
		{"Assets/UI/Resources/Arrow.png", "Assets/UI/Hud.uss:2", "Assets/UI/Resources/Hand.png", `write "Hand"`},
		{pathsArena, pathsUI + ":3", "", ""},
		{"Assets/Plugins/Json.dll", pathsUI + ":5", "Assets/Plugins/Json2.dll", `write "Json2.dll"`},
		{"Assets/Sprites/Gem.png", "Assets/Data/All.spriteatlasv2:7", "Assets/Gem.png", "the atlas packs its folder"},
		{"Assets/Remote/Boss.png", pathsLoader + ":10", "Assets/Remote/King.png", "Far/Boss.png"},
		{"Assets/Remote/Boss.png", pathsGroup + ":7", "Assets/Boss.png", "its folder is Addressable"},
		{"Assets/Models/Granite.png", "Assets/Models/Rock.fbx:0", "Assets/Models/Stone.png", "Granite.tga"},
	} {
		t.Run(c.asset, func(t *testing.T) {
			w := pathsWorld(t)
			user, _, _ := strings.Cut(c.user, ":")
			contains(t, pathsPlaces(decode[refs.Result](t, w.run("refs", c.asset, "--json").stdout).References), c.user+" "+c.asset)
			contains(t, pathsPlaces(decode[refs.Result](t, w.run("refs", "--deps", user, "--json").stdout).References), c.user+" "+c.asset)
			contains(t, w.exits(1, "rm", c.asset).stderr, user, "--force")
			if c.to == "" { // the name is in the file
				w.run("mv", c.asset, path.Dir(c.asset)+"/Other"+path.Ext(c.asset))
				return
			}
			contains(t, w.exits(1, "mv", c.asset, c.to).stderr, strings.TrimSuffix(c.user, ":0")+":", c.remedy, "--force")
			equal(t, "the asset stays", w.exists(c.asset), true)
			contains(t, pathsPlaces(decode[meta.Report](t, w.run("mv", c.asset, c.to, "--force", "--json").stdout).References), c.user)
			equal(t, "the asset is moved", w.exists(c.to), true)
		})
	}
}

func pathsPlaces(references []refs.Reference) (places string) {
	for _, r := range references {
		places += fmt.Sprintf("%s:%d %s\n", r.File, r.Line, r.Asset)
	}
	return places
}

func TestMoveGoesThroughWhereEveryNameStillLeads(t *testing.T) {
	w := pathsWorld(t)
	for _, move := range [][2]string{
		{"Assets/Shaders", "Assets/Art/着色器"}, {pathsMenu, "Assets/Menu.unity"}, {"Assets/Resources", "Assets/Game/Resources"},
		{"Assets/Sprites/Gem.png", "Assets/Sprites/Red/Ruby.png"}, {"Assets/Sprites", "Assets/Art/2D"}, {"Assets/Remote", "Assets/Later"},
		{"Assets/Plugins/Json.dll", "Assets/Plugins/Net/Json.dll"}, {"Assets/Models", "Assets/Art/Models"}, {"Assets/Scripts", "Assets/Code"},
	} {
		lacks(t, w.run("mv", move[0], move[1]).stdout, "broken", "Change")
	}
	contains(t, w.run("mv", "Assets/Game/Resources/Spare.txt", "Assets/Game/Resources/Extra.txt").stdout, `no longer finds "Spare"`)
	w.run("rm", "Assets/Game/Resources/Extra.txt")
	w.run("rm", "Assets/UI/Hud.uxml")
	checkWorld{world: w}.finds("")
}

func TestMoveSeesWhatTheMovedFileItselfLoses(t *testing.T) {
	w := pathsWorld(t)
	contains(t, w.exits(1, "mv", pathsWater, "Assets/Data").stderr, `Assets/Data/Water.shader:3: #include "fog.cginc"; write "../Shaders/Fog.cginc"`)
	contains(t, w.exits(1, "mv", pathsUI, "Assets/Scripts").stderr, "several assembly definitions (Arena.asmdef, UI.asmdef)")
}

func pathsCase(name string, change guardChange, want ...string) guardCase {
	return guardCase{name, pathsSetUp, change, want}
}

// Each wants its rule first.
var pathsBreaking = []guardCase{
	pathsCase("delete an include", guardDeletes(pathsFog), "missing-include", pathsWater+":3"),
	pathsCase("move an include", guardMoves("Assets/Shaders/Lib/Noise.hlsl", "Assets/Shaders/Noise.hlsl"), "missing-include", `write "Noise.hlsl"`),
	pathsCase("misspell an include", guardEdits(pathsWater, "fog.cginc", "Fgo.cginc"), "missing-include", "Fgo.cginc"),
	pathsCase("rename a Resources asset", guardMoves(pathsIcon, "Assets/Resources/Icons/Gold.png"), "missing-asset", pathsLoader+":4"),
	pathsCase("load with an extension", guardEdits(pathsLoader, "icons/coin", "Icons/Coin.png"), "missing-asset", `write "Icons/Coin"`),
	pathsCase("load another type", guardEdits(pathsLoader, "Load<Sprite>", "Load<AudioClip>"), "missing-asset", "such a"),
	pathsCase("rename a scene", guardMoves(pathsMenu, "Assets/Scenes/Title.unity"), "missing-asset", pathsLoader+":6"),
	pathsCase("save the path of no scene", guardEdits("Assets/Data/Flow.asset", "2.unity", "3.unity"), "missing-asset", "Flow.asset:6"),
	pathsCase("disable a scene that is loaded", guardEdits(metaBuildSettings, "1\n    path: "+pathsMenu, "0\n    path: "+pathsMenu), "unbuilt-scene", pathsLoader+":6"),
	pathsCase("rename a shader", guardEdits("Assets/Shaders/Glow.shader", "Hidden/Glow", "Hidden/Shine"), "missing-asset", pathsLoader+":7"),
	pathsCase("delete a style sheet", guardDeletes("Assets/UI/Hud.uss"), "missing-asset", "Hud.uxml:2"),
	pathsCase("list another scene's GUID", guardEdits(metaBuildSettings, pathsGUID(pathsMenu), pathsGUID("Assets/Scenes/Shop.unity")), "build-scene-mismatch", "with the GUID of Assets/Scenes/Shop.unity"),
	pathsCase("list a made-up GUID", guardEdits(metaBuildSettings, pathsGUID(pathsMenu), pathsGUID("none")), "build-scene-mismatch", pathsGUID(pathsMenu)),
	pathsCase("list a wrong path", guardEdits(metaBuildSettings, pathsMenu, "Assets/Menu.unity"), "build-scene-mismatch", "is now "+pathsMenu),
	pathsCase("leave a final comma", guardEdits(pathsArena, `"noEngineReferences": false`, `"noEngineReferences": false,`), "broken-assembly", pathsArena+":14", "no JSON"),
	pathsCase("empty a definition", guardWrites("Assets/Data/New.asmdef", " "), "broken-assembly", "no JSON"),
	pathsCase("drop the name", guardEdits(pathsUI, `"name"`, `"Name"`), "broken-assembly", `no "name"`),
	pathsCase("reuse a name", guardEdits(pathsUI, `"UI"`, `"arena"`), "broken-assembly", pathsArena+" has the name"),
	pathsCase("take a reserved name", guardEdits(pathsUI, `"UI"`, `"Assembly-CSharp"`), "broken-assembly", "reserved"),
	pathsCase("add a second definition", guardWrites("Assets/UI/More.asmref", `{"reference": "Arena"}`), "broken-assembly", "More.asmref, UI.asmdef"),
	pathsCase("close a cycle", guardEdits(pathsArena, `"references": []`, `"references": ["GUID:`+pathsGUID(pathsUI)+`"]`), "broken-assembly", "Arena -> UI -> Arena"),
	pathsCase("refer twice", guardEdits(pathsUI, `["Arena"]`, `["Arena", "Arena"]`), "broken-assembly", "twice"),
	pathsCase("include and exclude", guardEdits(pathsUI, `"UI",`, `"UI", "includePlatforms": ["iOS"], "excludePlatforms": ["WebGL"],`), "broken-assembly", "both"),
	pathsCase("misname a platform", guardEdits(pathsUI, `"UI",`, `"UI", "includePlatforms": ["Windows"],`), "broken-assembly", "WindowsStandalone64"),
	pathsCase("join constraints", guardEdits(pathsUI, `"UI",`, `"UI", "defineConstraints": ["A && B"],`), "broken-assembly", "A && B"),
	pathsCase("add to no assembly", guardWrites("Assets/Data/X.asmref", `{"reference": "Arenna"}`), "missing-assembly", "Arenna"),
}

// Healthy projects have such texts too, so only a change tells.
var pathsBreakingIfNew = []guardCase{
	pathsCase("rename an assembly", guardEdits(pathsArena, `"name": "Arena"`, `"name": "Battle"`), "missing-assembly", pathsUI+":3"),
	pathsCase("move a scene whose path is saved", guardMoves("Assets/Scenes", "Assets/Levels"), "missing-asset", "Flow.asset:6"),
	pathsCase("delete a library", guardDeletes("Assets/Plugins/Json.dll"), "missing-assembly", pathsUI+":5"),
	pathsCase("delete a fallback", guardDeletes("Assets/Shaders/Sand.shader"), "missing-asset", pathsWater+":4"),
	pathsCase("change an address", guardEdits(pathsGroup, "Far", "Near"), "missing-asset", pathsLoader+":10"),
	pathsCase("move an Editor's asset", guardMoves("Assets/Data/Grid.png", "Assets/Grid.png"), "missing-asset", `write "Assets/Grid.png"`),
	pathsCase("move what a constant names", guardMoves("Assets/Data/Table.csv", "Assets/Table.csv"), "missing-asset", pathsLoader+":2", "is now Assets/Table.csv"),
	pathsCase("delete a streamed file", guardDeletes("Assets/StreamingAssets/a.json"), "missing-asset", pathsLoader+":9"),
	pathsCase("delete a style's resource", guardDeletes("Assets/UI/Resources/Arrow.png"), "missing-asset", "Hud.uss:2"),
	pathsCase("delete a model's texture", guardDeletes("Assets/Models/Granite.png"), "missing-asset", "Rock.fbx"),
	pathsCase("rename a scene that a field names", guardMoves("Assets/Scenes/Shop.unity", "Assets/Scenes/Store.unity"), "missing-asset", "Flow.asset:8", `write "Store"`),
}

var pathsHarmless = []guardCase{
	pathsCase("move shaders with their includes", guardMoves("Assets/Shaders", "Assets/Effects")),
	pathsCase("rename a shader's file", guardMoves("Assets/Shaders/Glow.shader", "Assets/Data/Shine.shader")),
	pathsCase("move to another Resources folder", guardMoves("Assets/Resources/Icons", "Assets/UI/Resources/Icons")),
	pathsCase("rename what LoadAll loads", guardMoves("Assets/Resources/Waves/1.txt", "Assets/Resources/Waves/2.txt")),
	pathsCase("delete what only a comment loads", guardDeletes("Assets/Resources/Spare.txt")),
	pathsCase("delete a sprite of an atlas's folder", guardDeletes("Assets/Sprites/Gem.png")),
	pathsCase("rename a definition's file", guardMoves(pathsArena, "Assets/Scripts/Game.asmdef")),
	pathsCase("include the Editor's file", guardEdits(pathsWater, "UnityCG.cginc", "AutoLight.cginc")),
	pathsCase("include from the project", guardEdits(pathsWater, "fog.cginc", `Assets\Shaders\Fog.cginc`)),
	pathsCase("comment an include out", guardEdits(pathsFog, "#include", "/*\n#include \"Gone.hlsl\" */\n#include")),
	pathsCase("find a pipeline's shader", guardEdits(pathsLoader, "Standard", "Universal Render Pipeline/Lit")),
	pathsCase("fall back on a legacy shader", guardEdits(pathsWater, "Arena/Sand", "Transparent/VertexLit")),
	pathsCase("load a scene by its path", guardEdits(pathsLoader, `"Menu"`, `"Assets/Scenes/Menu.unity"`)),
	pathsCase("load a scene by part of its path", guardEdits(pathsLoader, `"Menu"`, `"scenes/menu"`)),
	pathsCase("load by a name that is built", guardEdits(pathsLoader, `"icons/coin"`, `$"Icons/{name}"`)),
	{"use a package's include", func(w *world) {
		pathsSetUp(w)
		guardFreshClone(w)
	}, guardEdits(pathsWater, "UnityCG.cginc", "Packages/com.unity.ugui/UI.hlsl"), nil},
	pathsCase("name a file to write", guardEdits(pathsLoader, "Data/Table.csv", "Out/Report.csv")),
	pathsCase("name a menu item", guardEdits(pathsLoader, "void Start", `[MenuItem("Assets/Create/Wave")] void Start`)),
	pathsCase("use the Editor's icon", guardEdits("Assets/UI/Hud.uss", "Arrow", "console.infoicon")),
	pathsCase("give a stale path with a GUID", guardEdits("Assets/UI/Hud.uxml", "Hud.uss", "project://database/Assets/Old.uss?fileID=1&amp;guid="+pathsGUID("Assets/UI/Hud.uss")+"&amp;type=3#Old")),
	pathsCase("refer to the engine's assembly", guardEdits(pathsUI, `["Arena"]`, `["Arena", "UnityEngine.TestRunner", ""]`)),
	pathsCase("keep to some platforms", guardEdits(pathsUI, `"UI",`, `"UI", "includePlatforms": ["Editor", "Switch"], "excludePlatforms": [],`)),
	pathsCase("add constraints", guardEdits(pathsUI, `"UI",`, `"UI", "defineConstraints": ["!A || B_2"],`)),
	pathsCase("add a folder to an assembly", guardWrites("Assets/Data/X.asmref", `{"reference": "Arena"}`)),
	pathsCase("list a scene with no GUID", guardEdits(metaBuildSettings, pathsGUID(pathsMenu), strings.Repeat("0", 32))),
	pathsCase("disable a scene that nothing loads", guardEdits(metaBuildSettings, "1\n    path: "+guardScene, "0\n    path: "+guardScene)),
	{"use a package that is not on disk", func(w *world) {
		pathsSetUp(w)
		w.write("Packages/manifest.json", `{"dependencies": {"com.cysharp.unitask": "2.0.0"}}`)
	}, guardEdits(pathsUI, `["Arena"]`, `["Arena", "UniTask"]`), nil},
}

func TestGuardCatchesWhatBreaksAPath(t *testing.T) {
	guardEachWay(t, append(pathsBreaking, pathsBreakingIfNew...), func(t *testing.T, c guardCase, last string, _ result, _ bool) {
		contains(t, last, c.want...)
	})
}

func TestGuardIsSilentWhereEveryPathStillLeads(t *testing.T) {
	guardEachWay(t, pathsHarmless, func(t *testing.T, _ guardCase, last string, out result, _ bool) {
		lacks(t, last, "Error: ", guardBroke)
		lacks(t, out.stderr, "broken", "guard")
	})
}

// pathsCheck makes each change with a shell, and gives verify the output of check and of check --since.
func pathsCheck(t *testing.T, cases []guardCase, verify func(t *testing.T, c guardCase, plain, since string)) {
	t.Parallel()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			w := exampleWorld(t)
			c.setUp(w)
			checkWorld{world: w}.commit()
			_, command := c.change(w)
			if fields := strings.Fields(command); fields[0] == "mv" {
				command += fmt.Sprintf(" && mv %s.meta %s.meta", fields[1], fields[2])
			}
			shell := exec.CommandContext(t.Context(), "sh", "-c", command)
			shell.Dir = w.dir
			must(t, shell.Run())
			plain, _ := w.command("check").Output() // the status follows from the findings
			since, _ := w.command("check", "--since", "HEAD").Output()
			verify(t, c, string(plain), string(since))
		})
	}
}

func TestCheckCatchesWhatBreaksAPath(t *testing.T) {
	pathsCheck(t, pathsBreaking, func(t *testing.T, c guardCase, plain, since string) {
		contains(t, plain, c.want...)
		contains(t, since, c.want...)
	})
}

func TestCheckSinceCatchesWhatOnlyAChangeTells(t *testing.T) {
	pathsCheck(t, pathsBreakingIfNew, func(t *testing.T, c guardCase, plain, since string) {
		lacks(t, plain, c.want[0])
		contains(t, since, c.want...)
	})
}

func TestCheckIsSilentWhereEveryPathStillLeads(t *testing.T) {
	pathsCheck(t, pathsHarmless, func(t *testing.T, _ guardCase, plain, since string) {
		lacks(t, plain+since, "missing-asset", "missing-include", "assembly", "-scene")
		equal(t, "check ran", plain != "" && since != "", true)
	})
}

func TestCheckFailsOnlyForWhatIsCertain(t *testing.T) {
	w := checkWorld{world: pathsWorld(t)}
	w.finds("")
	w.run("rm", "--force", "Assets/Shaders/Depth.hlsl")
	w.finds("warning missing-include")
	w.replace(pathsWater, "fog", "mist")
	w.replace(pathsUI, "}", "")
	w.finds("error broken-assembly, error missing-include, warning missing-include")
	w.finds("error missing-include", pathsWater)
}

func TestCheckLeavesALoadThatTheCodeTests(t *testing.T) {
	w := checkWorld{world: pathsWorld(t)}
	w.replace(pathsLoader, `Resources.LoadAll("Waves");`, `var mod = Resources.Load("Mod"); if (mod != null) Use(mod);`)
	w.finds("")
	w.replace(pathsLoader, "!=", "==")
	w.finds("warning missing-asset")
}

func TestRefsFindsASceneThatAListenerLoads(t *testing.T) {
	w := pathsWorld(t)
	guardReplace(w, guardScene, "m_StringArgument: ", "m_StringArgument: Shop")
	lacks(t, w.run("refs", "Shop.unity").stdout, guardScene)
	guardReplace(w, guardScene, "m_MethodName: Repair", "m_MethodName: OpenScene")
	contains(t, w.run("refs", "Shop.unity").stdout, guardScene, "(TriggerZone)", "m_StringArgument = Shop")
}
