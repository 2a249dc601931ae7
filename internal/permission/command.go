package permission

import (
	"io/fs"
	"slices"

	"cc4u/internal/permission/pathname"
	"cc4u/internal/permission/shell"
)

// MaxCommandBytes is the size of the longest command. A longer one is denied unread.
const MaxCommandBytes = 100_000

// IsReadOnlyCommand reports whether the command plainly does no more than read the workspace.
func (p *Policy) IsReadOnlyCommand(command string) bool {
	return p.ReadOnly().decideCommand(bashRule, command).Verdict == Allowed
}

// decideOutside judges a command that asks to leave the sandbox. Only rules let that run unasked, even if it only reads:
// git status would run whatever an earlier command had put in a nested repository's settings.
func (p *Policy) decideOutside(toolName, command string) Decision {
	if p.mode == Plan {
		return denied("Leaving the sandbox is not possible; %s allows only reading the workspace.", p.restriction)
	}
	view := *p
	view.mode, view.sandboxed, view.leaving = Ask, false, true
	d := view.decideCommand(toolName, command)
	if d.Verdict == NeedsApproval {
		d.Reason = "The command would run outside the sandbox, with all the user's rights. " + d.Reason
	}
	return d
}

func (p *Policy) decideCommand(toolName, command string) Decision {
	if len(command) > MaxCommandBytes {
		return denied("The command has %d bytes and the limit is %d; put long text in a file with the write tool.", len(command), MaxCommandBytes)
	}
	if r := p.deny.matching(p.foldCommand(command)); r != nil {
		return r.forbids(quote(command))
	}
	analyze := shell.Bash
	if p.powerShell {
		analyze = shell.PowerShell
	}
	allowsAll := p.sandboxed && p.trustsSandbox || p.allow.about(toolName, bashRule).whole() != nil

	var d Decision
	for _, step := range analyze(command, shell.Env{System: p.system, Dir: p.root, Home: p.home, Hides: p.Hides}) {
		d = d.and(p.guardStep(step))
		mayEvadeDeny := step.Kind == shell.Opaque && len(p.deny)+len(p.ask) > 0
		if p.mode != Bypass && (!allowsAll || mayEvadeDeny) {
			d = d.and(p.approveStep(step))
		}
		if d.Verdict == Denied {
			break
		}
	}
	return p.withinMode(d)
}

// guardStep applies what no mode and no allow rule can lift.
func (p *Policy) guardStep(step shell.Step) Decision {
	if step.Kind == shell.Refused {
		return refused(step, step.Why)
	}
	for _, spelling := range step.Spellings {
		if r := p.deny.matching(p.foldCommand(spelling)); r != nil {
			return r.forbids(quote(step.Text))
		}
	}
	var d Decision
	for _, file := range step.Files {
		if file.Exposed && slices.ContainsFunc(p.fileKeys(file), p.isOffLimits) {
			d = d.and(needsApproval("%s may change %s, among cc4u's own settings or Git's internals, which always needs approval.", quote(step.Text), p.display(file.Path)))
		}
		if file.Access >= shell.Changes || len(p.hidden) > 0 && p.isMeant(file) {
			for _, key := range p.fileKeys(file) {
				d = d.and(p.guardFile(step, file, key))
			}
		}
	}
	return d
}

func (p *Policy) guardFile(step shell.Step, file shell.File, key pathname.Key) Decision {
	switch {
	case file.Access < shell.Changes:
		if r := p.hidden.covering(key); r != nil {
			return r.forbids("reading " + p.display(file.Path))
		}
		return Decision{}
	case isDevice(key):
		return refused(step, "writes to a device")
	case file.Access == shell.Destroys && !file.Unknown && p.isVital(key):
		return refused(step, "would wreck a drive, a system folder or a home folder")
	}
	return p.guardChange(editRule, file.Path, key, file.Access >= shell.Replaces)
}

func refused(step shell.Step, why string) Decision {
	return denied("%s %s, which is refused in every mode.", quote(step.Text), why)
}

// approveStep decides whether the mode or an allow rule lets the step run unasked.
func (p *Policy) approveStep(step shell.Step) Decision {
	switch {
	case step.Kind == shell.Opaque:
		return needsApproval("%s cannot be checked, because it %s.", quote(step.Text), step.Why)
	case step.Kind == shell.Redirection:
		return p.approveFiles(step)
	case p.allow.matching(p.foldCommand(step.Text)) != nil:
		return Decision{}
	case p.leaving:
		return needsApproval("No rule allows %s.", quote(step.Text)).unless(commandRule(step))
	case step.Kind != shell.ReadOnly:
		return needsApproval("%s is not a plainly read-only command.", quote(step.Text)).unless(commandRule(step))
	case step.Searches && slices.ContainsFunc(step.Files, p.mayHoldDeniedFile):
		return needsApproval("%s searches a folder that may hold files which a rule forbids reading; the grep tool leaves those out.", quote(step.Text))
	}
	d := p.approveFiles(step)
	if d.Verdict != Allowed && len(d.Rules) == 0 {
		return d.unless(commandRule(step))
	}
	return d
}

// mayHoldDeniedFile is true too of a folder that can't be listed.
func (p *Policy) mayHoldDeniedFile(file shell.File) bool {
	return len(p.hidden) > 0 && file.Access == shell.Reads && !file.Unknown && p.system.Exists(file.Path) &&
		!p.system.EveryBelow(p.system.Resolve(file.Path), func(path string, _ fs.DirEntry) bool { return p.hidden.covering(p.system.Key(path)) == nil })
}

// approveFiles judges a step that does nothing but read or write its files.
func (p *Policy) approveFiles(step shell.Step) Decision {
	var d Decision
	for _, file := range step.Files {
		if file.Unknown {
			return needsApproval("%s uses files that are not known until it runs.", quote(step.Text))
		}
		if !p.isMeant(file) {
			continue
		}
		name := p.system.Resolve(file.Path)
		key := p.system.Key(name)
		if file.Access >= shell.Changes {
			accepted := p.mode.acceptsEdits() && p.workspace.contain(key)
			if !accepted && p.allow.about(editRule).covering(key) == nil {
				d = d.and(p.askToChange(name))
			}
		} else if !p.readable.contain(key) && p.allow.about(readRule).covering(key) == nil {
			d = d.and(needsApproval("%s reads %s, outside the workspace.", quote(step.Text), name).unless(p.pathRule(readRule, name)))
		}
	}
	return d
}

// isMeant tells a file from a word that only looks like one, as in grep /api/ Server.cs.
func (p *Policy) isMeant(file shell.File) bool {
	return file.Access != shell.Mentions || file.Unknown || p.system.Exists(file.Path)
}

// fileKeys keeps what is known of "$dir/.git/config": its last names still say enough.
func (p *Policy) fileKeys(file shell.File) []pathname.Key {
	if file.Unknown {
		return []pathname.Key{p.system.Key("./" + file.Path)}
	}
	return p.keys(file.Path)
}
