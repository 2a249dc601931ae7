package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"

	"cc4u/internal/ui/termtext"
)

func printLine(format string, args ...any) error {
	_, err := fmt.Println(termtext.Escape(fmt.Sprintf(format, args...)))
	return err
}

// printText writes a report of many lines to standard output.
func printText(text string) error {
	_, err := fmt.Fprintln(os.Stdout, termtext.Escape(strings.TrimRight(text, "\n")))
	return err
}

// printJSON writes value to standard output, indented.
func printJSON(value any) error {
	var encoded, safe strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The encoder lets through some characters that a terminal obeys, and termtext's \x9b is not JSON.
	for _, r := range encoded.String() {
		if r < 0x7f || termtext.Escape(string(r)) == string(r) {
			safe.WriteRune(r)
		} else {
			fmt.Fprintf(&safe, `\u%04x`, r)
		}
	}
	_, err := os.Stdout.WriteString(safe.String())
	return err
}

func printOutcome(report interface{ Text(limit int) string }, asJSON bool) error {
	if asJSON {
		return printJSON(report)
	}
	return printText(report.Text(math.MaxInt))
}

func printNotice(text string) { fmt.Fprintln(os.Stderr, "cc4u:", termtext.Escape(text)) }

// printWarning reports what a command had to do without.
func printWarning(text string) { fmt.Fprintln(os.Stderr, "warning:", termtext.Escape(text)) }
