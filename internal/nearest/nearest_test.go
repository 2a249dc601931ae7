package nearest

import (
	"fmt"
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	have := strings.Fields("m_Mass m_Drag m_AngularDrag m_IsKinematic maxHealth _speed old path x 玩家坦克 敌人 主摄像机")
	for want, expected := range map[string]string{
		"mass": "m_Mass", "Is Kinematic": "m_IsKinematic", "kinematic": "m_IsKinematic", "max_health": "maxHealth",
		"drag": "m_Drag", "drga": "m_Drag", "dra": "m_Drag m_AngularDrag", "moveSpeed": "_speed", "file_path": "path",
		"old_string": "old", "坦克": "玩家坦克", "敌军": "敌人", "主相机": "主摄像机", "colour": "", "y": "", "": "", "_": "",
		strings.Repeat("q", 1<<20): "",
	} {
		if got := strings.Join(Names(want, have), " "); got != expected {
			t.Errorf("Names(%.20q) = %q, want %q", want, got, expected)
		}
	}
}

func TestSame(t *testing.T) {
	have := strings.Fields("speed m_Speed m_Mass m_Mass Box[2]")
	for want, expected := range map[string]string{"speed": "speed", "Speed": "speed m_Speed", "MASS": "m_Mass", "mas": "", "Box2": "", "": ""} {
		if got := strings.Join(Same(want, have), " "); got != expected {
			t.Errorf("Same(%q) = %q, want %q", want, got, expected)
		}
	}
}

func TestPaths(t *testing.T) {
	have := strings.Fields("A/Old/Tank.prefab A/Prefabs A/Prefabs/Tank.prefab A/Scripts/Tank.cs A/Scripts/TankHealth.cs .gitignore")
	for want, expected := range map[string]string{
		"/path/to/Tank.cs":    "A/Scripts/Tank.cs",
		`Prefabs\tank.prefab`: "A/Prefabs/Tank.prefab A/Old/Tank.prefab",
		"Scripts/Tank":        "A/Scripts/Tank.cs A/Old/Tank.prefab A/Prefabs/Tank.prefab",
		"TankHelth.cs":        "A/Scripts/TankHealth.cs A/Scripts/Tank.cs A/Old/Tank.prefab A/Prefabs/Tank.prefab",
		"prefab/":             "A/Prefabs",
		"A/.gitignore":        ".gitignore",
		"A/Scripts/Menu.cs":   "",
	} {
		if got := strings.Join(Paths(want, have), " "); got != expected {
			t.Errorf("Paths(%q) = %q, want %q", want, got, expected)
		}
	}
}

func TestSuggest(t *testing.T) {
	var many []string
	for i := range 30 {
		many = append(many, fmt.Sprint(i))
	}
	for got, expected := range map[string]string{
		Suggest("mass", []string{"m_Drag", "m_Mass"}): `; did you mean "m_Mass"?`,
		Suggest("gun", []string{"Gun1", "Gun2"}):      `; did you mean one of "Gun1", "Gun2"?`,
		Suggest("z", []string{"x", "y", "x"}):         `; use one of "x", "y"`,
		Suggest("z", nil):                             "",
	} {
		if got != expected {
			t.Errorf("got %q, want %q", got, expected)
		}
	}
	if got := Suggest("z", many); !strings.HasSuffix(got, `"19" and 10 more`) {
		t.Errorf("got %q", got)
	}
}
