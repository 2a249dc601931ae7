package workspace

import (
	"fmt"
	"os"
	"path/filepath"

	"cc4u/internal/atomicfile"
)

// WriteFile makes or replaces a file that ResolveWrite returned, and any folders above it.
// Every change to a file in the workspace goes through here.
func (w *Workspace) WriteFile(abs string, data []byte) error {
	if err := w.checkUnmoved(abs, w.ResolveWrite); err != nil {
		return err
	}
	if info, err := os.Stat(abs); err == nil {
		if err := w.checkRegular(abs, info); err != nil {
			return err
		}
		// A rename would succeed, and go behind the back of Perforce or Unity Version Control.
		if info.Mode()&0o200 == 0 {
			return fmt.Errorf("%s is read-only; check it out of version control (such as p4 edit), or ask the user to", w.Rel(abs))
		}
	}
	if err := os.MkdirAll(filepath.Dir(abs), 0o777); err != nil {
		return w.failure("make the folder of", abs, err)
	}
	if err := atomicfile.Write(abs, data, 0o666); err != nil {
		return w.failure("write", abs, err)
	}
	return nil
}
