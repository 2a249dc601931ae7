package watch

import (
	"hash/maphash"
	"io"
	"io/fs"
	"os"
	"time"
)

const (
	// coarsestTick is FAT's. Within one tick a file can change again and keep its time.
	coarsestTick = 2 * time.Second
	// fineTick is far above the 16 ms of any file system whose times have fractions of a second.
	fineTick = 100 * time.Millisecond
	// maxHashed keeps a build's fresh output from being read.
	maxHashed = 16 << 20
)

// Stamp tells one version of a file from another, nearly always without reading it.
type Stamp struct {
	IsDir    bool
	Size     int64
	Modified int64 // a move keeps it

	hash uint64 // of a file so fresh that its time proves nothing; otherwise 0
}

// stampOf leaves a folder's time out: what changed in it is listed by itself.
func stampOf(info fs.FileInfo) Stamp {
	if info.IsDir() {
		return Stamp{IsDir: true}
	}
	return Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}
}

// follow completes a stamp that was taken after started, and reports whether the file differs from the old one.
// It asks for the path only if it must read.
func (s *Stamp) follow(old Stamp, started time.Time, path func() string) (changed bool) {
	changed = s.IsDir != old.IsDir || s.Size != old.Size || s.Modified != old.Modified
	inDoubt, fresh := !changed && old.hash != 0, s.isFresh(started)
	if !inDoubt && !fresh {
		return changed
	}
	hash := hashFile(path())
	if fresh {
		s.hash = hash
	}
	return changed || inDoubt && hash != old.hash
}

func (s *Stamp) isFresh(now time.Time) bool {
	tick := fineTick
	if s.Modified%int64(10*time.Millisecond) == 0 {
		tick = coarsestTick
	}
	return !s.IsDir && s.Size <= maxHashed && now.Sub(time.Unix(0, s.Modified)) < tick && s.Modified < time.Now().Add(coarsestTick).UnixNano()
}

var seed = maphash.MakeSeed()

func hashFile(path string) uint64 {
	f, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer f.Close()
	var hash maphash.Hash
	hash.SetSeed(seed)
	if _, err := io.Copy(&hash, f); err != nil {
		return 0
	}
	return hash.Sum64()
}
