package outline

// member is a field, property or method, read as far as its name.
type member struct {
	heading
	owner *Script
	name  string
	typ   string
	line  int
}

func (c *cursor) member(head heading, owner *Script) {
	m := member{heading: head, owner: owner, typ: c.typeText()}
	m.line = c.ahead(0).line
	m.name = c.name().simple()
	switch {
	case m.typ == "" || m.name == "" || m.name == "this" || m.name == "operator" || m.typ == "implicit" || m.typ == "explicit":
		c.skipMember()
	case c.peek() == "(":
		c.method(m)
	case c.peek() == "{":
		c.property(m)
	case c.peek() == "=" || c.peek() == "," || c.peek() == ";":
		c.fields(m)
	default:
		c.skipBody()
	}
}

// skipBody passes a block, or an expression and its semicolon.
func (c *cursor) skipBody() {
	if c.peek() == "=>" || c.peek() == "=" {
		c.skipUntil(";")
	}
	c.skipMember()
}

func (c *cursor) method(m member) {
	m.addMethod(m.name, c.group(")").parameterTypes(), m.is("public"))
	// Anything else is the same method's heading in the next branch of an #if.
	if next := c.peek(); next == "{" || next == "=>" || next == ";" || next == "where" {
		c.skipBody()
	}
}

func (c *cursor) parameterTypes() (types []string) {
	for c.peek() != "" {
		c.heading()
		for c.accept("out") || c.accept("in") || c.accept("params") || c.accept("this") {
			c.heading()
		}
		types = append(types, c.typeText())
		c.skipUntil(",")
		c.next()
	}
	return types
}

func (c *cursor) property(m member) {
	hasSetter := false
	for accessors := c.group("}"); !accessors.atBlockEnd(); accessors.skipBody() {
		head := accessors.heading()
		if keyword := accessors.next().text; keyword == "set" || keyword == "init" {
			hasSetter = true
			m.addMethod("set_"+m.name, []string{m.typ}, m.is("public") && len(head.modifiers) == 0)
		}
	}
	// With no setter the backing field is readonly.
	if hasSetter && m.asksToSerialize() && m.hasFieldTarget() {
		m.name = "<" + m.name + ">k__BackingField"
		m.addField()
	}
	if c.peek() == "=" {
		c.skipBody()
	}
}

func (c *cursor) fields(m member) {
	for {
		if m.name != "" && (m.is("public") || m.asksToSerialize()) {
			m.addField()
		}
		if c.skipUntil(","); !c.accept(",") {
			c.accept(";")
			return
		}
		m.line = c.ahead(0).line
		m.name = c.name().dotted
	}
}

func (m member) addField() {
	if !m.barsSerializing() {
		m.owner.addField(Field{Name: m.name, Type: m.typ, FormerNames: m.formerNames(), Line: m.line})
	}
}

func (m member) addMethod(name string, params []string, public bool) {
	if !m.is("static") {
		m.owner.addMethod(Method{Name: name, Params: params, Public: public, Line: m.line})
	}
}
