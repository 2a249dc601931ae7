package project

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"cc4u/internal/unity/yaml"
)

var (
	errNotRegular = errors.New("not a regular file")
	errTooLarge   = fmt.Errorf("larger than the limit of %d MB", yaml.MaxSize>>20)
)

// readFile reads a regular file. A FIFO or a device would block or never end.
func readFile(name string) ([]byte, error) {
	switch info, err := os.Stat(name); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: name, Err: errNotRegular}
	case info.Size() > yaml.MaxSize:
		return nil, &fs.PathError{Op: "read", Path: name, Err: errTooLarge}
	}
	return os.ReadFile(name)
}

// cause drops the absolute path from an error, for one that names the file as Unity does.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// reader reads one file after another into the same memory, most of them with one system call.
type reader struct{ buffer []byte }

const headSize = 64 << 10

// head returns the start of a file, and whether that is all of it.
func (r *reader) head(f file) (data []byte, whole bool, err error) {
	if r.buffer == nil {
		r.buffer = make([]byte, headSize)
	}
	n, err := fill(f, r.buffer[:headSize])
	return r.buffer[:n], n < headSize, err
}

// rest returns the whole of a file whose head was just read.
func (r *reader) rest(f file) ([]byte, error) {
	size, err := f.size()
	if err != nil {
		return nil, err
	}
	if size > yaml.MaxSize {
		return nil, errTooLarge
	}
	if int(size) > len(r.buffer) {
		grown := make([]byte, max(int(size), min(2*len(r.buffer), yaml.MaxSize)))
		copy(grown, r.buffer[:headSize])
		r.buffer = grown
	}
	n, err := fill(f, r.buffer[headSize:max(size, headSize)])
	return r.buffer[:headSize+n], err
}

func (r *reader) all(open func(string) (file, error), name string) ([]byte, error) {
	f, err := open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, whole, err := r.head(f)
	if whole || err != nil {
		return data, err
	}
	return r.rest(f)
}

// fill reads until the buffer is full or the file ends. A file system that cuts a read short does
// so at a block's end, so any other short read is the end, and needs no further call to tell.
func fill(f file, buffer []byte) (filled int, err error) {
	const blockSize = 512
	for filled < len(buffer) {
		n, err := f.Read(buffer[filled:])
		if err != nil && !errors.Is(err, io.EOF) {
			return filled, err
		}
		if filled += n; n == 0 || n%blockSize != 0 {
			break
		}
	}
	return filled, nil
}
