package edit

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

var codeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)*(\(\))?$`) })

func isCodeName(target string) bool { return codeName().MatchString(target) }

// splitName cuts Game.Tank.speed at its last dot.
func splitName(name string) (qualifier, simple string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

func joinName(qualifier, simple string) string { return strings.TrimPrefix(qualifier+"."+simple, ".") }

// renameCode renames a class or one of its members, whether the scripts still have the old name or already the new one.
func (r *renaming) renameCode(target, name string) error {
	target, name = strings.TrimSuffix(target, "()"), strings.TrimSuffix(name, "()")
	for part := range strings.SplitSeq(name, ".") {
		if !csharp.IsIdentifier(part) {
			return fmt.Errorf("%q is no C# identifier; use letters, digits and _, start with no digit, and avoid keywords", name)
		}
	}
	if target == name {
		return errors.New("the new name is the old one")
	}
	qualifier, old := splitName(target)
	_, simple := splitName(name)
	holders := r.ownTypes(qualifier)
	for _, member := range []string{old, simple} {
		having := slices.DeleteFunc(slices.Clone(holders), func(t *schema.Type) bool { return declarer(t, member) == nil })
		switch {
		case len(having) > 1:
			return ambiguousType(qualifier, having)
		case len(having) == 1 && name != simple && name != joinName(qualifier, simple):
			return fmt.Errorf("a member can't move to another class; give only its new name, such as %s", simple)
		case len(having) == 1 && (member == old || len(r.ownTypes(target)) == 0):
			return r.renameMember(declarer(having[0], member), old, simple)
		}
	}
	if class, found, err := r.classRenameOf(target, name); err != nil {
		return err
	} else if found {
		return class.rename()
	}
	return r.unknownCode(target, holders)
}

// ownTypes returns the types of the project's own scripts whose full name ends in a name, in its letter case.
func (r *renaming) ownTypes(name string) []*schema.Type {
	if name == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.snapshot.Types().Named(name)), func(t *schema.Type) bool {
		entry, _ := r.snapshot.Entry(t.File)
		return !entry.Own || !strings.HasSuffix("."+t.FullName(), "."+name)
	})
}

// declarer returns the class, or the nearest base class in a script, that declares a member. It may be nil.
func declarer(class *schema.Type, member string) *schema.Type {
	for t := range class.Lineage() {
		if len(t.Declarations(member)) > 0 {
			return t
		}
	}
	return nil
}

func ambiguousType(name string, types []*schema.Type) error {
	var names []string
	for _, t := range types {
		names = append(names, fmt.Sprintf("%s (%s)", t.FullName(), t.File))
	}
	return fmt.Errorf("several classes are called %s; give the namespace too: %s", name, prose.List(names, 5))
}

func (r *renaming) unknownCode(target string, holders []*schema.Type) error {
	qualifier, old := splitName(target)
	if kind := project.KindOf(target); qualifier != "" && kind.Content != project.Unlisted && len(old) > 1 {
		return fmt.Errorf("%s looks like a file; to rename one, move it. For a class, give its name alone", target)
	}
	if len(holders) > 0 {
		return fmt.Errorf("%s has no member %q%s", holders[0].FullName(), old, nearest.Suggest(old, memberNames(holders[0])))
	}
	if len(r.snapshot.Types().Named(target))+len(r.snapshot.Types().Named(qualifier)) > 0 && len(r.ownTypes(target)) == 0 && !r.hasOwnTypeInAnyCase(target, qualifier) {
		return fmt.Errorf("%s is Unity's or a package's, and only the project's own code can be renamed", target)
	}
	var classes []string
	for _, name := range slices.Sorted(maps.Keys(r.snapshot.Types().Declaring())) {
		if r.snapshot.MayOffer(project.Entry{Path: r.snapshot.Types().Declaring()[name][0]}) {
			classes = append(classes, name)
		}
	}
	first, _, _ := strings.Cut(target, ".")
	return fmt.Errorf(`no script declares %s; give Class, Class.field or Class.Method, with the class that declares the member, `+
		`or else tag:NAME, layer:NAME or "FILE > NAME" for a parameter or an object%s`, target, nearest.Offer(slices.DeleteFunc(
		nearest.Names(first, classes), func(class string) bool { return class == first })))
}

func (r *renaming) hasOwnTypeInAnyCase(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.ContainsFunc(r.snapshot.Types().Named(name), func(t *schema.Type) bool { return len(r.ownTypes(t.FullName())) > 0 })
	})
}

func memberNames(class *schema.Type) (names []string) {
	for t := range class.Lineage() {
		for _, m := range t.Declarations("") {
			names = append(names, m.Name)
		}
	}
	return names
}

// mention is a place in a script that has the old name.
type mention struct {
	csharp.Mention
	schema.Referent
	path string
	code *csharp.Code
}

// mentionsOf finds a word in the project's own scripts. It is resolved as the first of the names that is declared.
func (r *renaming) mentionsOf(word string, names ...string) (mentions []mention, err error) {
	types := r.snapshot.Types()
	for _, path := range types.Mentioning(word) {
		t := r.text(path)
		if t.err != nil {
			r.warn("%s was not searched: %v", path, t.err)
			continue
		}
		code := csharp.NewCode(t.text)
		for _, m := range code.Mentions(word) {
			mentions = append(mentions, mention{m, types.Referent(path, m, names...), path, code})
		}
	}
	return mentions, r.ctx.Err()
}

func (r *renaming) respellMention(m mention, old, name string) {
	r.splice(m.path, patch.Splice{Span: yaml.Span{Start: m.Offset, End: m.Offset + len(old)}, Text: name})
}

// literalAt returns what a quoted word names for Unity, or the zero Literal.
func (r *renaming) literalAt(at mention, word string) model.Literal {
	script := model.File{Path: at.path, Data: project.Bytes(r.text(at.path).text)}
	for _, l := range script.Literals() {
		if l.Line == at.Line && l.Text == word && (l.Member == at.ArgumentOf || l.Property) {
			return l
		}
	}
	return model.Literal{}
}

// The reasons for which a line is listed.
const (
	whyUnsure = "The name may be another's"
	whyQuoted = "The name is in a string"
	whyHidden = "The new name means something else here, so it needs a qualifier such as this."

	whyCaptured = "The line had the new name already, and may now mean what was renamed"
)
