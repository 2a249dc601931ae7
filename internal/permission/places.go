package permission

import (
	"path"
	"slices"
	"strings"

	"cc4u/internal/permission/pathname"
)

// folders is a set of paths, each with everything inside it.
type folders []pathname.Key

func (f folders) contain(key pathname.Key) bool {
	return slices.ContainsFunc(f, func(folder pathname.Key) bool { return folder.Contains(key) })
}

func (f folders) anyInside(key pathname.Key) bool {
	return slices.ContainsFunc(f, key.Contains)
}

// places knows what each part of the file system means to the user.
type places struct {
	system     pathname.System
	root, home string
	workspace  folders
	readable   folders
	protected  folders
	secrets    folders // only those within the tools' reach, so that most searches have none to check
	settings   folders // the project's .cc4u and .claude: protected themselves, but not their tasks and skills
	homes      folders
}

func newPlaces(config Config, system pathname.System) places {
	p := places{system: system, root: system.Clean(config.Root), home: system.Slash(config.Home)}
	p.workspace = p.keys(append([]string{p.root}, config.Dirs...)...)
	p.readable = slices.Concat(p.workspace, p.keys(config.ReadOnlyDirs...))
	// isProtected knows these by name too; listing them adds their link targets and parents.
	p.protected = slices.Concat(p.keys(config.Protected...),
		p.keys(p.root+"/.git", p.root+"/.mcp.json", p.root+"/.cc4u/settings.json"),
		p.keys(p.root+"/.claude/settings.json", p.root+"/.claude/settings.local.json"))
	for _, dir := range append([]string{p.root}, config.Dirs...) {
		p.protected = append(p.protected, p.keys(system.NamedGitDir(dir))...)
	}
	p.secrets = slices.DeleteFunc(p.keys(config.Secrets...), func(key pathname.Key) bool { return !p.readable.contain(key) })
	p.settings = p.keys(p.root+"/.cc4u", p.root+"/.claude")
	p.homes = p.keys(p.home)
	return p
}

// keys returns each absolute path as written and, where links make that differ, as resolved.
func (p *places) keys(paths ...string) []pathname.Key {
	var keys []pathname.Key
	for _, name := range paths {
		if p.system.IsAbs(name) {
			keys = append(keys, p.system.Key(name), p.system.Key(p.system.Resolve(name)))
		}
	}
	return slices.Compact(keys)
}

// display shortens a path inside the workspace.
func (p *places) display(name string) string {
	name = p.system.Clean(name)
	if n := len(p.root); len(name) > n && name[n] == '/' && p.system.Fold(name[:n]) == p.system.Fold(p.root) {
		return name[n+1:]
	}
	return name
}

var protectedEndings = []string{"/.mcp.json/", "/.cc4u/", "/.cc4u/settings.json/", "/.claude/", "/.claude/settings.json/", "/.claude/settings.local.json/"}

// isProtected reports whether a change to key, or to the tree below it, could grant
// permissions or make a later, harmless-looking command run a program.
func (p *places) isProtected(key pathname.Key, tree bool) bool {
	name := "/" + string(key) + "/"
	return strings.Contains(name, "/.git/") || strings.Contains(name, "/.claude/hooks/") ||
		slices.ContainsFunc(protectedEndings, func(ending string) bool { return strings.HasSuffix(name, ending) }) ||
		slices.Contains(p.settings, key) ||
		p.protected.contain(key) ||
		tree && p.protected.anyInside(key)
}

// isOffLimits reports whether just handing key to a program asks. Skills and saved output are there to be used.
func (p *places) isOffLimits(key pathname.Key) bool {
	return p.isProtected(key, false) && (p.workspace.contain(key) || !p.readable.contain(key))
}

// vitalFolders are patterns for path.Match, in lower case.
var vitalFolders = strings.Split("/|/bin|/boot|/dev|/etc|/home|/home/*|/lib|/lib32|/lib64|/opt|/proc|/root|/sbin|/srv|/sys|"+
	"/usr|/usr/bin|/usr/lib|/usr/local|/usr/sbin|/usr/share|/var|/var/lib|/mnt|/mnt/?|/media|"+
	"/applications|/library|/private|/private/etc|/private/var|/system|/system/*|/users|/users/*|/volumes|/volumes/*|"+
	"?:/|?:/program files|?:/program files (x86)|?:/programdata|?:/users|?:/users/*|?:/windows|?:/windows/system32", "|")

// isVital reports whether key is a drive, a system folder or a home folder, or all that is in one.
func (p *places) isVital(key pathname.Key) bool {
	if dir, name := path.Split(string(key)); strings.Contains(name, "*") && strings.Trim(name, "*.") == "" {
		key = p.system.Key(dir)
	}
	return p.homes.anyInside(key) || matchesAny(vitalFolders, strings.ToLower(string(key)))
}

// notDevices live in /dev, but writing to them destroys nothing.
var notDevices = folders{"/dev/fd", "/dev/null", "/dev/pts", "/dev/shm", "/dev/stdin", "/dev/tcp", "/dev/tty", "/dev/udp", "/dev/zero"}

func isDevice(key pathname.Key) bool {
	return folders{"/dev", "/proc/sysrq-trigger"}.contain(key) && !notDevices.contain(key) ||
		matchesAny([]string{"//physicaldrive*", "//?", "//?/physicaldrive*"}, string(key))
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, _ := path.Match(pattern, name) // the patterns are constants
		return ok
	})
}
