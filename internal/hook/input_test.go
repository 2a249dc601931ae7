package hook

import "testing"

func TestInASCII(t *testing.T) {
	const want = `"C:\\\u6e38\u620f <\ud83c\udfae>"` + "\n"
	if got := string(inASCII(encode(`C:\游戏 <🎮>`))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
