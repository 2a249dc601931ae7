package shell

import (
	"slices"
	"strings"
)

// invocation is one program with its arguments.
type invocation struct {
	assignments []string
	words       []word
	stdin       string     // a here-document or here-string
	found       *selection // the files that a find pipes in
	in          dirs
}

func (c invocation) args() []word { return c.words[1:] }

// program is the name under which /usr/bin/rm, RM and rm.exe are all recognised.
func (c invocation) program() string {
	name := strings.ToLower(c.words[0].text)
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	for _, extension := range []string{".exe", ".com", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, extension)
	}
	return name
}

// isStandard reports whether the name can be believed: ./ls and PATH=. ls may be anything.
func (c invocation) isStandard() bool {
	return len(c.assignments) == 0 && c.words[0].text == c.program()
}

func (c invocation) text() string {
	parts := slices.Clone(c.assignments)
	for _, w := range c.words {
		parts = append(parts, w.source)
	}
	return strings.Join(parts, " ")
}

func (c invocation) spelledAs(program string, args []word) string {
	return strings.Join(append([]string{program}, texts(args)...), " ")
}

// withSubcommands are programs whose first argument says what they will do.
const withSubcommands names = "cargo docker dotnet gh git go npm p4 pip pnpm svn yarn"

// step describes the invocation as far as that is possible without knowing the program.
func (c invocation) step() Step {
	step := Step{Text: c.text()}
	step.Spellings = []string{step.Text, c.spelledAs(c.words[0].text, c.args()), c.spelledAs(c.program(), c.args())}
	if args := c.args(); len(args) > 0 && c.isStandard() && withSubcommands.has(c.program()) {
		sub := args[0].source
		runsAnything := names("config dlx exec run x").has(sub)
		if !runsAnything && !isOption(args[0]) && strings.Trim(sub, "abcdefghijklmnopqrstuvwxyz-") == "" {
			step.Family = c.words[0].source + " " + sub
		}
	}
	return step
}

// run adds the steps of an invocation, and of the commands that it runs in turn.
func (a *analyzer) run(c invocation) outcome {
	if len(c.words) == 0 {
		if len(c.assignments) > 0 {
			a.add(Step{Text: c.text()})
		}
		return stay(c.in)
	}
	step, program := c.step(), c.program()
	if !a.descend(step.Text) {
		return stay(c.in)
	}
	defer a.ascend()

	if c.words[0].unknown || c.words[0].glob {
		a.opaque(step.Text, "names its program only when it runs")
	}
	if step.Why = c.catastrophe(); step.Why != "" {
		step.Kind = Refused
		a.add(step)
		return stay(c.in)
	}
	if w, ok := wrappers[program]; ok {
		return stay(a.unwrap(c, step, w))
	}
	switch program {
	case "cd", "pushd", "popd":
		return a.changeDir(c, step)
	case "eval", "trap", "watch":
		return stay(a.eval(c, step))
	case "bash", "sh", "dash", "ksh", "zsh":
		a.subshell(c, step)
	case "cmd", "powershell", "pwsh":
		a.windowsShell(c, step)
	case "find":
		a.find(c, step)
	case "git":
		a.git(c, step)
	case "sed":
		a.sed(c, step)
	default:
		files, readOnly := a.reads(program, c)
		if !readOnly {
			files = slices.Concat(files, a.changes(program, c))
		}
		step.Searches = searchesFolders(program, c.args())
		a.finish(c, step, readOnly, files)
	}
	return stay(c.in)
}

// finish adds a step whose program was understood.
func (a *analyzer) finish(c invocation, step Step, readOnly bool, files []File) {
	step.Files = files
	if readOnly && c.isStandard() {
		step.Kind = ReadOnly
	}
	a.add(step)
}

// mentions returns the files that arguments of unknown meaning may name.
func (a *analyzer) mentions(words []word, in dirs) []File {
	files := a.files(Mentions, in, words...)
	for _, w := range words {
		// --file=x, HEAD:x, @x
		if i := strings.IndexAny(w.text, "=:@"); i >= 0 && !w.unknown && !strings.HasPrefix(w.text[i:], ":/") {
			files = append(files, a.files(Mentions, in, w.withText(w.text[i+1:]))...)
		}
	}
	return files
}

func (a *analyzer) changeDir(c invocation, step Step) outcome {
	target := word{unknown: true}
	switch args := parseLeading(c.args(), ""); {
	case c.program() == "cd" && len(c.args()) == 0:
		target = a.expandTilde(literal("~"))
	case len(args.options) == 0 && len(args.operands) == 1 && strings.IndexAny(args.operands[0].text, "+-") != 0:
		target = args.operands[0]
	}
	out := a.enter(target, c.in)
	for _, dir := range out {
		step.Files = append(step.Files, File{Path: dir, Access: Reads, Unknown: dir == unknownDir})
	}
	// Bash takes link/.. to be where it started, and failing that, the parent of the link's target.
	a.finish(c, step, true, append(step.Files, a.files(Reads, c.in, target)...))
	return outcome{out, c.in.or(out)}
}
