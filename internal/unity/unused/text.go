package unused

import (
	"fmt"
	"strings"

	"cc4u/internal/unity/prose"
)

// Text lists the largest assets that fit into about limit bytes. If it leaves some out, it gives the advice on how to get them.
func (r *Result) Text(limit int, advice string) string {
	var text strings.Builder
	notes := r.Notes
	for ; len(notes) > 0 && strings.HasPrefix(notes[0], caution); notes = notes[1:] {
		text.WriteString(notes[0] + "\n\n")
	}
	var total int64
	for _, a := range r.Assets {
		total += a.Bytes
	}
	if len(r.Assets) == 0 {
		fmt.Fprintf(&text, "Nothing in %s is unused.\n", r.folder)
	} else {
		fmt.Fprintf(&text, "Nothing in the build reaches %s in %s, %s in all:\n", prose.Count(len(r.Assets), "asset"), r.folder, size(total))
	}
	for i, a := range r.Assets {
		line := fmt.Sprintf("%9s  %s\n", size(a.Bytes), strings.ReplaceAll(a.Path, "\n", `\n`))
		if text.Len()+len(line) > limit {
			fmt.Fprintf(&text, "... and %d more. %s\n", len(r.Assets)-i, advice)
			break
		}
		text.WriteString(line)
	}
	if len(notes) > 0 {
		text.WriteString("\n" + strings.Join(notes, "\n") + "\n")
	}
	return text.String()
}

func size(bytes int64) string {
	for i, unit := range []string{"GB", "MB", "KB"} {
		if scale := int64(1) << (10 * (3 - i)); bytes >= scale {
			return fmt.Sprintf("%.1f %s", float64(bytes)/float64(scale), unit)
		}
	}
	return fmt.Sprintf("%d B", bytes)
}
