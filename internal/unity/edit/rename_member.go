package edit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/schema"
)

// memberRename is that of a field, a property, or all the overloads of a method.
type memberRename struct {
	*renaming
	old, name string
	owner     *schema.Type
	member    *csharp.Member
	family    []*schema.Type // the classes and interfaces that have the member: all must agree on its name
	rivals    func() []*schema.Type
	begun     bool // the scripts declare the new name already
}

func (r *renaming) renameMember(owner *schema.Type, old, name string) error {
	m := &memberRename{renaming: r, old: old, name: name, owner: owner, begun: len(owner.Declarations(old)) == 0}
	if old == name {
		return fmt.Errorf("%s has that name already", m)
	}
	m.member = owner.Declarations(m.declared())[0]
	m.gatherFamily()
	m.rivals = sync.OnceValue(m.findRivals)
	if err := m.requireOwnAndFree(); err != nil {
		return err
	}
	if err := cmp.Or(m.requireNoMessage(), m.inScripts(), m.listCaptured()); err != nil {
		return err
	}
	if err := m.inAssets(); err != nil {
		return err
	}
	if m.begun && r.isIdle() {
		return fmt.Errorf("%s has no member %q, and nothing uses that name", owner.FullName(), old)
	}
	return nil
}

func (m *memberRename) String() string { return m.owner.Name + "." + m.old }

// declared is the name that the scripts have now.
func (m *memberRename) declared() string {
	if m.begun {
		return m.name
	}
	return m.old
}

// gatherFamily follows overrides and interfaces both ways. A base class's private namesake is another member.
func (m *memberRename) gatherFamily() {
	add := func(t *schema.Type) {
		if m.isOurs(t) {
			return
		}
		if declared := m.snapshot.Types().Declared(t.File); len(t.Args) > 0 { // the generic class itself, with any arguments
			t = declared[max(0, slices.IndexFunc(declared, t.SameDeclaration))]
		}
		m.family = append(m.family, t)
	}
	isShared := func(t *schema.Type) bool {
		return slices.ContainsFunc(slices.Concat(t.Declarations(m.old), t.Declarations(m.declared())), func(d *csharp.Member) bool {
			return t.Interface || d.Is("virtual") || d.Is("abstract") || d.Is("override")
		})
	}
	add(m.owner)
	for i := 0; i < len(m.family); i++ { //nolint:intrange // the family grows
		t := m.family[i]
		for _, derived := range m.snapshot.Types().Derived(t) {
			add(derived)
		}
		for _, super := range t.Supertypes() {
			if m.member.Kind != csharp.FieldMember && isShared(super) {
				add(super)
			}
		}
	}
}

func (m *memberRename) isOurs(t *schema.Type) bool {
	return slices.ContainsFunc(m.family, t.SameDeclaration)
}

func (m *memberRename) requireOwnAndFree() error {
	overridesOnly := true
	for _, t := range m.family {
		for _, d := range t.Declarations(m.declared()) {
			if entry, _ := m.snapshot.Entry(t.File); !entry.Own {
				return fmt.Errorf("%s has its name from %s, which is in the package cache", m, t.FullName())
			}
			overridesOnly = overridesOnly && d.Is("override")
		}
		if err := m.requireFreeIn(t); err != nil && !m.begun {
			return err
		}
	}
	if overridesOnly && !m.begun {
		return fmt.Errorf("%s overrides a member of a class that is not in the project's scripts, and must keep its name", m)
	}
	return nil
}

func (m *memberRename) requireFreeIn(t *schema.Type) error {
	taken := func(by string) error { return fmt.Errorf("the name %s is taken by %s; choose another", m.name, by) }
	if other := declarer(t, m.name); other != nil {
		return taken(fmt.Sprintf("%s.%s in %s", other.Name, m.name, other.File))
	}
	if t.Name == m.name && len(t.Declarations(m.old)) > 0 || len(m.ownTypes(t.FullName()+"."+m.name)) > 0 {
		return taken("a class")
	}
	if field := t.Loads(m.name); field != nil && field.Name != m.savedKey(m.old) {
		return taken(fmt.Sprintf("the saved values of %s.%s", t.Name, field.Name))
	}
	if slices.ContainsFunc(t.Methods(), func(other schema.Method) bool { return other.Name == m.name || other.Name == "set_"+m.name }) {
		return taken("a member that " + t.Name + " inherits")
	}
	return nil
}

// inScripts changes each mention that is sure to be of the member, and lists those that may be.
func (m *memberRename) inScripts() error {
	mentions, err := m.mentionsOf(m.old, m.old, m.declared())
	if err != nil {
		return err
	}
	for _, at := range mentions {
		switch {
		case at.Role == csharp.Quoted:
			m.inString(at)
		case at.Unsure && (at.Owner == nil || m.isOurs(at.Owner)):
			if m.isVisibleIn(at.path) {
				m.listLine(at.path, at.Line, whyUnsure)
			}
		case !m.isOurs(at.Owner):
		case at.Role == csharp.Alone && m.isHidden(at):
			m.listLine(at.path, at.Line, whyHidden)
		default:
			m.respellMention(at, m.old, m.name)
		}
	}
	return nil
}

