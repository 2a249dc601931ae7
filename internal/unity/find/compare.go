package find

import (
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/importer"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// anyValue is what every value equals.
const anyValue = "*"

// comparison is an operator with the value on its right.
type comparison struct {
	word
	search  *Search
	pattern *regexp.Regexp // for texts: the whole after =, and any part after :
	// asset is the path that the value means. It is "" if the value is rather an object's name.
	asset func() (string, error)
}

func (s *Search) newComparison(w word) *comparison {
	c := &comparison{word: w, search: s, pattern: wildcard(w.value)}
	if w.op == ":" {
		c.pattern = wildcard("*" + w.value + "*")
	}
	c.asset = sync.OnceValues(func() (string, error) {
		isFileName := project.KindOf(w.value) != project.AssetKind{} || strings.HasPrefix(strings.ToLower(w.value), "assets/")
		if !isFileName || w.op != "=" || strings.ContainsAny(w.value, "*?>#") {
			return "", nil
		}
		return s.snapshot.Locate(s.options.Dir, w.value)
	})
	return c
}

func (c *comparison) is(keyword string) bool { return !c.quoted && strings.EqualFold(c.value, keyword) }

func (c *comparison) isOrdering() bool { return c.op != "=" && c.op != ":" }

// compare also returns what to show: the property, or of a list the items that pass.
func (c *comparison) compare(p inspector.Property) (best verdict, shown []inspector.Property, err error) {
	switch p = p.Unpacked(); {
	case c.is(anyValue) && !c.isOrdering():
		return yes, []inspector.Property{p}, nil
	case p.Value == nil && p.Is(schema.Managed) && c.is("null"):
		return yes, []inspector.Property{p}, nil
	case p.Value == nil, p.Stale && !p.Is(schema.Object):
		return unknown, nil, nil
	case p.Kind == scene.Array && !strings.HasPrefix(c.value, "["):
		best = no
		for i := range p.Children {
			v, items, err := c.compare(p.Item(i))
			if best = max(best, v); err != nil {
				return inapplicable, nil, err
			} else if v == yes {
				shown = append(shown, items...)
			}
		}
		if best == yes {
			return yes, shown, nil
		}
		return best, []inspector.Property{p}, nil
	case p.Get("m_Texture") != nil && p.Get("m_Offset") != nil: // a material's
		return c.compare(p.Child("m_Texture"))
	}
	best, err = c.compareOne(p)
	return best, []inspector.Property{p}, err
}

func (c *comparison) compareOne(p inspector.Property) (verdict, error) {
	switch isText := p.Kind == scene.Text; {
	case isReference(p) && !c.isOrdering():
		return c.compareReference(p)
	case isText && (p.Is(schema.String) || !p.Known() && !inspector.IsNumber(p.Text)) && !c.isOrdering():
		return verdictOf(c.pattern.MatchString(p.Text) || c.is("null") && p.Text == ""), nil
	case p.Get("m_PersistentCalls") != nil && !c.isOrdering():
		listeners := p.Listeners()
		return verdictOf(len(listeners) == 0 && (c.is("null") || c.is("[]")) || slices.ContainsFunc(listeners, func(l scene.Listener) bool {
			return c.pattern.MatchString(l.Method) || c.pattern.MatchString(p.Element.Asset().DescribeListener(l))
		})), nil
	case strings.Contains(c.value, anyValue) && !c.isOrdering():
		return verdictOf(c.pattern.MatchString(textOf(p))), nil
	}
	in := inspector.Input{Kind: inspector.String, Text: c.value}
	if inner, ok := strings.CutPrefix(c.value, "("); ok {
		in.Text = "[" + strings.TrimSuffix(inner, ")") + "]"
	} else if number, err := strconv.ParseFloat(strings.TrimSuffix(c.value, "f"), 64); err == nil && !inspector.IsNumber(c.value) {
		in.Text = strconv.FormatFloat(number, 'f', -1, 64) // C#'s 0.5f
	}
	if project.IsMeta(p.Element.Asset().Path) {
		in = importer.InCSharp(p, in)
	}
	holds, err := c.compareInput(p, in)
	if err != nil {
		return inapplicable, err
	}
	return verdictOf(holds), nil
}

// compareInput reads the value as set would, and then goes through its parts.
func (c *comparison) compareInput(p inspector.Property, typed inspector.Input) (bool, error) {
	if p.Value == nil {
		return false, nil
	}
	if isReference(p) && typed.IsScalar() && !c.isOrdering() {
		v, err := c.search.newComparison(word{op: c.op, value: typed.Text}).compareReference(p)
		return v == yes, err
	}
	in, _, err := p.Read(typed)
	switch p = p.Unpacked(); {
	case err != nil:
		return false, err
	case in.IsScalar() != (p.Kind == scene.Text) || !in.IsScalar() && c.isOrdering():
		return false, errOtherForm(p, c.op+c.value)
	case in.IsScalar():
		return c.compareScalar(p, in)
	case p.Kind == scene.Array && len(in.Children) != len(p.Children):
		return false, nil
	}
	for i, member := range in.Children {
		part, err := partFor(p, i, member)
		if err != nil {
			return false, err
		}
		if holds, err := c.compareInput(part, member); !holds {
			return false, err
		}
	}
	return true, nil
}

func errOtherForm(p inspector.Property, asked string) error {
	if keys := inspector.Keys(p.Value); p.Kind == scene.Struct && len(keys) > 0 {
		return p.Refusal("can't be compared with %s; name one of its parts, as in %s.%s", asked, shortPath(p.Path), keys[0])
	}
	return p.Refusal("can't be compared with %s", asked)
}

// partFor returns the item or the field that one member of a list or an object stands for.
func partFor(p inspector.Property, position int, member inspector.Input) (inspector.Property, error) {
	switch keys := inspector.Keys(p.Value); {
	case p.Kind == scene.Array:
		return p.Item(position), nil
	case member.Key != "":
		part, _, err := p.Find(member.Key)
		return part, err
	case position < len(keys):
		return p.Child(keys[position]), nil
	default:
		return p, p.Refusal("has only %d parts", len(keys))
	}
}

func (c *comparison) compareScalar(p inspector.Property, in inspector.Input) (bool, error) {
	wanted := cmp.Or(map[string]string{"true": "1", "false": "0"}[strings.ToLower(in.Text)], in.Digits())
	if p.Is(schema.String) && !c.isOrdering() || !inspector.IsNumber(p.Text) {
		if c.isOrdering() {
			return false, p.Refusal("is no number")
		}
		return strings.EqualFold(p.Text, in.Text), nil
	}
	switch {
	case !inspector.IsNumber(wanted) && p.Known():
		return false, p.Refusal("holds a number, not %s", in)
	case !inspector.IsNumber(wanted):
		return false, p.Refusal("holds a number, and its type is not at hand to tell what %s stands for; give the number", in)
	case c.op == ":" && (p.Key == "m_Bits" || p.Is(schema.Enum) && p.Type.Flags):
		have, _ := strconv.ParseInt(p.Text, 10, 64)
		want, _ := strconv.ParseInt(wanted, 10, 64)
		return have&want == want && (want != 0 || have == 0), nil
	}
	order := compareNumbers(p.Text, wanted)
	if strings.HasPrefix(c.value, "#") && p.Is(schema.Float) { // a channel, which the Inspector rounds to eight bits
		order = cmp.Compare(levelOf(p.Text), levelOf(wanted))
	}
	return order < 0 && c.op[0] == '<' || order > 0 && c.op[0] == '>' || order == 0 && c.op != "<" && c.op != ">", nil
}

func levelOf(channel string) float64 {
	value, _ := strconv.ParseFloat(channel, 64)
	return math.Round(value * math.MaxUint8)
}

// compareNumbers takes fractions in single precision, in which Unity's 0.100000001 is 0.1.
func compareNumbers(a, b string) int {
	x, errX := strconv.ParseInt(a, 10, 64)
	y, errY := strconv.ParseInt(b, 10, 64)
	if errX == nil && errY == nil {
		return cmp.Compare(x, y)
	}
	u, _ := strconv.ParseFloat(a, 32)
	v, _ := strconv.ParseFloat(b, 32)
	return cmp.Compare(u, v)
}

// compareReference takes null, missing, an asset, or what the reference is shown as: an object's name or path, or a class.
func (c *comparison) compareReference(p inspector.Property) (verdict, error) {
	switch {
	case c.is("missing"):
		return c.search.isMissing(p), nil
	case c.is("null"), c.is("none"):
		return max(verdictOf(isNone(p)), c.search.isMissing(p)), nil
	}
	file, _ := c.search.snapshot.PathOf(guidOf(p.Value))
	if asset, err := c.asset(); err != nil {
		return inapplicable, err
	} else if asset != "" {
		return verdictOf(asset == file), nil
	}
	shown := textOf(p)
	names := []string{shown, shown[strings.LastIndex(shown, ">")+1:], strings.TrimSuffix(shown, " (built-in)")}
	if file != "" {
		names = append(names, file, path.Base(file), project.Stem(file))
	}
	if builtin, ok := schema.BuiltinAt(p.Ref); ok {
		names = append(names, builtin.Name)
	}
	if p.Key == "m_Shader" {
		names = append(names, c.search.shaderName(p.Ref))
	}
	if id := p.ManagedID(); id != "" {
		names = []string{scene.ClassOf(p.Whole().Registry().Entry(id)).Name}
	} else if target := p.Element.Asset().Element(p.Ref.ID); p.Ref.IsLocal() && target != nil && target.Owner != nil {
		names = append(names, target.Owner.Name, target.Owner.Path())
	}
	return verdictOf(slices.ContainsFunc(names, func(name string) bool { return c.pattern.MatchString(strings.TrimSpace(name)) })), nil
}
