package e2e

import (
	"testing"

	"cc4u/internal/llm/llmtest"
)

type doctorCheck struct{ Name, Status, Detail, Fix string }

// doctor returns the checks by name, and requires a fix for every fault.
func (w *world) doctor(status int, args ...string) map[string]doctorCheck {
	w.t.Helper()
	report := decode[struct {
		CanRun bool
		Checks []doctorCheck
	}](w.t, w.exits(status, append([]string{"doctor", "--json"}, args...)...).stdout)
	equal(w.t, "canRun", report.CanRun, status == 0)
	checks := map[string]doctorCheck{}
	for _, c := range report.Checks {
		checks[c.Name] = c
		if (c.Status == "warn" || c.Status == "fail") && c.Fix == "" {
			w.t.Errorf("%+v has no fix", c)
		}
	}
	return checks
}

func TestDoctorSendsOneSmallRequest(t *testing.T) {
	w := newWorld(t, done)
	out := w.run("doctor").stdout
	contains(t, out, "key from ANTHROPIC_API_KEY", "answered", "no Unity project", "auto mode")
	lacks(t, out, "dummy-key")
	equal(t, "requests", len(w.model.Requests()), 1)
	equal(t, "longest reply", w.model.Last().MaxTokens, 16)
	equal(t, "tools", len(w.model.Last().Tools), 0)
	equal(t, "wrote state", w.exists("~/cc4u"), false)
}

func TestDoctorOfflineSendsNothing(t *testing.T) {
	w := keylessWorld(t)
	contains(t, w.doctor(1, "--offline")["provider"].Fix, "cc4u login")
	w.login("deepseek", secretKey)
	contains(t, w.doctor(0, "--offline")["provider"].Detail, "deepseek", "key from cc4u login")
	equal(t, "requests", len(w.model.Requests()), 0)
}

func TestDoctorTellsARefusalFromABusyServer(t *testing.T) {
	w := newWorld(t, llmtest.Fail(401, "authentication_error", "dummy-key is invalid"), llmtest.Fail(529, "overloaded_error", "Overloaded"))
	refused := w.doctor(1)["request"]
	contains(t, refused.Detail, "did not accept the key")
	contains(t, refused.Fix, "ANTHROPIC_API_KEY")
	lacks(t, refused.Detail, "dummy-key")
	equal(t, "status when busy", w.doctor(0)["request"].Status, "warn")
}

func TestDoctorGoesOnPastBadSettings(t *testing.T) {
	w := exampleWorld(t)
	w.userSettings(`{"modle": "x"}`)
	checks := w.doctor(1)
	contains(t, checks["settings"].Detail, "settings.json:1", "modle")
	equal(t, "project", checks["project"].Status, "ok")

	w.userSettings(`{"shell": "no-such-shell"}`)
	equal(t, "shell", w.doctor(1, "--offline")["shell"].Status, "fail")
}

func TestDoctorOnlyWarnsAboutAProject(t *testing.T) {
	w := exampleWorld(t)
	equal(t, "serialization by default", w.doctor(0, "--offline")["serialization"].Status, "ok")

	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 1999.1.0f1\n")
	w.write("ProjectSettings/EditorSettings.asset", "EditorSettings:\r\n  m_SerializationMode: 0\r\n")
	w.write("Packages/manifest.json", `{"dependencies": {"com.studio.tools": "1.0.0"}}`)
	w.write(".cc4u/settings.json", `{"allow": ["bash(make*)"]}`)
	checks := w.doctor(0, "--offline")
	contains(t, checks["project"].Detail, "1999.1.0f1")
	contains(t, checks["serialization"].Fix, "Force Text")
	contains(t, checks["packages"].Detail, "com.studio.tools")
	contains(t, checks["editor"].Detail, "no Unity 1999.1.0f1")
	contains(t, checks["settings"].Fix, "--trust")
}

func TestDoctorFindsTheChosenEditor(t *testing.T) {
	w := exampleWorld(t)
	w.write("~/unity/Editor/Unity.exe", "")
	w.env["CC4U_UNITY_EDITOR"] = w.path("~/unity/Editor/Unity.exe")
	equal(t, "without its compiler", w.doctor(0, "--offline")["editor"].Status, "warn")
	for _, file := range []string{"NetCoreRuntime/dotnet", "NetCoreRuntime/dotnet.exe", "DotNetSdkRoslyn/csc.dll"} {
		w.write("~/unity/Editor/Data/"+file, "")
	}
	equal(t, "editor", w.doctor(0, "--offline")["editor"], doctorCheck{"editor", "ok", w.env["CC4U_UNITY_EDITOR"], ""})
}

func TestDoctorSaysWhatTheLocalModelLacks(t *testing.T) {
	w := keylessWorld(t)
	w.env["PATH"] = w.home
	w.run("login", "--provider", "local")
	checks := w.doctor(1)
	contains(t, checks["provider"].Detail, "llama-server")
	contains(t, checks["model"].Detail, "not downloaded")
	equal(t, "git", checks["git"].Status, "warn")

	w.write("page.gguf", "<html>")
	w.run("login", "--provider", "local", "--model", "page.gguf")
	broken := w.doctor(1)["model"]
	equal(t, "status", broken.Status, "fail")
	contains(t, broken.Detail, w.path("page.gguf"))
}
