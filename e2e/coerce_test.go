package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"cc4u/internal/llm/llmtest"
)

func TestACallWhoseMeaningIsPlainRuns(t *testing.T) {
	for name, c := range map[string]struct{ tool, input, want string }{
		"number as a string":  {"read", `{"path": "dir/a.txt", "limit": "1"}`, "offset"},
		"float for integer":   {"read", `{"path": "dir/a.txt", "offset": 3.0}`, "Three"},
		"blanks":              {"read", `{"path": "dir/a.txt", "limit": "", "offset": null}`, "Three"},
		"backslashes":         {"read", `{"path": "dir\\a.txt"}`, "Three"},
		"Claude Code's Read":  {"Read", `{"file_path": "dir/a.txt"}`, "Three"},
		"both names":          {"read", `{"file_path": "dir/a.txt", "path": "dir/a.txt"}`, "Three"},
		"camel case":          {"functions.read", `{"filePath": "dir/a.txt"}`, "Three"},
		"an envelope":         {"read", `{"arguments": "{\"path\": \"dir/a.txt\"}"}`, "Three"},
		"Claude Code's Bash":  {"Bash", `{"command": "echo 'a\\b'", "description": "Say it", "timeout": "5"}`, `a\b`},
		"Claude Code's Grep":  {"Grep", `{"pattern": "t\\w+E", "-i": "True", "-n": true, "output_mode": "content"}`, "Three"},
		"number for a string": {"grep", `{"pattern": 2}`, "2 x"},
		"Claude Code's todos": {"TodoWrite", `{"todos": {"content": "Plan it", "status": "In Progress", "id": 1}}`, "[>] Plan it"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, with(call(c.tool, c.input)), done)
			w.write("dir/a.txt", "one x\n2 x\nThree\n")
			result := w.work()[0]
			lacks(t, result, "Error")
			contains(t, result, c.want)
		})
	}
}

func TestCoercionLeavesTextAsItIs(t *testing.T) {
	w := newWorld(t, with(
		call("Write", input{"file_path": `new\a.json`, "content": `{"a": "\\ <x> 5"} x`}),
		call("Edit", input{"file_path": "new/a.json", "old_string": "x", "new_string": `"true"`, "replace_all": "true"}),
		call("edit", input{"path": "new/a.json", "old": 5, "new": ""}),
	), done)
	w.work()
	equal(t, "file", w.read("new/a.json"), `{"a": "\\ <"true"> "} "true"`)
}

func TestOperationsInAnyPlainFormRun(t *testing.T) {
	const op = `"op": "set", "object": "Tank", "component": "Rigidbody", "property": "m_Mass", "value": 77`
	for name, rest := range map[string]string{
		"one object":        `"ops": {` + op + `}`,
		"a JSON string":     fmt.Sprintf(`"ops": %q`, `[{`+op+`}]`),
		"strings in a list": fmt.Sprintf(`"operations": [%q]`, `{`+op+`}`),
		"beside the path":   op,
		"loose fields":      `"ops": [{` + op + `, "override": "false", "parent": null, "index": "", "description": "heavier"}]`,
	} {
		t.Run(name, func(t *testing.T) {
			w := exampleWorld(t, with(call("unity_edit", `{"path": "Assets\\Prefabs\\Tank.prefab", `+rest+`}`)), done)
			w.work()
			contains(t, w.read("Assets/Prefabs/Tank.prefab"), "m_Mass: 77\n")
		})
	}
}

func TestADoubtfulCallDoesNotRun(t *testing.T) {
	w := newWorld(t, with(
		call("write", input{"path": "a", "file_path": "b", "content": "x"}),
		call("read", input{"path": "a", "limit": 2.5}),
		call("edit", input{"path": "a", "old": "x", "new": "y", "all": "perhaps"}),
		call("reed", input{"path": "a"}),
	), done)
	for i, result := range w.work() {
		contains(t, result, "Error: ", []string{`no parameter "file_path"`, `"limit" must be an integer, not 2.5`, `"all" must be true or false`, "use one of read, "}[i])
	}
	equal(t, "written", w.exists("a") || w.exists("b"), false)
}

