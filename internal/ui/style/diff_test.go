package style

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestDiffNumbersTheLinesOfSeveralHunksAndFiles(t *testing.T) {
	const diff = `--- a/A.cs
+++ b/A.cs
@@ -1,2 +1,3 @@
 a
--- a comment
+++ b
+c
@@ -9 +10 @@ class A
-a line that is wide
+z
\ No newline at end of file
--- a/B.cs
+++ b/B.cs
@@ -0,0 +1 @@
+new
? untracked
`
	const want = ` 1  a
 2 --- a comment
 2 +++ b
 3 +c
   ...
 9 -a line that 
    is wide
10 +z
\ No newline at end of file
b/B.cs
 1 +new
? untracked`
	if got := ansi.Strip(strings.Join(Theme{}.Diff(diff, 16), "\n")); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
