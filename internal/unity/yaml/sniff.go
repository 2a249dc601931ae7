package yaml

import "strings"

// Format is what a file really holds. Its extension doesn't tell: an .asset can be any of these.
type Format int

// The formats.
const (
	Other Format = iota // text of another kind
	Asset
	Binary
	JSON
	LFSPointer
	Empty
	UTF16
)

// SniffSize is how much of a file Sniff needs.
const SniffSize = 256

const bom = "\uFEFF"

// Sniff looks at the start of a file.
func Sniff[Text string | []byte](file Text) Format {
	head := string(file[:min(len(file), SniffSize)])
	switch text := strings.TrimLeft(strings.TrimPrefix(head, bom), " \t\r\n"); {
	case strings.HasPrefix(text, "%YAML") && strings.Contains(text, "!u!"), strings.HasPrefix(text, "--- !u!"):
		return Asset
	case strings.HasPrefix(text, conflictStart) && strings.Contains(text, "%YAML"):
		return Asset
	case strings.HasPrefix(text, "version https://git-lfs"):
		return LFSPointer
	case strings.HasPrefix(head, "\xff\xfe"), strings.HasPrefix(head, "\xfe\xff"):
		return UTF16
	case strings.Contains(head, "\x00"):
		return Binary
	case text == "":
		return Empty
	case text[0] == '{':
		return JSON
	}
	return Other
}

// String completes the sentence "The file is ...".
func (f Format) String() string {
	return [...]string{
		Other:      "not a Unity text asset",
		Asset:      "a Unity text asset",
		Binary:     "binary, so only the Editor can read it (for scenes and prefabs, set Asset Serialization to Force Text)",
		JSON:       "JSON, not a Unity text asset; read it as text",
		LFSPointer: "a Git LFS pointer, not the asset itself; run git lfs pull",
		Empty:      "empty",
		UTF16:      "UTF-16, which Unity doesn't read; save it as UTF-8",
	}[f]
}

const conflictStart = "<<<<<<<"

// ConflictAt returns the offset of the first marker of an unresolved merge, or -1.
// It knows Git's markers and Perforce's.
func ConflictAt(text string) int {
	for _, marker := range []string{conflictStart, ">>>> ORIGINAL", ">>>>>>>"} {
		for from := 0; ; {
			i := strings.Index(text[from:], marker)
			if i < 0 {
				break
			}
			if i += from; i == 0 || text[i-1] == '\n' || text[:i] == bom {
				return i
			}
			from = i + len(marker)
		}
	}
	return -1
}
