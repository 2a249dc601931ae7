package frontmatter

import (
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Fields are a file's front matter. A value has no type until it is asked for, so an odd one
// in a field that nobody reads does no harm. Keys match in any letter case, with or without - and _.
type Fields struct{ nodes map[string]*yaml.Node }

// Text returns a field on one line, or "" if it is missing.
func (f Fields) Text(key string) string {
	return strings.Join(strings.Fields(flatten(f.nodes[foldKey(key)])), " ")
}

// IsTrue reports whether a field says yes.
func (f Fields) IsTrue(key string) bool {
	text := strings.ToLower(f.Text(key))
	return text == "true" || text == "yes" || text == "on"
}

// listItem is a word, with any arguments that it has in parentheses, as in Bash(git add, git commit).
var listItem = regexp.MustCompile(`[^\s,，、;()\[\]"']+(\([^)]*\))?`)

// List returns the words of a field, whether it is a YAML list or a string with commas or spaces.
// A field that is missing or blank gives nil, and [] an empty list.
func (f Fields) List(key string) ([]string, error) {
	node := f.nodes[foldKey(key)]
	if node != nil && node.Kind == yaml.MappingNode {
		return nil, fmt.Errorf("%s must be a list, such as [a, b]", key)
	}
	items := listItem.FindAllString(flatten(node), -1)
	if items == nil && node != nil && node.Kind == yaml.SequenceNode {
		return []string{}, nil
	}
	return items, nil
}

// Items returns the entries of a YAML list, or of a text with commas. Unlike List, it keeps spaces, and what is in brackets, together.
func (f Fields) Items(key string) (items []string) {
	node := f.nodes[foldKey(key)]
	if node == nil {
		return nil
	}
	for _, entry := range append([]*yaml.Node{node}, node.Content...) {
		text, depth := entry.Value, 0
		if entry == node && strings.HasPrefix(strings.TrimSpace(text), "[") { // a list that YAML refused, such as [*.cs]
			text = strings.TrimSuffix(strings.TrimSpace(text)[1:], "]")
		}
		for item := range strings.FieldsFuncSeq(text, func(c rune) bool {
			depth += strings.Count("({", string(c)) - strings.Count(")}", string(c))
			return c == '\n' || c == ',' && depth <= 0
		}) {
			if item = strings.Trim(strings.TrimPrefix(strings.TrimSpace(item), "- "), ` "'`); item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}

// flatten also reads "[Draft]" and "{name}", which look like text and are collections to YAML.
// It follows an alias only to a scalar: one to a collection can form a loop.
func flatten(node *yaml.Node) string {
	switch {
	case node == nil || node.ShortTag() == "!!null":
		return ""
	case node.Kind == yaml.AliasNode:
		return node.Alias.Value
	}
	words := []string{node.Value}
	for _, child := range node.Content {
		words = append(words, flatten(child))
	}
	return strings.Join(words, " ")
}

var keySeparators = strings.NewReplacer("-", "", "_", "")

func foldKey(key string) string { return keySeparators.Replace(strings.ToLower(key)) }

// fieldStart also takes the full-width colon that a Chinese input method types.
var fieldStart = regexp.MustCompile(`(?m)^([\w-]+)[ \t]*[:：]`)

// parseFields never fails. Much front matter isn't YAML ("description: Use when: ..."), and is then
// read field by field, taking each value that YAML refuses as it was typed.
func parseFields(head string) Fields {
	f := Fields{nodes: map[string]*yaml.Node{}}
	if f.addYAML(head) {
		return f
	}
	starts := fieldStart.FindAllStringSubmatchIndex(head, -1)
	for i, start := range starts {
		end := len(head)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		key, value := head[start[2]:start[3]], head[start[1]:end]
		if !f.addYAML(key + ": " + value) {
			f.nodes[foldKey(key)] = &yaml.Node{Kind: yaml.ScalarNode, Value: blockIndicator.ReplaceAllString(value, "")}
		}
	}
	return f
}

var blockIndicator = regexp.MustCompile(`^\s*[|>][+-]?\s*\n`)

// addYAML reports whether text is a YAML mapping.
func (f Fields) addYAML(text string) bool {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return false
	}
	pairs := document.Content[0].Content
	for i := 0; i+1 < len(pairs); i += 2 {
		key := pairs[i].Value
		if strings.ContainsAny(key, ":：") { // YAML missed the first colon of "description：Use when: ..."
			return false
		}
		f.nodes[foldKey(key)] = pairs[i+1]
	}
	return true
}
