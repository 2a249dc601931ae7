package project

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/yaml"
)

// meta is what a scan keeps of a .meta file.
type meta struct {
	path     string
	guid     string
	encoded  bool   // its GUID is in Tuanjie's base64
	ofFolder bool   // it says folderAsset
	text     []byte // only if there is more to find in it, which spares reading it again
}

// signsOfMore show another GUID, an animation event or a merge conflict.
var signsOfMore = [][]byte{[]byte("guid"), []byte("GUID"), []byte("functionName"), []byte(">>>>")}

// readMeta doesn't parse the file: this runs for every asset at every request. It keeps no part of data.
func readMeta(path string, data []byte) meta {
	data = asUTF8(data)
	m := meta{path: path}
	value, rest := topLevelValue(data, "guid:")
	if value = strings.Trim(value, `"'`); yaml.IsGUID(value) {
		m.guid = strings.ToLower(value)
	} else if decoded, err := base64.StdEncoding.DecodeString(value); err == nil && len(decoded) >= 32 {
		m.encoded = true
	}
	m.ofFolder = bytes.HasPrefix(bytes.TrimSpace(rest), []byte("folderAsset: yes"))
	if m.guid == "" || slices.ContainsFunc(signsOfMore, func(sign []byte) bool { return bytes.Contains(rest, sign) }) {
		m.text = append([]byte{}, data...)
	}
	return m
}

// topLevelValue returns the value of a key that is not indented, and the lines after it.
func topLevelValue(data []byte, key string) (value string, rest []byte) {
	for rest = bytes.TrimPrefix(data, []byte("\uFEFF")); len(rest) > 0; {
		var line []byte
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
		if value, ok := bytes.CutPrefix(line, []byte(key)); ok {
			return string(bytes.TrimSpace(value)), rest
		}
	}
	return "", nil
}

// asUTF8 decodes UTF-16, which Windows PowerShell writes, and copies nothing else.
func asUTF8(data []byte) []byte {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return []byte(textfile.String(data))
	}
	return data
}
