package edit

import (
	"fmt"
	"regexp"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// savedNames returns the old names of the class and of those nested in it.
func (c *classRename) savedNames() []schema.SavedName {
	names := []schema.SavedName{c.old}
	for _, file := range c.class.Files() {
		for _, t := range c.snapshot.Types().Declared(file) {
			if inner, isNested := strings.CutPrefix(t.SavedName().Name, c.class.SavedName().Name+"/"); isNested && t.Namespace == c.class.Namespace {
				names = append(names, schema.SavedName{Name: c.old.Name + "/" + inner, Namespace: c.old.Namespace, Assembly: c.old.Assembly})
			}
		}
	}
	return names
}

func (c *classRename) inAssets() error {
	word := c.old.Simple()
	if former, _ := c.class.MovedFrom(); former == c.old || c.class.Kind == schema.Object { // then only a UnityEvent needs the name
		word += ", " + c.old.Assembly
	}
	target := model.ClassNames(c.savedNames()...)
	files, err := c.usersOf(target, word, "")
	if err != nil {
		return err
	}
	for _, file := range files {
		c.inIdentifiers(file)
	}
	return c.eachUse(files, target, func(file string, use model.Use) {
		switch {
		case use.Kind == model.Control:
			c.inControl(file, use)
		case use.Node.Kind() == yaml.Mapping: // {class, ns, asm}
			class := use.Node.Get("class")
			c.setScalar(file, class, c.name.Name+strings.TrimPrefix(c.respelt(class.Text(), false), c.old.Name))
			if c.old.Namespace != c.name.Namespace {
				c.setScalar(file, use.Node.Get("ns"), c.name.Namespace)
			}
			c.tell(file, use.Element, use.Property, c.old.FullName(), c.name.FullName())
		default:
			text := c.respelt(use.Node.Text(), use.Node.Key() != "class")
			c.setScalar(file, use.Node, text)
			c.tell(file, use.Element, use.Property, use.Node.Text(), text)
		}
	})
}

// respelt renames the class in "Game.Outer+Inner, Assembly", in "Assembly Game.Outer/Inner", and among type arguments.
// Without atStart, the text starts with a name that has no namespace.
func (c *classRename) respelt(text string, atStart bool) string {
	before := `(\[)`
	if atStart {
		before = `(^|\[|[^,] )`
	}
	full := joinName(c.old.Namespace, c.old.Name)
	pattern := regexp.MustCompile(before + "(" + strings.ReplaceAll(regexp.QuoteMeta(full), "/", "[/+]") + ")($|[,+/`])")
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		parts, name := pattern.FindStringSubmatch(match), joinName(c.name.Namespace, c.name.Name)
		if strings.Contains(parts[2], "+") {
			name = strings.ReplaceAll(name, "/", "+")
		}
		return parts[1] + name + parts[3]
	})
}

// inIdentifiers renames m_EditorClassIdentifier: Assembly::Game.Tank, or from older Editors Assembly:Game:Tank.
func (c *classRename) inIdentifiers(name string) {
	if project.IsMeta(name) || !strings.Contains(c.text(name).text, "m_EditorClassIdentifier: ") {
		return
	}
	file, err := c.snapshot.Snapshot.Parse(name)
	if err != nil {
		return // eachUse tells of it
	}
	for i := range file.Docs {
		node := file.Docs[i].Body.Get("m_EditorClassIdentifier")
		assembly, class, _ := strings.Cut(node.Text(), ":")
		renamed := class
		if full, isWhole := strings.CutPrefix(class, ":"); isWhole {
			renamed = ":" + c.respelt(full, true)
		} else if class == c.old.Namespace+":"+c.old.Name {
			renamed = c.name.Namespace + ":" + c.name.Name
		}
		if renamed != class && assembly == c.old.Assembly {
			c.setScalar(name, node, assembly+":"+renamed)
			c.tell(name, nil, fmt.Sprintf("#%d m_EditorClassIdentifier", file.Docs[i].ID), node.Text(), assembly+":"+renamed)
		}
	}
}

// inControl renames a UXML element, with the tag that closes it.
func (c *classRename) inControl(file string, use model.Use) {
	text := c.text(file).text
	old, start := text[use.Span.Start:use.Span.End], strings.LastIndexByte(text[:use.Span.Start], '<')+1
	name := c.name.FullName() + strings.TrimPrefix(use.Class.Saved.FullName(), c.old.FullName())
	tag := text[start:use.Span.End]
	if !strings.Contains(old, ".") && c.old.Namespace == c.name.Namespace {
		name = strings.TrimSuffix(tag, old) + c.name.Simple() // the prefix still holds
	}
	for _, at := range regexp.MustCompile(`</?(`+regexp.QuoteMeta(tag)+`)[\s/>]`).FindAllStringSubmatchIndex(text, -1) {
		c.splice(file, patch.Splice{Span: yaml.Span{Start: at[2], End: at[3]}, Text: name})
	}
	c.tell(file, nil, fmt.Sprint("line ", use.Line), tag, name)
}
