package schema

import (
	"strings"
)

// release is a version of Unity without its last part, as one number that sorts.
type release int

// assumedRelease stands in where a project doesn't say.
const assumedRelease = "6000.0"

// parseRelease reads 2021.3.45f1, 2022.2 or 2023. It is 0 for anything else.
func parseRelease(text string) (r release) {
	for range 3 {
		var part string
		part, text, _ = strings.Cut(text, ".")
		number := 0
		for i := 0; i < min(len(part), 4) && '0' <= part[i] && part[i] <= '9'; i++ {
			number = number*10 + int(part[i]-'0')
		}
		r = r*1000 + release(number)
	}
	return r
}

// within reads ranges such as "-2022.2,2023.1-", each of which holds its start but not its end. None means always.
func (r release) within(ranges string) bool {
	for part := range strings.SplitSeq(ranges, ",") {
		from, until, _ := strings.Cut(part, "-")
		if parseRelease(from) <= r && (until == "" || r < parseRelease(until)) {
			return true
		}
	}
	return false
}

// stream drops the patch number.
func (r release) stream() release { return r - r%1000 }
