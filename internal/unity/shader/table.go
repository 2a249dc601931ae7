package shader

import (
	"cmp"
	_ "embed"
	"encoding/csv"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// The table has Unity's own shaders, whose source a project may lack. A row holds from one release until another,
// and belongs to the last row of the kind "shader":
//
//	FROM,UNTIL,shader,NAME,GUID
//	FROM,UNTIL,pipeline,PIPELINE
//	FROM,UNTIL,editor,CLASS
//	FROM,UNTIL,opaque
//	FROM,UNTIL,keywords,KEYWORDS
//	FROM,UNTIL,KIND,NAME,LABEL,DEFAULT,ATTRIBUTE...
//
//go:embed shaders.csv
var table string

var tableRows = sync.OnceValue(func() [][]string {
	reader := csv.NewReader(strings.NewReader(table))
	reader.Comment, reader.FieldsPerRecord = '#', -1
	rows, _ := reader.ReadAll() // a test reads every row
	return rows
})

// newestRelease stands in where a project doesn't say.
const newestRelease project.Release = 999999

func releaseOf(snapshot *model.Snapshot) project.Release {
	return cmp.Or(snapshot.Project.Release(), newestRelease)
}

// tabled returns Unity's own shaders as they are in a release.
func tabled(release project.Release) (shaders []*Shader) {
	var s *Shader
	for _, row := range tableRows() {
		from, until := project.Release(parseNumber(row[0])), project.Release(parseNumber(row[1]))
		holds := from <= release && (until == 0 || release < until)
		switch kind, cells := row[2], row[3:]; {
		case kind == "shader":
			if s = shaderOfRow(cells); holds {
				shaders = append(shaders, s)
			}
		case !holds:
		case kind == "pipeline":
			s.Pipeline = model.Pipeline(parseNumber(cells[0]))
		case kind == "editor":
			s.Editor = cells[0]
		case kind == "opaque":
			s.Opaque = true
		case kind == "keywords":
			s.Keywords = strings.Fields(cells[0])
		default:
			p := Property{Kind: Kind(kind), Name: cells[0], Label: cells[1], Attributes: cells[3:]}
			p.Default = defaultOf(p.Kind, strings.Fields(cells[2]))
			s.Properties = append(s.Properties, p)
		}
	}
	return shaders
}

func shaderOfRow(cells []string) *Shader {
	s := &Shader{Name: cells[0], Ref: importedRef(cells[1], project.Shader.MainID)}
	if cells[1] == "" {
		builtin, _ := schema.BuiltinNamed(s.Name + " shader")
		s.Ref = builtin.Ref
	}
	return s
}

func importedRef(guid string, id int64) yaml.Ref {
	const imported = 3
	return yaml.Ref{ID: id, GUID: guid, Type: imported}
}

// Rows returns a shader's rows of the table, without their releases.
func (s *Shader) Rows() [][]string {
	rows := [][]string{{"shader", s.Name, s.Ref.GUID}}
	if s.Pipeline != model.UnknownPipeline {
		rows = append(rows, []string{"pipeline", strconv.Itoa(int(s.Pipeline))})
	}
	if s.Editor != "" {
		rows = append(rows, []string{"editor", s.Editor})
	}
	if s.Opaque {
		rows = append(rows, []string{"opaque"})
	}
	if len(s.Keywords) > 0 {
		rows = append(rows, []string{"keywords", strings.Join(s.Keywords, " ")})
	}
	for _, p := range s.Properties {
		var numbers []string
		for _, n := range p.Default {
			numbers = append(numbers, formatNumber(n))
		}
		rows = append(rows, append([]string{string(p.Kind), p.Name, p.Label, strings.Join(numbers, " ")}, p.Attributes...))
	}
	return rows
}
