package files

import (
	"strings"
	"testing"
)

func TestPlaceholders(t *testing.T) {
	refused := func(line string) bool {
		return checkPlaceholders("a", strings.Repeat("old();\n", 9), "new();\n    "+line+"\n", "") != nil
	}
	for line := range strings.Lines(`// ... rest unchanged ...
		// ... existing code ...
		// ...
		/* ... */
		/* the rest of the file stays the same */
		// Rest of the class
		// ... (other methods remain unchanged)
		// Keep existing methods here
		void Update() { /* unchanged */ }
		void Fire() { // ... same as before
		# ... remaining functions omitted for brevity
		-- … rest of the script …
		<!-- ... existing content ... -->
		{/* ... other props ... */}
		... rest of the file ...
		[Rest of the code unchanged]
		// ... 其余代码保持不变 ...
		// 其他方法不变
		# 此处省略
		// ……原有代码……
		//（以下略）`) {
		if !refused(strings.TrimSpace(line)) {
			t.Errorf("%q is taken for code", line)
		}
	}
	for line := range strings.Lines(`// Returns the list unchanged if it is empty.
		// Other methods
		// The rest of the frame is spent waiting.
		// Loading...
		// ...and then fire.
		// 其他玩家的位置
		// 速度保持不变时不发送
		#region Other methods
		## Existing users
		Debug.Log("... rest unchanged ...");
		label = "// ... rest unchanged ...";
		...rest,
		...
		[SerializeField]
		(rest)
		def f(self): ...`) {
		if refused(strings.TrimSpace(line)) {
			t.Errorf("%q is taken for a placeholder", line)
		}
	}
}

func TestAPlaceholderMustStandForLostLines(t *testing.T) {
	const comment, body = "// ... rest unchanged ...\n", "a\nb\nc\nd\n"
	for _, c := range []struct {
		before, after string
		refused       bool
	}{
		{body, body + comment, false},
		{comment + body, comment, false},
		{body, "// Other fields stay unchanged\ne\nf\ng\nh\n", false},
		{body, comment + "e\nf\ng\nh\ni\n", true},
	} {
		if err := checkPlaceholders("a", c.before, c.after, ""); (err != nil) != c.refused {
			t.Errorf("%q to %q: %v", c.before, c.after, err)
		}
	}
}
