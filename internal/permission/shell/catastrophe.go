package shell

import (
	"slices"
	"strings"
)

// catastrophe says what a program would do that is never acceptable, or returns "".
// What is catastrophic only for certain paths shows in Step.Files instead.
func (c invocation) catastrophe() string {
	program, args := c.program(), c.args()
	given := func(wanted names) bool {
		return slices.ContainsFunc(args, func(w word) bool { return wanted.has(strings.ToLower(w.text)) })
	}
	switch {
	case strings.HasPrefix(c.words[0].text, "./") && !strings.Contains(c.words[0].text, ".."):
		return "" // the project's own ./shutdown
	case names("sudo sudoedit su doas pkexec run0 runas gsudo").has(program):
		return "takes another user's rights"
	case names("shutdown reboot halt poweroff stop-computer restart-computer").has(program),
		names("init telinit").has(program) && given("0 6"),
		names("systemctl launchctl").has(program) && given("reboot poweroff halt kexec"):
		return "stops or restarts the machine"
	case names("mkfs mke2fs mkswap wipefs blkdiscard fdisk sfdisk parted diskpart format-volume clear-disk").has(program),
		program == "format" && slices.ContainsFunc(args, isDrive),
		strings.HasPrefix(program, "mkfs."), strings.HasPrefix(program, "newfs"),
		program == "diskutil" && given("erasedisk erasevolume zerodisk secureerase partitiondisk reformat"):
		return "formats or partitions a disk"
	case program == "kill" && len(args) > 1 && args[len(args)-1].text == "-1":
		return "ends every process"
	}
	return ""
}

func isDrive(w word) bool { return strings.Index(w.text, ":") == 1 }
