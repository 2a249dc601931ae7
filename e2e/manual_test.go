package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	markdownLink    = regexp.MustCompile(`\]\(([^):]+)\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*?)\r?$`)
	notInAnchor     = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)
)

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) map[string]bool {
	anchors, counts := map[string]bool{}, map[string]int{}
	for _, heading := range markdownHeading.FindAllStringSubmatch(page, -1) {
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")
		anchors[strings.TrimSuffix(anchor+"-"+strconv.Itoa(counts[anchor]), "-0")] = true
		counts[anchor]++
	}
	return anchors
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	must(t, err)
	links := 0
	for _, page := range append(pages, "../README.md", "../README.zh-CN.md", "../examples/CoinRun/README.md") {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, link := range markdownLink.FindAllStringSubmatch(string(text), -1) {
			links++
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			_, err := os.Stat(target)
			if linked, _ := os.ReadFile(target); err != nil || anchor != "" && !anchorsOf(string(linked))[anchor] { // a folder has no text
				t.Errorf("%s links to %s, which is not there", page, link[1])
			}
		}
	}
	equal(t, "whether links were found", links > 100, true)
}
