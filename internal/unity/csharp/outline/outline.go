package outline

import (
	"slices"
	"strings"
)

// Outline returns each type of one file, nested ones too, with its own members only.
func Outline(src []byte) []*Script {
	p := parser{cursor: cursor{tokens: tokenize(src)}, aliases: map[string]typeName{}}
	for p.peek() != "" {
		p.declarations(scope{})
		p.next() // a brace too many
	}

	// Partial parts, and the branches of an #if, declare a type again.
	var scripts []*Script
	for _, script := range p.scripts {
		if i := slices.IndexFunc(scripts, script.sameType); i >= 0 {
			scripts[i].merge(script)
		} else {
			scripts = append(scripts, script)
		}
	}
	return scripts
}

type parser struct {
	cursor
	usings  []string
	aliases map[string]typeName
	scripts []*Script
}

// scope is what a declaration stands in.
type scope struct {
	namespace string
	owner     *Script // nil outside any type
	depth     int
}

// declarations reads up to the end of the block.
func (p *parser) declarations(in scope) {
	for !p.atBlockEnd() {
		head := p.heading()
		switch keyword := p.peek(); {
		case keyword == "using" && in.owner == nil:
			p.using()
		case keyword == "namespace":
			p.next()
			inner := scope{namespace: dotted(in.namespace, p.name().dotted), depth: in.depth}
			if p.accept(";") {
				in = inner
			} else {
				p.block(inner)
			}
		case slices.Contains([]string{"class", "struct", "interface", "enum", "record"}, keyword):
			p.typeDeclaration(head, in)
		case in.owner == nil || keyword == "delegate" || keyword == "event":
			p.skipMember()
		default:
			p.member(head, in.owner)
		}
	}
}

func (p *parser) block(in scope) {
	if in.depth++; in.depth > maxNesting || !p.accept("{") {
		p.skipMember()
		return
	}
	p.declarations(in)
	p.accept("}")
}

func (p *parser) using() {
	p.next()
	p.accept("static")
	if name := p.name().dotted; p.accept("=") {
		p.aliases[name] = p.name()
	} else {
		p.usings = append(p.usings, name)
	}
	p.skipMember()
}

func (p *parser) typeDeclaration(head heading, in scope) {
	keyword := p.next().text
	if keyword == "record" {
		if keyword = "class"; p.peek() == "class" || p.peek() == "struct" {
			keyword = p.next().text
		}
	}
	line := p.ahead(0).line
	name := p.name()
	if name.dotted == "" {
		return
	}
	script := &Script{
		Name: name.dotted, Namespace: in.namespace, Lineage: []string{name.dotted}, Complete: true, Line: line,
		Abstract:     head.is("abstract") || head.is("static") || keyword == "interface",
		Enum:         keyword == "enum",
		Serializable: head.has("Serializable"),
		Requires:     head.requiredComponents(),
		keyword:      keyword, partial: head.is("partial"), arity: name.arity,
	}
	if in.owner != nil {
		script.outer = dotted(in.owner.outer, in.owner.Name)
	}
	p.scripts = append(p.scripts, script)
	if script.Enum {
		if p.accept(":") {
			script.Underlying = p.typeText()
		}
		p.skipMember()
		return
	}
	p.baseList(script)
	in.owner = script
	p.block(in)
}

// baseList reads up to the type's body. With an #if there can be several lists.
func (p *parser) baseList(script *Script) {
	for !p.atBlockEnd() && p.peek() != "{" && p.peek() != ";" {
		switch {
		case p.accept("where"):
			p.skipUntil("{")
		case p.accept(":") || p.accept(","):
			p.addBase(script, p.name())
		default:
			p.skip()
		}
	}
}

func (p *parser) addBase(script *Script, base typeName) {
	if alias, ok := p.aliases[base.dotted]; ok {
		base = alias
	}
	if base.dotted == "" {
		return
	}
	for outer := script.fullName(); outer != ""; {
		outer = outer[:max(strings.LastIndexByte(outer, '.'), 0)]
		base.scopes = append(base.scopes, outer)
	}
	base.scopes = append(base.scopes, p.usings...)
	// Only the first of a list can be a class.
	if len(script.bases) == 0 && script.mayHideMembers(base) {
		script.Complete = false
	}
	script.bases = append(script.bases, base)
	script.Lineage = appendNew(script.Lineage, base.simple())
}
