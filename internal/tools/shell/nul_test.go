package shell

import (
	"os"
	"strings"
	"testing"
)

func TestOnlyRedirectionsToNulAreRewritten(t *testing.T) {
	for _, c := range []string{ // § is nul, and becomes /dev/null
		"ls 坦克 2>§", "ls >§ 2>&1; ls &> §", "a >>§ <§ | b 2>§", "x=$(ls 2>§) && echo \"$(ls 2>§)\"", "x=`ls 2>§`", "2>§ echo $(ls 2>§)",
		"{ ls 2>§; } >§\n", "cat <<END 2>§\n2>nul\nEND",
		`cmd //c "dir 2>nul"`, "echo nul >null >nul.txt >a/nul # 2>nul", "cat <<nul\nnul", "cat <<<nul", "ls 2>nul 'open",
	} {
		if got, want := withoutNul(strings.ReplaceAll(c, "§", "nul")), strings.ReplaceAll(c, "§", "/dev/null"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNulLeavesNoFileUnderGitBash(t *testing.T) {
	c := testConfig(t)
	c.Shell.Name = "Git Bash"
	result, err := call(t.Context(), c, input{Command: `echo a >nul; echo b 2>NUL; echo c >"nul"; echo d >NUL:`})
	if left, _ := os.ReadDir(c.Dir); err != nil || result.Text != "b\n" || len(left) > 0 {
		t.Errorf("got %q and %v, and the files %v", result.Text, err, left)
	}
}
