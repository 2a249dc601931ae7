package e2e

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
)

func TestNewNamesMustSuitEverySystem(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the project starts with names that other systems can't hold")
	}
	const windows = "Error: Windows can't hold"
	move := func(from, to string) llmtest.Part { return call("move", input{"from": from, "to": to}) }
	w := newWorld(t)
	for _, name := range []string{"Src/Tank.cs", "Src/a.cs", "Src/b.cs", "old:/aux.cs"} {
		w.write(name, "old")
	}
	w.answers([]answer{
		{write("Src/tank.cs", ""), `only in letter case, which Windows and macOS ignore; use "Src/Tank.cs"`},
		{write("src/New/A.cs", ""), `use "Src/New/A.cs"`},
		{write("Src/Aux.cs", ""), windows},
		{write("com1/A.cs", ""), windows},
		{write("Src/what?.cs", ""), windows},
		{write("Src/a:b", ""), windows},
		{write("Src./A.cs", ""), windows},
		{write("Src/A2.cs ", ""), windows},
		{write(strings.Repeat("n", 256), ""), windows},
		{move("Src/a.cs", "Src/TANK.cs"), "letter case"},
		{move("Src/a.cs", "src/a.cs"), "letter case"},
		{move("Src/a.cs", "Src/nul.cs"), windows},
		{move("Src/b.cs", "Src/B.cs"), "Src/B.cs"},
		{write("Src/Console.com10.cs", ""), "Created"},
		{edit("old:/aux.cs", "old", "new"), "Edited"},
		{read("old:/aux.cs"), "new"},
		{write("old:/aux.cs", "newer"), "Replaced"},
	})
	for name, want := range map[string]bool{"src": false, "Src/tank.cs": false, "com1": false, "Src/a.cs": true, "Src/B.cs": true, "Src/b.cs": false} {
		equal(t, name+" exists", w.exists(name), want)
	}
	contains(t, w.exits(1, "mv", "Src/a.cs", "Src/a|b.cs").stderr, "Windows can't hold")
}

func TestLostLinesAreRefusedOrReported(t *testing.T) {
	var long strings.Builder
	for i := range 62 {
		fmt.Fprintf(&long, "int field%d;\n", i)
	}
	short := func(line string) string { return "class Tank {\nint speed;\n" + line + "\n}\n" }
	w := newWorld(t)
	w.write("Tank.cs", long.String())
	w.answers([]answer{
		{read("Tank.cs"), "field61"},
		{write("Tank.cs", short("// ... rest unchanged ...")), "Error: Tank.cs was not changed: 62 lines would be replaced by 4"},
		{write("Tank.cs", short("/* 其余代码保持不变 */")), "Use edit"},
		{edit("Tank.cs", long.String(), short("// ... existing code ...")), "Error: Tank.cs was not changed"},
	})
	equal(t, "after the refusals", w.read("Tank.cs"), long.String())

	const warning = "Tank.cs had 62 lines and now has 4"
	w.script(with(read("Tank.cs"), write("Tank.cs", short("int health;"))), done)
	out := w.run("-p", "Shorten it.", "--permission-mode", "bypass", "--output-format", "stream-json").stdout
	contains(t, w.model.Last().Results()[1], "Replaced Tank.cs", warning)
	contains(t, events(t, out, agent.ToolFinished)[1].Text, warning)
	equal(t, "when it is meant", w.read("Tank.cs"), short("int health;"))
}