func TestPermissionsJudgeTheCoercedCall(t *testing.T) {
	w := newWorld(t, with(
		call("Read", input{"file_path": `private\key.txt`}),
		call("shell", input{"arguments": input{"cmd": "touch made"}}),
	), done)
	w.write("private/key.txt", "hunter2")
	for _, result := range w.work("--deny", "read(private/**)", "--deny", "bash(touch *)") {
		contains(t, result, "Error: denied")
	}
	equal(t, "made", w.exists("made"), false)
}

type toolSchema struct {
	Type       string
	Enum       []string
	Required   []string
	Properties map[string]toolSchema
	Items      *toolSchema
	AnyOf      []toolSchema
}

// Each parameter of each tool, and each field of a list's items, gets a value of no type that it could take.
func TestNoErrorShowsAGoType(t *testing.T) {
	w := exampleWorld(t, done)
	w.work()
	wrong := json.RawMessage(`[[true]]`)
	var calls []llmtest.Part
	for _, tool := range w.model.Last().Tools {
		schema := decode[toolSchema](t, string(tool.Schema))
		add := func(name string, value any) {
			in := input{}
			for _, required := range schema.Required {
				in[required] = map[string]any{"string": "x", "array": []any{}}[schema.Properties[required].Type]
			}
			in[name] = value
			calls = append(calls, call(tool.Name, in))
		}
		for name, property := range schema.Properties {
			add(name, wrong)
			if property.Items != nil {
				for field, s := range property.Items.Properties {
					if s.Type != "" && s.Items == nil { // the other fields are judged by their operations
						add(name, []input{{field: wrong}})
					}
				}
			}
		}
	}
	w.script(with(calls...), done)
	for _, result := range w.work() {
		if !strings.Contains(result, " must be ") && !strings.Contains(result, "'s id") {
			t.Errorf("the fault is not named: %s", result)
		}
		lacks(t, result, "Go ", "unmarshal", "json:")
	}
	const badCondition = `[{"op": "new"}, {"op": "add_state", "name": "A"}, {"op": "add_transition", "from": "A", "to": "Exit", "conditions": [[true]]}]`
	contains(t, w.editExits(1, "Assets/A.controller", badCondition).stderr, "a condition is a text")

	for ops, want := range map[string]string{`[5]`: "must be an object", `[{"op": "create", "index": "first"}]`: `"index" must be an integer`, `[{"op": []}]`: `"op" must be a string`} {
		w.stdin = ops
		stderr := w.exits(1, "edit", "Assets/Prefabs/Tank.prefab").stderr
		contains(t, stderr, want)
		lacks(t, stderr, "Go ", "unmarshal")
	}
}

func TestSchemasSuitTheStrictestProviders(t *testing.T) {
	w := exampleWorld(t, with(call("unity_edit", input{"path": "Assets/Prefabs/Tank.prefab", "ops": []input{{"op": "dance"}}})), done)
	refusal := w.work()[0]
	var check func(at string, s toolSchema)
	check = func(at string, s toolSchema) {
		if (s.Type == "") == (s.AnyOf == nil) || s.Type == "object" && len(s.Properties) == 0 || s.Type == "array" && s.Items == nil {
			t.Errorf("%s is loosely typed: %+v", at, s)
		}
		for name, property := range s.Properties {
			check(at+"."+name, property)
		}
		for _, branch := range s.AnyOf {
			check(at, branch)
		}
		if s.Items != nil {
			check(at+"[]", *s.Items)
		}
	}
	for _, tool := range w.model.Last().Tools {
		schema := decode[toolSchema](t, string(tool.Schema))
		check(tool.Name, schema)
		if tool.Name == "unity_edit" {
			_, offered, _ := strings.Cut(refusal, "use one of ")
			for op := range strings.SplitSeq(offered, ", ") {
				if !regexp.MustCompile(`(?m)(^|, )` + op + `[,: ]`).MatchString(tool.Description) {
					t.Errorf("the description does not name the operation %q", op)
				}
			}
		}
	}
}

func TestAResumeTellsOfAJobHoweverItWasAskedFor(t *testing.T) {
	w := newWorld(t)
	w.model.SetScript(func(r *request) reply {
		if len(r.Results()) > 0 {
			return done
		}
		return with(call("Bash", input{"command": "true", "run_in_background": "true"}))
	})
	w.work()
	w.work("-c")
	contains(t, w.model.Last().Text(), "No background job from before")
}
