package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/ui/termtext"
)

// report prints a row as each task ends, since a slow model takes minutes for one.
type report struct {
	out     io.Writer
	width   int
	tasks   int
	results []result
}

func newReport(out io.Writer, tasks []*task) *report {
	r := &report{out: out, width: nameWidth(tasks), tasks: len(tasks)}
	r.printRow("task", "solved", "steps", "failed calls", "tokens in", "out", "cost", "time")
	return r
}

func nameWidth(tasks []*task) int {
	width := len("total")
	for _, t := range tasks {
		width = max(width, len(t.name))
	}
	return width
}

func (r *report) printRow(name string, cells ...any) {
	fmt.Fprintf(r.out, "%-*s", r.width, name)
	fmt.Fprintf(r.out, "  %6v  %5v  %12v  %9v  %6v  %8v  %6v\n", cells...)
}

func (r *report) printCounts(name, solved string, c counts) {
	cost := fmt.Sprintf("$%.4f", c.Cost)
	if c.Unpriced {
		cost = "unknown"
	}
	failed := fmt.Sprintf("%d/%d", len(c.FailedCalls), c.Calls)
	r.printRow(name, solved, c.Steps, failed, c.InputTokens, c.OutputTokens, cost, fmt.Sprintf("%.0f s", c.Seconds))
}

func (r *report) printResult(done result) {
	r.results = append(r.results, done)
	solved := "no"
	if done.Solved {
		solved = "yes"
	}
	r.printCounts(done.Task, solved, done.counts)
	printFaults(r.out, done.Faults)
}

func (r *report) printUnfinished(name, cause string) {
	fmt.Fprintf(r.out, "%-*s  not finished\n", r.width, name)
	printFaults(r.out, []string{cause})
}

func (r *report) printTotals(build string) {
	if len(r.results) == 0 {
		return
	}
	var total counts
	solved, otherBuilds := 0, 0
	for _, done := range r.results {
		total.add(done.counts)
		if done.Solved {
			solved++
		}
		if done.Build != build {
			otherBuilds++
		}
	}
	r.printCounts("total", fmt.Sprintf("%d/%d", solved, len(r.results)), total)
	share := 100 * float64(len(total.FailedCalls)) / float64(max(total.Calls, 1))
	fmt.Fprintf(r.out, "\n%s solved %d of %d; %.1f%% of calls failed%s.\n", r.results[0].Model, solved, len(r.results), share, tally(total.FailedCalls))
	if left := r.tasks - len(r.results); left > 0 {
		fmt.Fprintf(r.out, "Not finished, and not counted: %d.\n", left)
	}
	if otherBuilds > 0 {
		fmt.Fprintf(r.out, "Kept from another build of cc4u: %d.\n", otherBuilds)
	}
}

// tally gives " (edit 2, read 1)".
func tally(tools []string) string {
	if len(tools) == 0 {
		return ""
	}
	times := map[string]int{}
	for _, tool := range tools {
		times[tool]++
	}
	var parts []string
	for _, tool := range slices.Sorted(maps.Keys(times)) {
		parts = append(parts, fmt.Sprintf("%s %d", termtext.Line(tool, 40), times[tool]))
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

func printFaults(out io.Writer, faults []string) {
	for _, fault := range faults {
		fmt.Fprintln(out, "  -", termtext.Line(fault, 500))
	}
}

func printTasks(out io.Writer, tasks []*task) {
	width := nameWidth(tasks)
	for _, t := range tasks {
		fmt.Fprintf(out, "%-*s  %s\n", width, t.name, strings.Join(t.Tags, ", "))
	}
}
