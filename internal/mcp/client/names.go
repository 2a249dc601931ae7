package client

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Prefix starts the full name of every server's tool.
const Prefix = "mcp__"

const (
	maxName       = 64 // the shortest limit among the APIs
	maxServerName = 32
)

var (
	unfit       = regexp.MustCompile(`[^A-Za-z0-9_-]`)
	underscores = regexp.MustCompile(`__+`)
)

// PrefixOf leaves no double underscore in the server's part, so that a rule can tell where it ends.
func PrefixOf(server string) string {
	name := mend(server, maxServerName)
	if name = strings.Trim(underscores.ReplaceAllString(name, "_"), "_"); name == "" {
		name = checksum(server)
	}
	return Prefix + name + "__"
}

// mend replaces what an API refuses. Where that would lose the name's meaning, a checksum keeps it apart from others.
func mend(name string, limit int) string {
	mended := unfit.ReplaceAllString(name, "_")
	if mended == "" || len(mended) > limit || strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return marked(mended, name, limit)
	}
	return mended
}

func marked(mended, original string, limit int) string {
	sum := checksum(original)
	return strings.TrimLeft(fmt.Sprintf("%.*s_%s", limit-len(sum)-1, mended, sum), "_")
}

func checksum(text string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text))) }

// namer gives a server's tools names that differ by more than letter case, which rules ignore.
type namer struct {
	prefix string
	sound  map[string]bool // the originals, which a mended name must not take
	taken  map[string]bool
}

func newNamer(prefix string, tools []*mcp.Tool) namer {
	n := namer{prefix, map[string]bool{}, map[string]bool{}}
	for _, t := range tools {
		n.sound[strings.ToLower(t.Name)] = true
	}
	return n
}

func (n namer) give(original string) string {
	limit := maxName - len(n.prefix)
	name := mend(original, limit)
	for n.taken[strings.ToLower(name)] || name != original && n.sound[strings.ToLower(name)] {
		name = marked(name, name+original, limit)
	}
	n.taken[strings.ToLower(name)] = true
	return n.prefix + name
}
