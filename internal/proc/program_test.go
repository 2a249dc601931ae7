package proc

import "testing"

func TestBatchLineKeepsArgumentsAsText(t *testing.T) {
	got, err := batchLine([]string{`C:\Program Files\npx.cmd`, "a&b", `D:\game\`, `say \"hi"`, "%PATH%", ""})
	want := `cmd.exe /d /e:on /v:off /s /c ""C:\Program Files\npx.cmd" "a&b" "D:\game\\" "say \\""hi""" "%%cd:~,%PATH%%cd:~,%" """`
	if got != want || err != nil {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
	if _, err := batchLine([]string{"npx.cmd", "a\nb"}); err == nil {
		t.Error("a line break was accepted")
	}
}
