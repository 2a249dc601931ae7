package instructions

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"cc4u/internal/frontmatter"
	"cc4u/internal/mention"
	"cc4u/internal/textfile"
)

// Every request carries the instructions.
const (
	maxFileBytes  = 64 << 10
	maxTotalBytes = 512 << 10
	maxHops       = 4 // of imports, as in Claude Code
)

const linksOut = "it links out of a folder that is not trusted; pass --trust once"

// origin is whose instructions are being read.
type origin struct {
	dir string // the folder that they are about
	own bool   // the user's, or a trusted folder's
}

// adopt words a file's body and its imports for the model. The text is empty if the model has it already.
func (s *Set) adopt(path, body, condition string, from origin) File {
	return File{path, strings.Join(s.sections(path, body, condition, from, 0), "\n\n")}
}

func (s *Set) sections(path, body, condition string, from origin, hops int) []string {
	body, imports := scan(body)
	identity := condition + body
	if within(s.config.Root, filepath.Dir(from.dir)) || len(imports) > 0 { // the same words mean something else in another folder
		identity += filepath.Dir(path)
	}
	if body == "" || s.seen[identity] || s.seen[body] {
		return nil
	}
	if s.size += len(body); s.size > maxTotalBytes {
		s.size -= len(body)
		s.list.Warn(kind, s.short(path), fmt.Sprintf("all instructions together may have %d KB; shorten them", maxTotalBytes>>10))
		return nil
	}
	s.seen[identity] = true
	s.list.Load(kind, s.short(path)+condition)
	sections := []string{fmt.Sprintf("The user's instructions in %s%s:\n\n%s", path, condition, body)}
	for _, written := range imports {
		imported, found := s.locate(written, filepath.Dir(path), from)
		switch name := "@" + written + " in " + s.short(path); {
		case !from.own && !within(s.boundary(from), imported):
			s.list.Warn(kind, name, "it is outside a folder that is not trusted; read the file, then pass --trust once")
		case !found && (strings.Contains(written, "/") || strings.HasSuffix(written, ".md")): // any other may be a person
			s.list.Ignore(kind, name, "there is no such file")
		case !found:
		case hops == maxHops:
			s.list.Ignore(kind, name, fmt.Sprintf("imports go only %d deep", maxHops))
		default:
			_, body := s.read(imported, from, true)
			sections = append(sections, s.sections(imported, body, condition, from, hops+1)...)
		}
	}
	return sections
}

// boundary is the folder that a stranger's imports must stay in.
func (s *Set) boundary(from origin) string {
	if within(s.config.Root, from.dir) {
		return s.config.Root
	}
	return from.dir
}

// locate takes the punctuation of a sentence off an import until it names a file.
func (s *Set) locate(written, dir string, from origin) (path string, found bool) {
	for _, name := range mention.Readings(written) {
		name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
		if rest, ok := strings.CutPrefix(name, "~"+string(filepath.Separator)); ok {
			path = filepath.Join(s.config.Dirs.Home, rest)
		} else if path = filepath.Clean(name); !filepath.IsAbs(name) {
			path = filepath.Join(dir, name)
		}
		if !from.own && !within(s.boundary(from), path) { // to look at a network path would be to connect
			return path, false
		}
		if isFile(path) {
			return path, true
		}
	}
	return path, false
}

// read returns nothing for a file that can't or may not be loaded, and lists why.
func (s *Set) read(path string, from origin, imported bool) (frontmatter.Fields, string) {
	data, err := s.content(path, from, imported)
	if err != nil {
		s.list.Warn(kind, s.short(path), err.Error())
		return frontmatter.Fields{}, ""
	}
	text := strings.TrimSpace(strings.ReplaceAll(textfile.String(data), "\r\n", "\n"))
	switch {
	case strings.ContainsRune(text, 0):
		s.list.Warn(kind, s.short(path), "it is not text")
		return frontmatter.Fields{}, ""
	case len(data) > maxFileBytes:
		s.list.Fault(kind, fmt.Sprintf("%s: only the first %d KB are loaded; shorten it", path, maxFileBytes>>10))
		text += "\n[cut here; read the file for the rest]"
	case strings.ContainsRune(text, '\uFFFD'):
		s.list.Fault(kind, fmt.Sprintf("%s: %v", path, frontmatter.ErrGarbled))
	}
	return frontmatter.Split(text)
}

// content follows no link to where a stranger, or a sandboxed command, could point one: at a private key.
func (s *Set) content(path string, from origin, imported bool) ([]byte, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	state, _ := filepath.EvalSymlinks(s.config.Dirs.State) // one that is missing holds nothing
	limit := s.repository
	if imported {
		limit = s.boundary(from)
	}
	switch {
	case !from.own && !within(limit, target):
		return nil, errors.New(linksOut)
	case within(state, target) || strings.HasPrefix(target, "/proc/"):
		return nil, errors.New("it links to where cc4u's keys are")
	case (imported || target != path && within(s.repository, path)) && (s.config.Hides(path) || s.config.Hides(target)):
		return nil, errors.New("a permission rule forbids reading it")
	case !isFile(target):
		return nil, errors.New("it is not a regular file")
	}
	file, err := os.Open(target)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFileBytes+1))
}

// scan takes out the HTML comments that start a line, which are for people, and finds the imports outside code.
func scan(text string) (body string, imports []string) {
	var kept strings.Builder
	var fence mention.Fence
	for text != "" {
		line, rest, _ := strings.Cut(text, "\n")
		inCode := fence.Holds(line)
		if !inCode && strings.HasPrefix(strings.TrimSpace(line), "<!--") {
			if _, after, closed := strings.Cut(text, "-->"); closed {
				text = strings.TrimPrefix(after, "\n")
				continue
			}
		}
		if !inCode {
			for _, written := range mention.InLine(line) {
				written, _, _ = strings.Cut(written, "#")
				imports = append(imports, written)
			}
		}
		kept.WriteString(line + "\n")
		text = rest
	}
	return strings.TrimSpace(kept.String()), imports
}
