package textfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	maxListed     = 10 // matches named when old is not unique
	maxShownLines = 30
	maxShownWidth = 300
	minSimilarity = 0.4
)

func (d *Document) ambiguityError(matches []int) error {
	count := strconv.Itoa(len(matches))
	if len(matches) > maxListed {
		matches, count = matches[:maxListed], fmt.Sprintf("more than %d", maxListed)
	}
	lines := make([]string, len(matches))
	for i, at := range matches {
		lines[i] = strconv.Itoa(d.lineAt(at))
	}
	return fmt.Errorf("old matches %s times (lines %s); add surrounding text to make it unique, or set all", count, strings.Join(lines, ", "))
}

// missError shows what the caller probably meant, which saves it a read.
func (d *Document) missError(old string) error {
	if note := d.format.Note(d.raw); note != "" && !isASCII(old) {
		return fmt.Errorf("old was not found: %s", note)
	}
	if strings.Contains(strings.ReplaceAll(d.text, "\r", "\n"), old) {
		return errors.New(`old was not found: lines there end in a lone CR; write each as \r`)
	}
	lines := strings.Split(strings.TrimSuffix(d.text, "\n"), "\n")
	first, end := closestLines(lines, strings.Split(strings.Trim(old, "\n"), "\n"))
	if first == end {
		return errors.New("old was not found, nor anything like it; read the file and copy the text exactly")
	}
	var msg strings.Builder
	fmt.Fprintf(&msg, "old was not found; copy it exactly, with its tabs and spaces. The nearest text is at line %d:", first+1)
	for _, line := range lines[first:min(end, first+maxShownLines)] {
		fmt.Fprintf(&msg, "\n%.*s", maxShownWidth, line)
	}
	return errors.New(msg.String())
}

// closestLines slides a window as tall as wanted over lines, and returns the one that shares the most
// byte pairs with it (Dice's coefficient). The range is empty if none comes close.
func closestLines(lines, wanted []string) (first, end int) {
	missing := make([]int32, 1<<16) // of each pair: how many more wanted has than the window
	var shared, total int
	for _, line := range wanted {
		eachPair(line, func(pair uint16) { missing[pair]++; total++ })
	}
	enter := func(pair uint16) {
		total++
		if missing[pair]--; missing[pair] >= 0 {
			shared++
		}
	}
	leave := func(pair uint16) {
		total--
		if missing[pair]++; missing[pair] > 0 {
			shared--
		}
	}
	best := minSimilarity
	for i, line := range lines {
		eachPair(line, enter)
		if i >= len(wanted) {
			eachPair(lines[i-len(wanted)], leave)
		}
		if score := 2 * float64(shared) / float64(max(total, 1)); score > best {
			best, first, end = score, max(0, i+1-len(wanted)), i+1
		}
	}
	return first, end
}

// eachPair skips white space, the usual cause of a miss.
func eachPair(line string, visit func(pair uint16)) {
	var pair uint16
	for _, b := range []byte(line) {
		if b > ' ' {
			pair = pair<<8 | uint16(b)
			visit(pair)
		}
	}
}
