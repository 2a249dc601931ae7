package output

import (
	"cmp"
	"os"
	"unicode/utf8"
)

// MaxFileSize is the most that one file holds, in bytes.
const MaxFileSize = 16 << 20

// File keeps the first MaxFileSize bytes written to it.
// Writing never fails, so that neither the cap nor a full disk stops the program that is printing.
type File struct {
	file   *os.File
	number int
	size   int
	capped bool
	err    error
}

// Path returns where the file is.
func (f *File) Path() string { return f.file.Name() }

// Number returns the number in the file's name, which no other file of its store has.
func (f *File) Number() int { return f.number }

// Capped reports whether anything was dropped for the sake of MaxFileSize.
func (f *File) Capped() bool { return f.capped }

func (f *File) Write(p []byte) (int, error) {
	f.append(p)
	return len(p), nil
}

func (f *File) append(p []byte) {
	if f.capped || f.err != nil {
		return
	}
	// Stop early enough to finish a character, so that the cap doesn't turn UTF-8 into something else.
	room := MaxFileSize - f.size
	n := min(len(p), max(room-utf8.UTFMax, 0))
	for n < min(len(p), room) && !utf8.RuneStart(p[n]) {
		n++
	}
	f.size += n
	f.capped = n < len(p)
	_, f.err = f.file.Write(p[:n])
}

// Close reports the first failure to write. A file that failed is removed, which gives a full disk its room back.
func (f *File) Close() error {
	err := cmp.Or(f.err, f.file.Close())
	if err != nil {
		os.Remove(f.Path())
	}
	return err
}
