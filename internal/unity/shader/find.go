package shader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/textfile"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// pipelines say what each has for a new material, which package brings its shaders, and the GUID of its AssetVersion script.
var pipelines = map[model.Pipeline]struct{ defaultShader, pack, versionScript string }{
	model.BuiltInPipeline: {"Standard", "", ""},
	model.URP:             {"Universal Render Pipeline/Lit", "com.unity.render-pipelines.universal", "d0353a89b1f911e48b9e16bdc9f2e058"},
	model.HDRP:            {"HDRP/Lit", "com.unity.render-pipelines.high-definition", "da692e001514ec24dbc4cca1949ff7e8"},
}

// At returns the shader that a reference points to, or nil if that can't be read. The project's copy wins over the table.
func At(snapshot *model.Snapshot, ref yaml.Ref) *Shader {
	if path, ok := snapshot.PathOf(ref.GUID); ok {
		s, _ := read(snapshot, path)
		return s
	}
	for _, s := range tabled(releaseOf(snapshot)) {
		if s.Ref.ID == ref.ID && (s.Ref.GUID == ref.GUID || s.Ref.IsBuiltin() && ref.IsBuiltin()) {
			return s
		}
	}
	return nil
}

// IsFile reports whether a path is that of a shader or a graph.
func IsFile(path string) bool {
	kind := project.KindOf(path)
	return kind == project.Shader || kind == project.ShaderGraph
}

// RefTo returns the reference to the shader of a file.
func RefTo(snapshot *model.Snapshot, path string) (yaml.Ref, bool) {
	guid, ok := snapshot.GUIDOf(path)
	return importedRef(guid, project.KindOf(path).MainID), ok
}

func read(snapshot *model.Snapshot, path string) (*Shader, error) {
	data, err := snapshot.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var s *Shader
	switch project.KindOf(path) {
	case project.Shader:
		s, err = Parse(textfile.String(data))
	case project.ShaderGraph:
		s, err = parseGraph(project.Stem(path), textfile.String(data))
	default:
		err = errors.New("it is no .shader or .shadergraph file")
	}
	if err != nil {
		return nil, fmt.Errorf("%s can't be used: %w", path, err)
	}
	var hasMeta bool
	if s.Ref, hasMeta = RefTo(snapshot, path); !hasMeta {
		return nil, fmt.Errorf("%s has no .meta file, so nothing can refer to it", path)
	}
	s.readDefaultTextures(snapshot, path)
	return s, nil
}

func (s *Shader) readDefaultTextures(snapshot *model.Snapshot, path string) {
	meta, err := snapshot.Parse(path + project.MetaExt)
	if err != nil || len(meta.Docs) == 0 {
		return
	}
	for item := range meta.Docs[0].Body.Get("ShaderImporter").Get("defaultTextures").Children() {
		if p := s.Property(item.At(0).Key()); p != nil && item.At(0).IsRef() {
			p.Texture = item.At(0).Ref()
		}
	}
}

