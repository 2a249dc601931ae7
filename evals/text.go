package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// patterns are regular expressions that a text must all match, and must not match.
type patterns struct {
	Match  []*regexp.Regexp `yaml:"match"`
	Reject []*regexp.Regexp `yaml:"reject"`
}

func (p patterns) faults(what, text string) []string {
	var faults []string
	for _, pattern := range p.Match {
		if !pattern.MatchString(text) {
			faults = append(faults, fmt.Sprintf("%s has nothing like /%s/", what, pattern))
		}
	}
	for _, pattern := range p.Reject {
		if at := pattern.FindStringIndex(text); at != nil {
			faults = append(faults, fmt.Sprintf("%s has %q", what, text[at[0]:at[1]]))
		}
	}
	return faults
}

func (p patterns) verify(what, text string) error {
	if faults := p.faults(what, text); len(faults) > 0 {
		return errors.New(strings.Join(faults, "; "))
	}
	return nil
}

// answerCheck is about the model's last reply. Its patterns see that in lower case.
type answerCheck struct {
	Numbers  []float64 `yaml:"numbers"`
	Patterns patterns  `yaml:",inline"`
}

// An answer past these limits holds the right words only because it holds everything.
const (
	maxAnswerLength     = 3000
	maxAnswerProperties = 5
)

var (
	number         = regexp.MustCompile(`\b\d+(\.\d+)?`)
	listNumber     = regexp.MustCompile(`(?m)^\s*\d+[.)]\s`)
	listedProperty = regexp.MustCompile(`\bm_\w+\W{0,2}:`)
)

func (c answerCheck) faults(answer string) []string {
	if length := utf8.RuneCountInString(answer); length > maxAnswerLength {
		return []string{fmt.Sprintf("the answer has %d characters, more than %d", length, maxAnswerLength)}
	}
	if len(listedProperty.FindAllString(answer, -1)) > maxAnswerProperties {
		return []string{"the answer is a dump of properties"}
	}
	faults := c.Patterns.faults("the answer", strings.ToLower(answer))
	stated := number.FindAllString(withoutListNumbers(answer), -1)
	for _, want := range c.Numbers {
		if !slices.ContainsFunc(stated, func(text string) bool { return isNumber(text, want) }) {
			faults = append(faults, fmt.Sprintf("the answer lacks the number %g", want))
		}
	}
	return faults
}

// withoutListNumbers drops only those that count up from 1, since "8. The prefab has 5." is an answer.
func withoutListNumbers(text string) string {
	next := 1
	return listNumber.ReplaceAllStringFunc(text, func(found string) string {
		if strings.Trim(found, ".) \t\r\n") != strconv.Itoa(next) {
			return found
		}
		next++
		return "\n"
	})
}

func isNumber(text string, want float64) bool {
	got, err := strconv.ParseFloat(text, 64)
	return err == nil && float32(got) == float32(want)
}

var csharpStringOrComment = regexp.MustCompile(`"(\\.|[^"\\\n])*"|//.*|(?s:/\*.*?\*/)`)

// readWithoutComments leaves out those of C#, so that code which is commented out counts as gone.
func readWithoutComments(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil || filepath.Ext(path) != ".cs" {
		return string(data), err
	}
	return csharpStringOrComment.ReplaceAllStringFunc(string(data), func(found string) string {
		if found[0] == '"' {
			return found
		}
		return " "
	}), nil
}
