package journal

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// Kind is what a path names.
type Kind string

// The kinds of Entry.
const (
	Absent  Kind = ""
	File    Kind = "file"
	Folder  Kind = "folder"
	Link    Kind = "link"
	Special Kind = "special" // a pipe, socket or device
)

// Entry describes what is at a path.
type Entry struct {
	Kind   Kind        `json:"kind,omitempty"`
	Mode   fs.FileMode `json:"mode,omitempty"`   // zero leaves it to the umask
	Hash   string      `json:"hash,omitempty"`   // of a file
	Target string      `json:"target,omitempty"` // of a link
}

// FileOf describes a file that holds data.
func FileOf(data []byte) Entry {
	sum := sha256.Sum256(data)
	return Entry{Kind: File, Hash: hex.EncodeToString(sum[:])}
}

// Same leaves modes aside: version control changes them all the time.
func (e Entry) Same(other Entry) bool {
	return e.Kind == other.Kind && e.Hash == other.Hash && e.Target == other.Target
}

// Inspect describes path, and follows no link. It streams a file's content to copyTo.
func Inspect(path string, copyTo io.Writer) (Entry, error) {
	entry, err := Peek(path)
	if entry.Kind != File {
		return entry, err
	}
	file, err := os.Open(path)
	if err != nil {
		return entry, err
	}
	defer file.Close()
	entry.Hash, err = copyAndHash(copyTo, file)
	return entry, err
}

// Peek is Inspect without the hash.
func Peek(path string) (Entry, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return Entry{}, nil
	}
	if err != nil {
		return Entry{}, err
	}
	if target, err := os.Readlink(path); err == nil { // the mode doesn't tell a Windows junction
		return Entry{Kind: Link, Target: target}, nil
	}
	mode := info.Mode() &^ fs.ModeType
	switch {
	case info.IsDir():
		return Entry{Kind: Folder, Mode: mode}, nil
	case info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0:
		return Entry{Kind: Special}, nil
	}
	return Entry{Kind: File, Mode: mode}, nil
}

// create makes the entry where nothing is yet.
func (e Entry) create(path string, content io.Reader) (err error) {
	mode := e.Mode
	switch e.Kind {
	case Link:
		return os.Symlink(e.Target, path)
	case Folder:
		err = os.Mkdir(path, 0o777)
		mode |= 0o700 // it has yet to be filled
	default:
		err = e.createFile(path, content)
	}
	if err == nil && e.Mode != 0 {
		_ = os.Chmod(path, mode) // file systems without modes refuse, and have lost nothing
	}
	return err
}

func (e Entry) createFile(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, cmp.Or(e.Mode.Perm(), 0o666))
	if err != nil {
		return err
	}
	hash, err := copyAndHash(file, content)
	if err == nil && hash != e.Hash {
		err = errors.New("the stored copy is damaged")
	}
	return cmp.Or(err, file.Sync(), file.Close())
}

func copyAndHash(to io.Writer, from io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(io.MultiWriter(to, hash), from)
	return hex.EncodeToString(hash.Sum(nil)), err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
