package shell

import "slices"

// gitQueries are the sub-commands that change nothing, whatever their operands.
const gitQueries names = "blame cat-file check-attr check-ignore describe diff diff-tree for-each-ref grep log " +
	"ls-files ls-tree merge-base rev-list rev-parse shortlog show show-ref status"

var gitQuery = reader{
	valued: "-S -G -L -e --grep --author --text --filter",
	unsafe: "--output --ext-diff --textconv --filters -O --open-files-in-pager --show-signature --help",
}

// gitListings are the sub-commands that only list if they get no operand and just these options.
var gitListings = map[string]names{
	"branch": "-a --all -r --remotes -v --verbose -l --list --show-current --merged --no-merged --contains --sort --format --no-color",
	"reflog": "--oneline",
	"remote": "-v --verbose",
	"tag":    "-l --list -n --contains --points-at --sort",
}

func (a *analyzer) git(c invocation, step Step) {
	global := parseLeading(c.args(), "-C -c --git-dir --work-tree --namespace --config-env")
	step.Spellings = append(step.Spellings, c.spelledAs("git", global.operands))
	in := c.in
	for _, dir := range global.values("-C") {
		in = a.enterPhysically(dir, in)
	}
	files := a.files(Reads, in, literal("."))
	if len(global.operands) == 0 {
		a.finish(c, step, global.hasOnly("--version"), files)
		return
	}

	sub, args := global.operands[0].text, global.operands[1:]
	query := gitQuery
	if sub == "grep" { // its -G and -L take no value
		query.valued, query.pattern = "-e --text", true
	}
	read, readOnly := a.read(query, args, in)
	if !isGitQuery(sub, args) {
		read, readOnly = a.mentions(args, in), false
	}
	parsed := parseArguments(args, "--output")
	files = slices.Concat(files, read, a.files(Changes, in, parsed.values("--output")...))
	a.finish(c, step, readOnly && global.hasOnly("-C -P --no-pager --no-optional-locks"), files)
}

func isGitQuery(sub string, words []word) bool {
	if options, ok := gitListings[sub]; ok {
		args := parseArguments(words, "--sort --format")
		return args.hasOnly(options) && (len(args.operands) == 0 || args.has("-l --list --contains --merged --no-merged --points-at"))
	}
	if len(words) > 0 && names("stash:list stash:show worktree:list").has(sub+":"+words[0].text) {
		return true
	}
	return gitQueries.has(sub)
}
