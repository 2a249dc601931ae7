package compile

import (
	"fmt"
	"strings"
	"time"

	"cc4u/internal/unity/prose"
)

// Status is the answer. Only Passed is a pass.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Unknown Status = "unknown"
)

// Report is the outcome of compiling, or of reading the Editor's log.
type Report struct {
	Status   Status       `json:"status"`
	Errors   []Diagnostic `json:"errors"`
	Omitted  int          `json:"omitted,omitempty"` // further errors
	Unknown  []string     `json:"unknown,omitempty"` // what kept it from knowing
	Compiled []string     `json:"compiled,omitempty"`
	Skipped  []string     `json:"skipped,omitempty"` // assemblies that refer to one that failed
	Log      *Log         `json:"log,omitempty"`
}

func newReport() *Report { return &Report{Status: Passed, Errors: []Diagnostic{}} }

func (r *Report) doubt(reason error) {
	r.Unknown = append(r.Unknown, reason.Error())
	if r.Status == Passed {
		r.Status = Unknown
	}
}

func (r *Report) fail(errs diagnostics) {
	kept := min(len(errs.list), maxErrors-len(r.Errors))
	r.Errors = append(r.Errors, errs.list[:kept]...)
	r.Omitted += len(errs.list) - kept + errs.omitted
	if len(r.Errors) > 0 {
		r.Status = Failed
	}
}

// maxNames bounds a list of assemblies or of reasons in the text.
const maxNames = 10

// Text is the report for people and models. Its errors take at most limit bytes.
func (r *Report) Text(limit int) string {
	lines := []string{r.headline()}
	if r.Log != nil && r.Log.Ours {
		lines = append(lines, r.Log.describe(time.Now()))
	}
	lines = append(lines, ErrorLines(r.Errors, r.Omitted, limit)...)
	if len(r.Skipped) > 0 {
		lines = append(lines, "Not compiled, since they depend on what failed: "+prose.List(r.Skipped, maxNames)+".")
	}
	for _, reason := range prose.Abridge(r.Unknown, maxNames) {
		lines = append(lines, "Unknown: "+reason)
	}
	return strings.Join(lines, "\n")
}

func (r *Report) headline() string {
	switch count := len(r.Errors) + r.Omitted; {
	case count > 0:
		return prose.Count(count, "compile error") + "."
	case r.Status == Unknown:
		return "Can't tell whether the scripts compile."
	case r.Log != nil:
		return "No errors in the Editor's last compilation."
	case len(r.Compiled) == 0:
		return "No errors: nothing has changed since the Editor compiled."
	}
	return "No errors in " + prose.List(r.Compiled, maxNames) + "."
}

// ErrorLines lists as many errors as fit in limit bytes, and counts the rest with those omitted before.
func ErrorLines(errs []Diagnostic, omitted, limit int) (lines []string) {
	for _, d := range errs {
		if limit -= len(d.String()) + 1; limit < 0 {
			break
		}
		lines = append(lines, d.String())
	}
	if rest := len(errs) - len(lines) + omitted; rest > 0 {
		lines = append(lines, fmt.Sprintf("%d more are not shown; fix these first.", rest))
	}
	return lines
}
