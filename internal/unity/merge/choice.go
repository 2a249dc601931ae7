package merge

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/yaml"
)

// ChoiceKind is a way to settle a conflict.
type ChoiceKind string

// The kinds of choice.
const (
	Undecided    ChoiceKind = ""
	UseOurs      ChoiceKind = "ours"
	UseTheirs    ChoiceKind = "theirs"
	UseBoth      ChoiceKind = "both"
	UseValue     ChoiceKind = "value"
	UseSuggested ChoiceKind = "suggested"
)

// Choice settles a conflict.
type Choice struct {
	Kind  ChoiceKind
	Value string
}

// ParseChoice takes any text but the names of the other kinds for a value. Quotes make a value of those too.
func ParseChoice(text string) Choice {
	if kind := ChoiceKind(strings.ToLower(strings.TrimSpace(text))); slices.Contains([]ChoiceKind{UseOurs, UseTheirs, UseBoth, UseSuggested}, kind) {
		return Choice{Kind: kind}
	}
	if unquoted, err := strconv.Unquote(text); err == nil {
		text = unquoted
	}
	return Choice{UseValue, text}
}

// side is ours unless the choice is theirs.
func (c Choice) side() Side {
	if c.Kind == UseTheirs {
		return Theirs
	}
	return Ours
}

func choiceOf(side Side) ChoiceKind { return ChoiceKind(side.String()) }

// Choices is what the user has decided.
type Choices struct {
	ByID      map[string]Choice
	Suggested bool       // the other conflicts take their suggestions
	Rest      ChoiceKind // and what is left takes this side
}

// Add reads ID=CHOICE.
func (c *Choices) Add(pick string) error {
	id, text, found := strings.Cut(pick, "=")
	if id = strings.ToLower(strings.TrimSpace(id)); !found || id == "" {
		return fmt.Errorf("%q is no pick; write a conflict's ID and ours, theirs, both or a value: 3fa9c1=theirs", pick)
	}
	if c.ByID == nil {
		c.ByID = map[string]Choice{}
	}
	if old, repeated := c.ByID[id]; repeated && old != ParseChoice(text) {
		return fmt.Errorf("the conflict %s has two different picks", id)
	}
	c.ByID[id] = ParseChoice(text)
	return nil
}

// decide notes a conflict, and returns what was chosen for it.
func (m *merger) decide(d *dispute) Choice {
	d.id = m.idOf(d.at, d.kind)
	m.disputes[d.id], m.order = d, append(m.order, d)
	suggested, _ := m.suggestion(d)
	choice, picked := m.choices.ByID[d.id]
	switch {
	case choice.Kind == UseSuggested && suggested != Undecided, !picked && m.choices.Suggested && suggested != Undecided:
		choice = Choice{Kind: suggested}
	case !picked && (d.kind == brokenResult || d.kind == missingParameter): // it would drop all that the other side did, so it must be meant
	case !picked:
		choice = Choice{Kind: m.choices.Rest}
	case !slices.Contains(d.offers(), choice.Kind):
		m.fail(d, "it takes %s", joinChoices(d.offers()))
		choice = Choice{}
	}
	d.choice = choice
	return choice
}

func (m *merger) fail(d *dispute, format string, args ...any) {
	if m.err == nil {
		m.err = fmt.Errorf("the pick for %s doesn't fit: %s", d.id, fmt.Sprintf(format, args...))
	}
}

func (d *dispute) offers() []ChoiceKind {
	switch {
	case d.kind == bothChangedItems, d.kind == bothAddedComponent, d.kind == missingParameter:
		return []ChoiceKind{UseOurs, UseTheirs, UseBoth}
	case d.kind == bothChanged && len(d.scalars()) > 0:
		return []ChoiceKind{UseOurs, UseTheirs, UseValue}
	}
	return []ChoiceKind{UseOurs, UseTheirs}
}

