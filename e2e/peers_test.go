package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// runPeerScript type-checks and compiles a TypeScript file of peers/, runs it in the project with the world's
// environment, and returns what it printed. The script's arguments are cc4u's path and then args.
// It skips the test unless CC4U_NODE_MODULES names the packages of peers/package.json.
func runPeerScript(w *world, script string, args ...string) string {
	w.t.Helper()
	modules := os.Getenv("CC4U_NODE_MODULES")
	if modules == "" {
		w.t.Skip("CC4U_NODE_MODULES names no node_modules folder")
	}
	dir := w.t.TempDir()
	for _, name := range []string{"package.json", script} {
		data, err := os.ReadFile(filepath.Join("peers", name))
		must(w.t, err)
		must(w.t, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	must(w.t, os.Symlink(modules, filepath.Join(dir, "node_modules"))) // imports ignore NODE_PATH

	runNode(w, dir, filepath.Join(modules, "typescript", "bin", "tsc"),
		"--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "--types", "node", script)
	compiled := filepath.Join(dir, strings.TrimSuffix(script, ".ts")+".js")
	return runNode(w, w.dir, append([]string{compiled, binary}, args...)...)
}

func runNode(w *world, dir string, args ...string) string {
	w.t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(w.t.Context(), "node", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, w.command().Env, &stderr
	out, err := cmd.Output()
	if err != nil {
		w.t.Fatalf("node %s: %v\n%s%s", filepath.Base(args[0]), err, out, &stderr)
	}
	return string(out)
}
