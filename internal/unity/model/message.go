package model

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"cc4u/internal/unity/schema"
)

// EventMethods returns the names that a file's animation events call, each once, without parsing it.
func (f *File) EventMethods() []string { return valuesOf(f.Data, "functionName") }

// valuesOf returns the texts under a key, or of the overrides whose path ends in it. They are sorted, and none is empty or repeated.
func valuesOf(data []byte, key string) (values []string) {
	for rest, found := after(data, key); found; rest, found = after(rest, key) {
		line, next, _ := bytes.Cut(rest, []byte("\n"))
		value, isOwn := bytes.CutPrefix(line, []byte(":"))
		if !isOwn {
			line, _, _ = bytes.Cut(next, []byte("\n"))
			value, found = bytes.CutPrefix(bytes.TrimSpace(line), []byte("value:"))
		}
		if value = bytes.TrimSpace(value); found && len(value) > 0 {
			values = append(values, unquoted(string(value)))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// after returns what follows a key. It looks for the part from the key's last capital, since a search is as quick as its first letter is rare.
func after(data []byte, key string) (rest []byte, found bool) {
	rare := []byte(key[max(strings.LastIndexFunc(key, unicode.IsUpper), 0):])
	for end := 0; ; {
		i := bytes.Index(data[end:], rare)
		if i < 0 {
			return nil, false
		}
		if end += i + len(rare); bytes.HasSuffix(data[:end], []byte(key)) {
			return data[end:], true
		}
	}
}

func unquoted(value string) string {
	if text, err := strconv.Unquote(value); err == nil {
		return text
	}
	return value
}

// NamesMethod reports whether the literal may be the whole name of a method. Invoke on another
// receiver than the script itself is nearly always a delegate's or a UnityEvent's.
func (l Literal) NamesMethod() bool {
	return !l.Prefix && (l.Kind == MessageName || l.Kind == OwnMethodName && (l.isOnItself() || l.Member != "Invoke"))
}

func (l Literal) isOnItself() bool {
	return l.Receiver == "" || l.Receiver == "this" || l.Receiver == "base"
}

// CallerOf returns the MonoBehaviour that passes a literal to a method of its own, or nil.
func (s *Snapshot) CallerOf(l Literal) *schema.Type {
	if !l.isOnItself() {
		return nil
	}
	for _, t := range s.types.Declared(l.File) {
		if t.Name == l.Class && t.Outer == "" && t.Extends("UnityEngine.MonoBehaviour") {
			return t
		}
	}
	return nil
}

// IsUnitysCall tells Unity's SendMessage and the like from a method of the same name, if some script has a namesake.
func (s *Snapshot) IsUnitysCall(l Literal, hasNamesake bool) bool {
	if !l.isOnItself() {
		return !hasNamesake || strings.HasSuffix(l.Receiver, "ameObject") || strings.HasSuffix(l.Receiver, "ransform")
	}
	caller := s.CallerOf(l)
	return caller != nil && !slices.ContainsFunc(caller.Methods(), func(m schema.Method) bool { return m.Name == l.Member && m.File != "" })
}

// MethodLiterals returns the strings in scripts that may name a method of one of the classes, or with no class any such method.
func (s *Snapshot) MethodLiterals(ctx context.Context, method string, classes []*schema.Type) (found []Literal, err error) {
	var mu sync.Mutex
	err = s.EachOf(ctx, s.types.Mentioning(method), func(path string, data []byte) {
		mu.Lock()
		defer mu.Unlock()
		found = append(found, literalsIn(path, data)...)
	})
	found = slices.DeleteFunc(found, func(l Literal) bool {
		if l.Text != method || !l.NamesMethod() {
			return true
		}
		caller := s.CallerOf(l)
		isRelated := func(t *schema.Type) bool {
			return caller.AssignableTo(t) == schema.Yes || t.AssignableTo(caller) == schema.Yes
		}
		return l.Kind == OwnMethodName && caller != nil && len(classes) > 0 && !slices.ContainsFunc(classes, isRelated)
	})
	slices.SortFunc(found, func(a, b Literal) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return found, err
}
