package shell

import (
	"slices"
	"strings"
)

// catastrophe says what a program would do that is never acceptable, or returns "".
// What is catastrophic only for certain paths shows in Step.Files instead.
func catastrophe(program string, args []word) string {
	given := func(wanted names) bool {
		return slices.ContainsFunc(args, func(w word) bool { return wanted.has(strings.ToLower(w.text)) })
	}
	switch {
	case names("sudo sudoedit su doas pkexec run0 runas gsudo").has(program):
		return "takes another user's rights"
	case names("shutdown reboot halt poweroff stop-computer restart-computer").has(program),
		names("init telinit").has(program) && given("0 6"),
		names("systemctl launchctl").has(program) && given("reboot poweroff halt kexec"):
		return "stops or restarts the machine"
	case names("mkfs mke2fs mkswap wipefs blkdiscard fdisk sfdisk parted format diskpart format-volume clear-disk").has(program),
		strings.HasPrefix(program, "mkfs."), strings.HasPrefix(program, "newfs"),
		program == "diskutil" && given("erasedisk erasevolume zerodisk secureerase partitiondisk reformat"):
		return "formats or partitions a disk"
	case program == "kill" && len(args) > 1 && args[len(args)-1].text == "-1":
		return "ends every process"
	}
	return ""
}
