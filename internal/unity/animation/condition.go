package animation

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/yaml"
)

// Mode is Unity's AnimatorConditionMode.
type Mode int

// The modes of a condition.
const (
	If       Mode = 1
	IfNot    Mode = 2
	Greater  Mode = 3
	Less     Mode = 4
	Equals   Mode = 6
	NotEqual Mode = 7
)

var operators = map[Mode]string{Greater: ">", Less: "<", Equals: "==", NotEqual: "!="}

// Condition is one test of a parameter.
type Condition struct {
	Mode      Mode
	Parameter string
	Threshold float32
}

func readCondition(item yaml.Node) Condition {
	return Condition{Mode(item.Get("m_ConditionMode").Int()), item.Get("m_ConditionEvent").Text(), floatAt(item.Get("m_EventTreshold"))}
}

// String is the condition as ParseConditions reads it.
func (c Condition) String() string {
	switch c.Mode {
	case If:
		return c.Parameter
	case IfNot:
		return "!" + c.Parameter
	default:
		return fmt.Sprintf("%s %s %s", c.Parameter, cmp.Or(operators[c.Mode], fmt.Sprint("mode ", int(c.Mode))), Number(c.Threshold))
	}
}

// Fits reports whether Unity can test a parameter of a type in that way.
func (m Mode) Fits(t ParameterType) bool {
	switch m {
	case If:
		return t == Bool || t == Trigger
	case IfNot:
		return t == Bool
	case Greater, Less:
		return t == Float || t == Int
	default:
		return t == Int
	}
}

var (
	conjunction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\s+and\s+|&&`) })
	comparison  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.+?)\s*([<>!=]=|[<>=])\s*([^<>=]+)$`) })
	negation    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(!|not\s)\s*`) })
)

// ParseConditions reads "Speed > 0.1", "Jump" or "!Grounded", or several with "and" between them.
func (c *Controller) ParseConditions(text string) (conditions []Condition, err error) {
	parts := []string{text}
	if _, err := c.parseCondition(text); err != nil { // a parameter's name may hold an "and"
		parts = conjunction().Split(text, -1)
	}
	for _, part := range parts {
		condition, err := c.parseCondition(part)
		switch {
		case err != nil && (strings.Contains(part, "||") || strings.Contains(strings.ToLower(part), " or ")):
			return nil, fmt.Errorf("%q: a transition needs all of its conditions; for either of two, add two transitions", text)
		case err != nil:
			return nil, fmt.Errorf("the condition %q: %w", strings.TrimSpace(part), err)
		}
		conditions = append(conditions, condition)
	}
	return conditions, nil
}

func (c *Controller) parseCondition(text string) (Condition, error) {
	name, operator, operand := strings.TrimSpace(text), "==", "true"
	if p, err := c.FindParameter(name); err != nil || p.Name != name {
		if match := comparison().FindStringSubmatch(name); match != nil {
			name, operator, operand = match[1], match[2], strings.ToLower(match[3])
		} else if not := negation().FindString(name); not != "" {
			name, operand = name[len(not):], "false"
		}
	}
	p, err := c.FindParameter(name)
	if err != nil {
		return Condition{}, err
	}
	if operator == "=" {
		operator = "=="
	}
	condition := p.compared(operator, operand)
	if condition.Mode == 0 || !condition.Mode.Fits(p.Type) {
		forms := map[ParameterType]string{
			Float: `"%[1]s > 0.1" or "%[1]s < 0.1"`, Int: `"%[1]s == 1", or with !=, > or <`, Bool: `"%[1]s" or "!%[1]s"`, Trigger: `"%[1]s"`,
		}
		return Condition{}, fmt.Errorf("%[1]s is of type %[2]s, which Unity tests only as "+cmp.Or(forms[p.Type], "it knows"), p.Name, p.Type)
	}
	return condition, nil
}

// compared returns a condition with no mode if there is none for the comparison.
func (p *Parameter) compared(operator, operand string) Condition {
	c := Condition{Parameter: p.Name}
	if p.Type == Bool || p.Type == Trigger {
		if wanted, err := strconv.ParseBool(operand); err == nil && (operator == "==" || operator == "!=") {
			if c.Mode = IfNot; wanted == (operator == "==") {
				c.Mode = If
			}
		}
		return c
	}
	number, err := strconv.ParseFloat(strings.TrimSuffix(operand, "f"), 32)
	switch {
	case err != nil, math.IsNaN(number), math.IsInf(number, 0), p.Type == Int && number != math.Trunc(number):
		return c
	case p.Type == Int && operator == ">=":
		operator, number = ">", number-1
	case p.Type == Int && operator == "<=":
		operator, number = "<", number+1
	}
	for mode, spelling := range operators {
		if spelling == operator {
			c.Mode, c.Threshold = mode, float32(number)
		}
	}
	return c
}
