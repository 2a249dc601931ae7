package edit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
)

// classRename gives a type another name, another namespace, or both.
type classRename struct {
	*renaming
	class     *schema.Type
	old, name schema.SavedName
	begun     bool // the scripts declare the new name already
}

// classRenameOf is false if no script has either name.
func (r *renaming) classRenameOf(target, name string) (c *classRename, found bool, err error) {
	qualifier, old := splitName(target)
	newQualifier, simple := splitName(name)
	classes := slices.DeleteFunc(r.ownTypes(target), func(t *schema.Type) bool { return t.FullName() == name && newQualifier != "" })
	c = &classRename{renaming: r, begun: len(classes) == 0}
	if c.begun {
		if classes = r.ownTypes(joinName(cmp.Or(newQualifier, qualifier), simple)); len(classes) == 0 {
			classes = r.ownTypes(name)
		}
	}
	if i := slices.IndexFunc(classes, func(t *schema.Type) bool { return t.FullName() == target }); i >= 0 && qualifier != "" {
		classes = classes[i : i+1]
	}
	switch {
	case len(classes) == 0:
		return nil, false, nil
	case len(classes) > 1:
		return nil, false, ambiguousType(classes[0].Name, classes)
	}
	c.class = classes[0]
	c.old, c.name = c.class.SavedName(), c.class.SavedName()
	other, otherQualifier, otherSimple := &c.name, newQualifier, simple
	if c.begun {
		other, otherQualifier, otherSimple = &c.old, qualifier, old
	}
	other.Name = strings.TrimSuffix(other.Name, c.class.Name) + otherSimple
	present, _ := splitName(c.class.FullName())
	staysPut := otherQualifier == present || otherQualifier == "" && (!c.begun || newQualifier == "" || old != simple)
	switch {
	case staysPut, c.class.Outer != "" && strings.HasSuffix("."+present, "."+otherQualifier):
	case c.class.Outer != "":
		return nil, false, fmt.Errorf("%s is nested in %s, and can't leave it; give only its new name", c.class.Name, c.class.Outer)
	default:
		other.Namespace = otherQualifier
	}
	return c, true, nil
}

func (c *classRename) rename() error {
	if err := c.requireFree(); err != nil {
		return err
	}
	if err := cmp.Or(c.inScripts(), c.listCaptured(), c.inNamespace()); err != nil {
		return err
	}
	// Unity finds a component's class by its file's name.
	for _, file := range c.class.Files() {
		if project.Stem(file) == c.old.Simple() && c.old.Simple() != c.name.Simple() {
			c.moves[file] = path.Join(path.Dir(file), c.name.Simple()+path.Ext(file))
		}
	}
	if err := c.inAssets(); err != nil {
		return err
	}
	if c.begun && c.isIdle() {
		return fmt.Errorf("no script declares %s, and nothing uses that name; if it had a namespace, give that too", c.old.FullName())
	}
	return nil
}

func (c *classRename) requireFree() error {
	simple := c.name.Simple()
	switch {
	case c.old == c.name:
		return fmt.Errorf("%s has that name already. To take it out of its namespace, change the C# first", c.old.FullName())
	case c.begun:
		return nil
	case len(c.class.Declarations(simple)) > 0 && simple != c.old.Simple():
		return fmt.Errorf("%s has a member called %s, and C# lets no class share its name with one; choose another", c.class.Name, simple)
	}
	for _, t := range c.snapshot.Types().Named(c.name.FullName()) {
		if t.FullName() == c.name.FullName() {
			return fmt.Errorf("the name %s is taken by %s; choose another", t.FullName(), cmp.Or(t.File, "one of Unity's classes"))
		}
	}
	return nil
}

func (c *classRename) inScripts() error {
	old, simple := c.old.Simple(), c.name.Simple()
	mentions, err := c.mentionsOf(old, old, c.class.Name)
	c.inMentions(mentions, old, simple)
	if short := strings.TrimSuffix(old, "Attribute"); short != old && short != "" && err == nil {
		mentions, err = c.mentionsOf(short, old, c.class.Name)
		mentions = slices.DeleteFunc(mentions, func(at mention) bool { return !at.IsAttribute })
		c.inMentions(mentions, short, cmp.Or(strings.TrimSuffix(simple, "Attribute"), simple))
	}
	return err
}

// inMentions takes the two names as the mentions spell them.
func (c *classRename) inMentions(mentions []mention, old, simple string) {
	for _, at := range mentions {
		switch isOurs := c.class.SameDeclaration(at.Type); {
		case at.Role == csharp.Quoted && old != simple && at.ArgumentOf != "MovedFrom" && c.mayNameClass(at):
			c.listLine(at.path, at.Line, whyQuoted)
		case at.Role == csharp.Quoted:
		case at.Unsure && (isOurs || at.In == nil && at.Role != csharp.Qualified || at.Role == csharp.Unclear):
			c.listLine(at.path, at.Line, whyUnsure)
		case !isOurs:
		case at.Role != csharp.DeclaredType && old != simple && c.isHidden(at):
			c.listLine(at.path, at.Line, whyHidden)
		default:
			if old != simple {
				c.respellMention(at, old, simple)
			}
			if c.old.Namespace != c.name.Namespace && !c.begun {
				c.followNamespace(at)
			}
		}
	}
}

// listCaptured lists where the new name means another type so far, such as Unity's Light, and the renamed class is in sight.
func (c *classRename) listCaptured() error {
	old, simple := c.old.Simple(), c.name.Simple()
	if c.begun || old == simple {
		return nil
	}
	mentions, err := c.mentionsOf(simple, simple)
	for _, at := range mentions {
		isType := at.Role == csharp.AsType || at.Role == csharp.Alone && at.Owner == nil
		if isType && c.class.SameDeclaration(c.snapshot.Types().Referent(at.path, at.Mention, old).Type) {
			c.listLine(at.path, at.Line, whyCaptured)
		}
	}
	return err
}

// mayNameClass leaves out the strings that are known to be tags, objects and the like.
func (c *classRename) mayNameClass(at mention) bool { return c.literalAt(at, c.old.Simple()).Kind == 0 }

func (c *classRename) isHidden(at mention) bool {
	rival := c.snapshot.Types().Referent(at.path, at.Mention, c.name.Simple())
	// A class of a namespace that is merely imported loses to one of the mention's own.
	isInOwnNamespace := at.In != nil && at.In.Namespace == c.name.Namespace && rival.Type != nil && rival.Type.Outer == ""
	return rival.Owner != nil && at.Role == csharp.Alone || rival.Type != nil && !rival.Type.SameDeclaration(c.class) && !isInOwnNamespace
}
