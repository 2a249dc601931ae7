package config

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"
)

const (
	tokenVariable   = "ANTHROPIC_AUTH_TOKEN"
	headersVariable = "ANTHROPIC_CUSTOM_HEADERS"
)

// headers lays those of the environment, one to a line, over those of the settings.
func (s Settings) headers(p preset) (http.Header, error) {
	headers := http.Header{}
	for name, value := range p.Headers {
		headers.Set(name, strings.TrimSpace(value))
	}
	for i, line := range strings.Split(s.anthropicVariable(headersVariable), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		name, value, found := strings.Cut(line, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		err := checkHeader(name, value)
		if !found {
			err = errors.New(`there is no colon; write "Name: value"`)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d of %s: %w", i+1, headersVariable, err)
		}
		headers.Set(name, value)
	}
	return headers, nil
}

// checkHeader quotes neither a value nor a bad name, which may be a secret in the wrong place.
func checkHeader(name, value string) error {
	inName := func(r rune) bool {
		return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("!#$%&'*+-.^_`|~", r))
	}
	switch {
	case name == "" || strings.TrimFunc(name, inName) != "":
		return errors.New("a header's name is empty, or has a space or another character that no name has")
	case slices.Contains([]string{"Host", "Content-Length", "Transfer-Encoding", "Accept-Encoding"}, http.CanonicalHeaderKey(name)):
		return fmt.Errorf("the header %s belongs to the connection, and cannot be set", name)
	case strings.ContainsFunc(value, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }):
		return fmt.Errorf("the header %s has a line break or another control character", name)
	}
	return nil
}
