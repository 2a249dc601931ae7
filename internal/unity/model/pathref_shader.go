package model

import (
	"path"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/project"
)

var (
	includeLine   = lazyRegexp(`^#\s*(include|include_with_pragmas)\s*["<]([^">]+)[">]`)
	shaderCommand = lazyRegexp(`(?i)\b(Fallback|UsePass|Dependency)\s*(?:"[^"]*"\s*=\s*)?"([^"]+)"`)
	shaderHeading = lazyRegexp(`(?i)\bShader\s*"([^"]*)"`)
	graphInclude  = lazyRegexp(`^#\s*(include)\s*\\+"([^"\\]+)`)
	graphFolder   = lazyRegexp(`"m_Path":\s*"([^"]*)"`)
)

func isShaderSource(path string) bool {
	switch project.Ext(path) {
	case ".shader", ".cginc", ".hlsl", ".glslinc", ".glsl", ".compute", ".raytrace", ".surfshader", ".h":
		return true
	}
	return false
}

// IsShaderProgram reports whether Unity compiles a file by itself, and not only where another includes it.
func IsShaderProgram(path string) bool {
	return project.KindOf(path) == project.Shader || project.Ext(path) == ".compute" || project.Ext(path) == ".raytrace"
}

// shaderRefs finds #include, and the commands of ShaderLab that name another shader.
func shaderRefs(f *File) (refs []PathRef) {
	isShaderLab := project.KindOf(f.Path) == project.Shader
	isNative := project.Ext(f.Path) == ".h" // as likely a plugin's as a shader's
	number, depth := 0, 0
	for line := range strings.Lines(WithoutComments(textfile.String(f.Data))) {
		number++
		line = strings.TrimSpace(line)
		switch directive, isDirective := strings.CutPrefix(line, "#"); {
		case isDirective && strings.HasPrefix(strings.TrimSpace(directive), "if"):
			depth++
		case isDirective && strings.HasPrefix(strings.TrimSpace(directive), "endif"):
			depth--
		case !strings.ContainsAny(line, `"<`):
		case isDirective:
			if match := includeLine().FindStringSubmatch(line); match != nil {
				refs = append(refs, PathRef{Lookup: ByInclude, Line: number, Via: "#" + match[1], Text: match[2], Optional: depth > 0, Incidental: isNative})
			}
		case isShaderLab:
			refs = append(refs, shaderCommands(line, number)...)
		}
	}
	return refs
}

func shaderCommands(line string, number int) (refs []PathRef) {
	if !containsAny(project.Bytes(strings.ToLower(line)), "fallback", "usepass", "dependency") {
		return nil
	}
	for _, match := range shaderCommand().FindAllStringSubmatch(line, -1) {
		name := match[2]
		if strings.EqualFold(match[1], "UsePass") {
			name = path.Dir(name)
		}
		if !strings.EqualFold(name, "off") {
			refs = append(refs, PathRef{Lookup: ByShaderName, Line: number, Via: match[1], Text: name})
		}
	}
	return refs
}

// graphRefs finds the #include lines in the code of a graph's Custom Function nodes.
func graphRefs(f *File) (refs []PathRef) {
	const longest = 400
	text := project.Text(f.Data)
	for at := range offsetsOf(text, "#include") {
		if match := graphInclude().FindStringSubmatch(text[at:min(len(text), at+longest)]); match != nil {
			refs = append(refs, PathRef{Lookup: ByInclude, Line: lineAt(text, at), Via: "#include", Text: match[2], Incidental: true})
		}
	}
	return refs
}

// WithoutComments returns the text of a shader with spaces for its comments. Lines keep their numbers.
func WithoutComments(source string) string {
	text := []byte(source)
	for i := 0; i < len(source); {
		rest, length := source[i:], 1
		switch {
		case rest[0] == '"':
			if end := strings.IndexAny(rest[1:], "\"\n"); end >= 0 {
				length = end + 2
			}
		case strings.HasPrefix(rest, "//"):
			length = blank(text[i:], rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			length = blank(text[i:], rest, "*/")
		}
		i += length
	}
	return project.Text(text)
}

// blank overwrites the comment that source starts with, and returns its length.
func blank(text []byte, source, closer string) int {
	length := len(source)
	if end := strings.Index(source[2:], closer); end >= 0 {
		length = 2 + end + len(closer)
	}
	for i := range length {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
	return length
}

// ShaderLabName returns the name that a shader declares, given its text without comments.
func ShaderLabName(source string) (name string, ok bool) {
	if match := shaderHeading().FindStringSubmatch(source); match != nil {
		return strings.Clone(match[1]), true
	}
	return "", false
}

// graphName is the folder that a graph gives itself, and then its file's name.
func graphName(file string, data []byte) string {
	folder, text := "Shader Graphs", project.Text(data)
	if at := strings.Index(text, `"m_Path"`); at >= 0 {
		if match := graphFolder().FindStringSubmatch(text[at:]); match != nil {
			folder = match[1]
		}
	}
	return strings.TrimPrefix(folder+"/"+project.Stem(file), "/")
}
