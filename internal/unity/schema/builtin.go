package schema

import (
	"strconv"
	"strings"
)

// The two files of resources that come with the Editor.
const (
	defaultResources = "0000000000000000e000000000000000"
)

// builtinScriptKey is what a heading has, in place of a GUID, for a script that is built in.
func builtinScriptKey(id int64) string { return "builtin:" + strconv.FormatInt(id, 10) }

func builtinScriptID(e *entry) (int64, bool) {
	digits, builtin := strings.CutPrefix(e.guid, "builtin:")
	id, _ := strconv.ParseInt(digits, 10, 64)
	return id, builtin
}
