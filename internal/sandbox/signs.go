package sandbox

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
)

// limit is something that the sandbox forbids, and what programs print when they run into it.
type limit struct {
	says    string
	phrases []string // in lower case; the Chinese are the C library's
	isVague bool     // commands that work print these too
}

func (l limit) showsIn(lowerCase []byte) bool {
	return slices.ContainsFunc(l.phrases, func(phrase string) bool { return bytes.Contains(lowerCase, []byte(phrase)) })
}

// signs watches a command's output for them. It holds only the end of it.
type signs struct {
	limits []limit
	met    []bool
	advice string
	tail   []byte
}

// tailBytes holds the last few lines, and so also a phrase that two writes divide.
const tailBytes = 2048

func newSigns(l layout, access Access) *signs {
	s := &signs{advice: "If it can't be done within that, send the call again with outside set to true, which asks the user."}
	notPermitted := []string{"operation not permitted", "不允许的操作"}
	writing := limit{
		says:    "only the workspace and $TMPDIR can be changed, and there not Git's hooks and config, .mcp.json, .cc4u or .claude",
		phrases: []string{"read-only file system", "device or resource busy", "只读文件系统", "设备或资源忙"},
	}
	if runtime.GOOS == "darwin" { // Seatbelt has one answer to everything
		writing.phrases = notPermitted
	}
	if access == ReadOnly {
		writing.says, s.advice = "only $TMPDIR can be changed", "Do what you can without it, and say so in your report."
	}
	secrets := limit{says: "cc4u's settings and state are hidden", isVague: true}
	for _, dir := range l.hidden {
		secrets.phrases = append(secrets.phrases, strings.ToLower(dir))
	}
	s.limits = []limit{writing, secrets, {
		says: "Unix sockets, such as Docker's or an SSH agent's, can't be used", phrases: append(notPermitted, "socketexception (13)"),
	}}
	s.limits = append(s.limits, limit{says: "the keychain can't be used", phrases: []string{"cssm_moduleload"}})
	if !l.network {
		s.limits = append(s.limits, limit{says: "the network is off, and that includes this machine's servers and those of other commands", phrases: []string{
			"network is unreachable", "could not resolve", "name resolution", "name or service not known", "nodename nor servname",
			"connection refused", "failed to connect", "couldn't connect", "eai_again", "enotfound", "econnrefused", "nu1301",
			"网络不可达", "域名解析", "拒绝连接", "连接被拒绝",
		}})
	}
	s.met = make([]bool, len(s.limits))
	return s
}

func (s *signs) Write(p []byte) (int, error) {
	s.tail = append(s.tail, p...)
	text := bytes.ToLower(s.tail)
	for i, l := range s.limits {
		s.met[i] = s.met[i] || l.showsIn(text)
	}
	s.tail = slices.Delete(s.tail, 0, max(0, len(s.tail)-tailBytes))
	return len(p), nil
}

// explain returns "" if nothing in the output points to the sandbox.
// Exit status 0 proves little, as in `make | tail`, so then the last lines still count.
func (s *signs) explain(hasFailed bool) string {
	var met []string
	for i, l := range s.limits {
		if hasFailed && s.met[i] || !l.isVague && l.showsIn(bytes.ToLower(s.tail)) {
			met = append(met, l.says)
		}
	}
	if len(met) == 0 {
		return ""
	}
	opening := "The sandbox may have caused this: "
	if !hasFailed {
		opening = "If that shows a failure, the sandbox may have caused it: "
	}
	return opening + strings.Join(met, "; ") + ". " + s.advice
}
