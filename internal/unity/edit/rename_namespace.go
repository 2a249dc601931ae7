package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// inNamespace moves the declaration, where its script has no other.
func (c *classRename) inNamespace() error {
	if c.begun || c.old.Namespace == c.name.Namespace {
		return nil
	}
	for _, file := range c.class.Files() {
		text := c.text(file).text
		code := csharp.NewCode(text)
		names := code.Namespaces()
		isOther := func(t *schema.Type) bool { return t.Outer == "" && !t.SameDeclaration(c.class) }
		switch {
		case len(names) > 1 || slices.ContainsFunc(c.snapshot.Types().Declared(file), isOther):
			return fmt.Errorf("%s declares more than %s; move the class to its new namespace in the C#, and then repeat this", file, c.class.Name)
		case len(names) == 1:
			c.splice(file, patch.Splice{Span: yaml.Span{Start: names[0][0], End: names[0][1]}, Text: c.name.Namespace})
			c.importFormerNeighbours(file, code)
		default:
			c.insertLines(file, code.AfterUsings(), "\nnamespace "+c.name.Namespace+"\n{")
			c.insertLines(file, len(strings.TrimRight(text, "\n")), "}")
		}
	}
	return nil
}

// insertLines adds to a script after the line that ends at an offset, or at its start.
func (c *classRename) insertLines(file string, offset int, lines string) {
	if lines = "\n" + lines; offset == 0 {
		lines = strings.TrimLeft(lines, "\n") + "\n"
	}
	c.splice(file, patch.Splice{Span: yaml.Span{Start: offset, End: offset}, Text: lines})
}

func (c *classRename) addUsing(file string, code *csharp.Code, namespace string) {
	if directive := "using " + namespace + ";"; !strings.Contains(c.text(file).text, directive) {
		c.insertLines(file, code.AfterUsings(), directive)
	}
}

// sees reports whether code in one namespace sees the types of another with no using.
func sees(inner, outer string) bool {
	return outer == "" || strings.HasPrefix(inner+".", outer+".")
}

// importFormerNeighbours lets the moved class go on naming the types of the namespaces that it has left.
func (c *classRename) importFormerNeighbours(file string, code *csharp.Code) {
	types := c.snapshot.Types()
	for _, name := range code.Names() {
		if len(types.Declaring()[name]) == 0 {
			continue
		}
		for _, t := range c.ownTypes(name) {
			if t.Outer == "" && !t.SameDeclaration(c.class) && sees(c.old.Namespace, t.Namespace) && !sees(c.name.Namespace, t.Namespace) {
				c.addUsing(file, code, t.Namespace)
			}
		}
	}
}

// followNamespace lets a mention find the class in its new namespace.
func (c *classRename) followNamespace(at mention) {
	qualifier := c.old.Namespace + "."
	switch before, isFull := strings.CutSuffix(c.text(at.path).text[:at.Offset], qualifier); {
	case isFull && len(at.Receiver.Steps) == strings.Count(qualifier, "."):
		c.splice(at.path, patch.Splice{Span: yaml.Span{Start: len(before), End: at.Offset - 1}, Text: c.name.Namespace})
	case len(at.Receiver.Steps) > 0:
		c.listLine(at.path, at.Line, "The class is now in "+c.name.Namespace)
	case slices.Contains(c.class.Files(), at.path), at.In != nil && sees(at.In.Namespace, c.name.Namespace):
	default:
		c.addUsing(at.path, at.code, c.name.Namespace)
	}
}