// listCaptured lists where the new name means something else so far, such as the inherited transform.
func (m *memberRename) listCaptured() error {
	if m.begun {
		return nil
	}
	mentions, err := m.mentionsOf(m.name, m.old, m.name)
	for _, at := range mentions {
		if m.isOurs(at.Owner) {
			m.listLine(at.path, at.Line, whyCaptured)
		}
	}
	return err
}

// isVisibleIn is false outside the scripts that declare a private member.
func (m *memberRename) isVisibleIn(script string) bool {
	return slices.ContainsFunc(m.family, func(t *schema.Type) bool {
		return slices.ContainsFunc(t.Declarations(m.declared()), func(d *csharp.Member) bool {
			isPrivate := !d.Is("public") && !d.Is("protected") && !d.Is("internal") && !t.Interface && d.Kind != csharp.EnumMember
			return !isPrivate || slices.Contains(t.Files(), script)
		})
	})
}

// isHidden reports whether a variable, or a member of a nested class, would be taken for the renamed one.
func (m *memberRename) isHidden(at mention) bool {
	rival := m.snapshot.Types().Referent(at.path, at.Mention, m.name).Owner
	return at.code.HasLocal(at.Mention, m.name) || rival != nil && !m.isOurs(rival)
}

// inString changes the name of a method where Unity calls that by it. Other strings may be for reflection, or a SerializedProperty.
func (m *memberRename) inString(at mention) {
	literal := m.literalAt(at, m.old)
	isMethod := m.member.Kind == csharp.MethodMember
	callsOwn := literal.Kind == model.OwnMethodName && (literal.Receiver == "" || literal.Receiver == "this")
	switch {
	case at.ArgumentOf == "FormerlySerializedAs", literal.Kind != 0 && (!isMethod || literal.Kind != model.MessageName && literal.Kind != model.OwnMethodName):
	case callsOwn && m.isOurs(at.In), literal.Kind == model.MessageName && m.mayReceive() && len(m.rivals()) == 0:
		m.respellMention(at, m.old, m.name)
	case m.member.Kind == csharp.FieldMember && m.isInOwnInspector(at):
		m.respellMention(at, m.old, m.name)
	case callsOwn && declarer(at.In, m.old) != nil:
	default:
		m.listLine(at.path, at.Line, whyQuoted)
	}
}

var customEditor = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`CustomEditor\s*\(\s*typeof\s*\(\s*([^\s)]+)`) })

// isInOwnInspector is true of serializedObject.FindProperty in a script whose only custom editor is for one of the family.
func (m *memberRename) isInOwnInspector(at mention) bool {
	text := m.text(at.path).text
	editors := customEditor().FindAllStringSubmatch(text, -1)
	if len(editors) != 1 || !strings.HasSuffix(text[:at.Offset], ` serializedObject.FindProperty("`) && !strings.HasSuffix(text[:at.Offset], `(serializedObject.FindProperty("`) {
		return false
	}
	edited := m.ownTypes(editors[0][1])
	return len(edited) == 1 && m.isOurs(edited[0])
}

func (m *memberRename) inAssets() error {
	var keys, methods []string
	switch {
	case m.member.Kind == csharp.MethodMember:
		methods = []string{m.old}
	case m.savedKey(m.name) == "":
	case m.begun: // a field may have become a property, or the reverse
		keys = []string{m.old, schema.BackingField(m.old)}
	default:
		keys = []string{m.savedKey(m.old)}
	}
	if m.member.Kind == csharp.PropertyMember {
		methods = []string{"set_" + m.old}
	}
	if len(keys)+len(methods) == 0 {
		return nil
	}
	of := model.Of(m.family...)
	files, err := m.usersOf(model.Members(keys, methods, of), m.wordInBinaries(methods), m.adviceOnBinaries())
	if err != nil {
		return err
	}
	if len(methods) > 0 {
		if err := m.inCalls(files, methods[0], methods[0][:len(methods[0])-len(m.old)]+m.name); err != nil {
			return err
		}
	}
	if len(keys) > 0 {
		return m.inValues(files, keys)
	}
	return nil
}

// savedKey is what assets call the member if it has a name. It is empty for one that has no value.
func (m *memberRename) savedKey(name string) string {
	switch {
	case m.member.Is("static") || m.member.Is("const"):
	case m.member.Kind == csharp.FieldMember:
		return name
	case m.member.Auto:
		return schema.BackingField(name)
	}
	return ""
}

// wordInBinaries is what a binary asset has if it needs changing. It is empty if none can.
func (m *memberRename) wordInBinaries(methods []string) string {
	switch field := m.owner.Field(m.savedKey(m.declared())); {
	case field != nil && !slices.Contains(field.Former, m.savedKey(m.old)):
		return m.savedKey(m.old)
	case len(methods) > 0:
		return methods[0]
	}
	return ""
}

func (m *memberRename) adviceOnBinaries() string {
	if m.member.Kind != csharp.FieldMember {
		return ""
	}
	return fmt.Sprintf("give the field [FormerlySerializedAs(%q)], or ", m.old)
}
