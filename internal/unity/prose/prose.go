// Package prose words the counts and lists in the reports of the Unity abilities.
package prose

import (
	"fmt"
	"strings"
)

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// A puts the article before a type's name: "a Light", "an Image", "a UIDocument".
func A(name any) string {
	text := fmt.Sprint(name)
	if strings.IndexAny(text, "AEIOaeio") == 0 {
		return "an " + text
	}
	return "a " + text
}

// Abridge returns at most so many items, and then one that counts the rest.
func Abridge(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
}

// List returns "a, b, and 3 more".
func List(items []string, most int) string { return strings.Join(Abridge(items, most), ", ") }

// Few is List with no comma before the count: "a, b and 3 more".
func Few(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}
