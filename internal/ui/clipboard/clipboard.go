// Package clipboard reads a screenshot from the system's clipboard, which a terminal pastes only text from.
package clipboard

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"
)

const timeout = 10 * time.Second

const powerShellScript = `Add-Type -AssemblyName System.Windows.Forms, System.Drawing; ` +
	`$image = [Windows.Forms.Clipboard]::GetImage(); $png = New-Object IO.MemoryStream; ` +
	`if ($image) { $image.Save($png, [Drawing.Imaging.ImageFormat]::Png); $png.WriteTo([Console]::OpenStandardOutput()) }`

// Image returns the clipboard's picture as a PNG.
func Image(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	words := reader()
	data, err := exec.CommandContext(ctx, words[0], words[1:]...).Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("pasting an image needs %s; install it, or drag the file here", words[0])
	}
	if digits, ok := bytes.CutPrefix(data, []byte("«data PNGf")); ok { // as AppleScript prints bytes
		data, err = hex.DecodeString(string(bytes.TrimRight(digits, "»\r\n")))
	}
	if err != nil || !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return nil, errors.New("there is no image on the clipboard")
	}
	return data, nil
}

func reader() []string {
	switch {
	case runtime.GOOS == "windows":
		return []string{"powershell", "-NoProfile", "-NonInteractive", "-STA", "-Command", powerShellScript}
	case runtime.GOOS == "darwin":
		return []string{"osascript", "-e", "the clipboard as «class PNGf»"}
	case os.Getenv("WAYLAND_DISPLAY") != "":
		return []string{"wl-paste", "--type", "image/png"}
	}
	return []string{"xclip", "-selection", "clipboard", "-target", "image/png", "-out"}
}