func joinChoices(kinds []ChoiceKind) string {
	words := make([]string, len(kinds))
	for i, kind := range kinds {
		if words[i] = string(kind); kind == UseValue {
			words[i] = "a value"
		}
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// valueModel is the side whose text a typed value goes into.
func (d *dispute) valueModel() Side {
	if len(d.nodes[Theirs]) > len(d.nodes[Ours]) {
		return Theirs
	}
	return Ours
}

// scalars returns the parts of a number, a text, a vector or a colour, in the order in which people write them. Any other value has none.
func (d *dispute) scalars() (parts []yaml.Node) {
	items := d.nodes[d.valueModel()]
	if len(items) == 0 {
		return nil
	}
	if isOverride(items[0]) {
		for _, item := range sortedByAxis(items) {
			if wholeValue(propertyOf(item)) != d.at.field || hasReference(d.nodes) {
				return nil
			}
			parts = append(parts, item.Get("value"))
		}
		return parts
	}
	if parts = items; len(items) == 1 && items[0].IsFlow() && !items[0].IsRef() {
		parts = childrenOf(items[0])
	}
	if len(items) > 1 || slices.ContainsFunc(parts, func(n yaml.Node) bool { return n.Kind() != yaml.Scalar }) || d.at.field == "guid" {
		return nil
	}
	return parts
}

func hasReference(overrides [3][]yaml.Node) bool {
	return slices.ContainsFunc(slices.Concat(overrides[:]...), func(item yaml.Node) bool { return overrideValue(item).IsRef() })
}

func sortedByAxis(overrides []yaml.Node) []yaml.Node {
	axis := func(item yaml.Node) int {
		property := propertyOf(item)
		return strings.Index(".x.y.z.w.r.g.b.a", property[len(wholeValue(property)):])
	}
	return slices.SortedStableFunc(slices.Values(overrides), func(a, b yaml.Node) int { return axis(a) - axis(b) })
}

// withValue returns the entries of the dispute's valueModel, holding a typed value.
func (m *merger) withValue(d *dispute, typed string) (parts []piece) {
	scalars := d.scalars()
	texts := []string{typed}
	if len(scalars) > 1 {
		texts = numbersIn(typed)
	}
	if len(texts) != len(scalars) {
		m.fail(d, "it takes %d numbers, such as 1,2,3", len(scalars))
		texts = make([]string, len(scalars))
	}
	var splices []splice
	for i, scalar := range scalars {
		text, ok := spelling(texts[i], d.holdsNumbers())
		if !ok {
			m.fail(d, "it takes a number, not %q", texts[i])
		}
		if span := scalar.Span(); span.Start == scalar.KeySpan().End+1 { // an empty value, before its space
			text = " " + text
		}
		splices = append(splices, splice{scalar.Span(), text})
	}
	slices.SortFunc(splices, func(a, b splice) int { return a.Start - b.Start })
	for _, item := range d.nodes[d.valueModel()] {
		span, part := entrySpan(item), pieceOf(item)
		inside := slices.DeleteFunc(slices.Clone(splices), func(s splice) bool { return s.Start < span.Start || s.End > span.End })
		part.text = spliced(part.text, span.Start, inside)
		parts = append(parts, part)
	}
	return parts
}

// numbersIn reads 1,2,3 and [1, 2, 3], and {x: 1, y: 2, z: 3} if its parts are in order.
func numbersIn(typed string) (numbers []string) {
	var keys string
	for part := range strings.SplitSeq(strings.Trim(typed, " []{}()"), ",") {
		if key, value, named := strings.Cut(part, ":"); named {
			keys, part = keys+strings.Trim(key, ` "`), value
		}
		numbers = append(numbers, strings.TrimSpace(part))
	}
	if !slices.Contains([]string{"", "xy", "xyz", "xyzw", "rgb", "rgba"}, keys) {
		return nil
	}
	return numbers
}

// holdsNumbers is true if every side has a number there. A name may be one too.
func (d *dispute) holdsNumbers() bool {
	isText := func(item yaml.Node) bool {
		if isOverride(item) {
			item = overrideValue(item)
		}
		return item.Kind() == yaml.Scalar && !isNumber(item.Text())
	}
	return !slices.Contains([]string{"m_Name", "m_Text", "m_text"}, d.at.field) && !slices.ContainsFunc(slices.Concat(d.nodes[:]...), isText)
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.Trim(text, "0123456789+-.eE") == ""
}

// spelling returns a typed value as YAML.
func spelling(text string, numeric bool) (yamlText string, ok bool) {
	if !numeric {
		isPlain := text != "" && text == strings.TrimSpace(text) && !yaml.NeedsEscape(text) && !strings.ContainsAny(text, ":#'\"\n") && !strings.ContainsAny(text[:1], "-?,[]{}&*!|>%@`")
		if isPlain {
			return text, true
		}
		return `"` + yaml.Escape(text) + `"`, true
	}
	switch text = strings.TrimSpace(text); strings.ToLower(text) {
	case "true":
		return "1", true
	case "false":
		return "0", true
	}
	return text, isNumber(text)
}