// Find takes a shader's path, its name, or the end of its name. With none it is the default of the project's pipeline.
func Find(ctx context.Context, snapshot *model.Snapshot, typed string) (*Shader, error) {
	name, pipeline := strings.TrimSpace(strings.ReplaceAll(typed, `\`, "/")), snapshot.RenderPipeline()
	if IsFile(name) {
		path, err := snapshot.Locate("", name)
		if err != nil {
			return nil, err
		}
		return read(snapshot, path)
	}
	if name = cmp.Or(name, pipelines[pipeline].defaultShader); name == "" {
		return nil, errors.New(`the project's render pipeline is unknown, so it has no default; give the "shader"`)
	}
	all := tabled(releaseOf(snapshot))
	if i := slices.Index(namesOf(all), name); i >= 0 { // which spares reading every shader
		return cmp.Or(At(snapshot, all[i].Ref), all[i]), requirePackage(snapshot, all[i])
	}
	all, err := allShaders(ctx, snapshot, all)
	if err != nil {
		return nil, err
	}
	switch fits := named(all, name, pipeline); len(fits) {
	case 0:
		return nil, fmt.Errorf("there is no shader %q%s", name, cmp.Or(nearest.Offer(nearest.Names(name, namesOf(all))),
			fmt.Sprintf("; give a shader's path or name, such as %q", cmp.Or(pipelines[pipeline].defaultShader, "Unlit/Color"))))
	case 1:
		return fits[0], requirePackage(snapshot, fits[0])
	default:
		choices := namesOf(fits)
		for i, s := range fits {
			if path, isFile := snapshot.PathOf(s.Ref.GUID); isFile {
				choices[i] = path
			}
		}
		return nil, fmt.Errorf("%q fits %d shaders%s", name, len(fits), nearest.Offer(choices[:min(len(choices), 5)]))
	}
}

// allShaders returns the project's shaders that can be read, and those of Unity's that it lacks.
func allShaders(ctx context.Context, snapshot *model.Snapshot, ofUnity []*Shader) (shaders []*Shader, err error) {
	for _, entry := range snapshot.Entries() {
		if !IsFile(entry.Path) || !snapshot.MayOffer(entry) {
			continue
		}
		if s, err := read(snapshot, entry.Path); err == nil {
			shaders = append(shaders, s)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	for _, s := range ofUnity {
		if !slices.ContainsFunc(shaders, func(other *Shader) bool { return other.Ref == s.Ref }) {
			shaders = append(shaders, s)
		}
	}
	return shaders, nil
}

// named prefers a whole name, and of those that only end in it the shortest that the pipeline can draw.
func named(shaders []*Shader, name string, pipeline model.Pipeline) (fits []*Shader) {
	name = strings.ToLower(name)
	if described, ok := strings.CutPrefix(name, "built-in "); ok { // as show prints it
		name = strings.TrimSuffix(described, " shader")
	} else if rest, ok := strings.CutPrefix(name, "urp/"); ok {
		name = "universal render pipeline/" + rest
	}
	where := func(test func(*Shader) bool) []*Shader {
		return slices.DeleteFunc(slices.Clone(shaders), func(s *Shader) bool { return !test(s) })
	}
	if fits = where(func(s *Shader) bool { return strings.EqualFold(s.Name, name) }); len(fits) > 0 {
		return fits
	}
	fits = where(func(s *Shader) bool { return strings.HasSuffix(strings.ToLower(s.Name), "/"+name) && s.suits(pipeline) })
	if i := slices.IndexFunc(fits, func(s *Shader) bool {
		family, _, _ := strings.Cut(pipelines[pipeline].defaultShader, "/")
		return strings.EqualFold(s.Name, family+"/"+name)
	}); i >= 0 {
		return fits[i : i+1]
	}
	return fits
}

func namesOf(shaders []*Shader) (names []string) {
	for _, s := range shaders {
		names = append(names, s.Name)
	}
	return names
}

func (s *Shader) suits(pipeline model.Pipeline) bool {
	return s.Pipeline == pipeline || s.Pipeline == model.UnknownPipeline || pipeline == model.UnknownPipeline
}

// requirePackage refuses a shader of the table that the project would not have once Unity has fetched its packages.
func requirePackage(snapshot *model.Snapshot, s *Shader) error {
	_, isFile := snapshot.PathOf(s.Ref.GUID)
	pipeline, wanted := snapshot.RenderPipeline(), pipelines[s.Pipeline].pack
	packages, _ := snapshot.Project.Packages() // with no manifest there are none
	if isFile || s.Ref.IsBuiltin() || s.Pipeline == pipeline || slices.ContainsFunc(packages, func(p project.Package) bool { return p.Name == wanted }) {
		return nil
	}
	return fmt.Errorf("%s is in the package %s, which the project lacks%s", s.Name, wanted, offerDefault(pipeline))
}

func offerDefault(pipeline model.Pipeline) string {
	if name := pipelines[pipeline].defaultShader; name != "" {
		return fmt.Sprintf("; for %s use %q", pipeline, name)
	}
	return ""
}

// PipelineWarning says that the project can't draw the shader, or is "".
func (s *Shader) PipelineWarning(snapshot *model.Snapshot) string {
	pipeline := snapshot.RenderPipeline()
	if s.suits(pipeline) {
		return ""
	}
	return fmt.Sprintf("%s is a shader of %s, so in this project it renders pink or not at all%s", s.Name, s.Pipeline, offerDefault(pipeline))
}
