package shell

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// PowerShell returns the steps of a PowerShell command line. There is no parser behind it:
// plain words joined by ; | && || are understood, and anything else adds an Opaque step.
func PowerShell(command string, env Env) []Step {
	a := newAnalyzer(env)
	a.powerShell(command, dirs{env.Dir})
	return a.steps
}

// cmdlets gives each cmdlet's aliases, those of cmd.exe included, so that a deny rule on one covers all.
var cmdlets = map[string]names{
	"read":   "get-childitem gci ls dir get-content gc cat type get-item test-path select-string sls",
	"print":  "get-location pwd write-output echo select-object select measure-object sort-object format-table ft format-list fl out-string",
	"enter":  "set-location sl cd chdir push-location pushd",
	"remove": "remove-item ri rm del erase rd rmdir",
	"move":   "move-item mi mv move rename-item ren",
	"change": "copy-item cpi cp copy set-content add-content ac clear-content out-file tee-object tee new-item ni",
	"run":    "invoke-expression iex start-process start saps",
}

// powerShellToken matches a separator, a redirection, or a word with its quoted parts.
var powerShellToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\|\||[;|&(){},\r\n]|>+|(?:'[^']*'|"[^"]*"|[^\s;|&(){}>,])+`)
})

var discardedOutput = strings.NewReplacer(" 2>&1", " ", " 2>$null", " ", " >$null", " ", " > $null", " ")

func (a *analyzer) powerShell(source string, in dirs) {
	source = discardedOutput.Replace(source)
	if !isPlainPowerShell(source) {
		a.opaque(source, "uses more of PowerShell than plain words, pipes and semicolons")
	}
	var words []word
	var redirected, listed bool
	var piped *selection
	for _, token := range append(powerShellToken().FindAllString(source, -1), ";") {
		switch {
		case strings.ContainsAny(token[:1], ";|&(){}\r\n"):
			if len(words) > 0 {
				c := invocation{words: words, found: piped, in: in}
				if verb := verbOf(c); listed && verb != "read" && verb != "print" {
					a.opaque(c.text(), "has a comma outside quotes")
				}
				in, piped = a.cmdlet(c), pipedOn(c)
			}
			if names("; & ||").has(token) || token == "\n" && len(words) > 0 {
				piped = nil
			}
			words, listed = nil, false
		case token == ",":
			listed = true
		case token[0] == '>':
			redirected = true
		case redirected:
			a.add(Step{Kind: Redirection, Text: ">" + token, Files: a.files(Changes, in, a.powerShellWord(token))})
			redirected = false
		default:
			words = append(words, a.powerShellWord(token))
		}
	}
}

func isPlainPowerShell(source string) bool {
	// PowerShell takes typographic quotes, dashes and spaces for the plain ones.
	special := func(r rune) bool {
		return strings.ContainsRune("$`(){}[]<>@#&%", r) || r > unicode.MaxASCII && !unicode.IsLetter(r) || r < ' ' && r != '\n' && r != '\t'
	}
	source = powerShellToken().ReplaceAllStringFunc(source, func(token string) string {
		if isLiteralString(token) {
			return "text"
		}
		return token
	})
	return !strings.ContainsFunc(strings.ReplaceAll(source, "&&", ""), special) &&
		!slices.ContainsFunc(powerShellToken().FindAllString(source, -1), hasInnerQuote)
}

// literalString matches quoted text in which PowerShell expands nothing. It has no inner double quote,
// at which Windows PowerShell lets a program split the argument.
var literalString = regexp.MustCompile(`^(?:'[^'"‘’‚‛]*'|"[^"“”„$\x60]*")$`)

// isLiteralString minds that text without a space reaches a .cmd program unquoted.
func isLiteralString(token string) bool {
	return literalString.MatchString(token) && (strings.Contains(token, " ") || !strings.ContainsAny(token, "&<>%"))
}

// hasInnerQuote finds words such as 'a'b, which PowerShell splits, and quotes that are never closed.
func hasInnerQuote(token string) bool {
	if last := len(token) - 1; last > 0 && token[0] == token[last] && strings.ContainsAny(token[:1], `'"`) {
		token = token[1:last]
	}
	return strings.ContainsAny(token, `'"`)
}

var unquote = strings.NewReplacer(`'`, "", `"`, "", "`", "", `\`, "/")

func (a *analyzer) powerShellWord(token string) word {
	w := word{source: token, text: unquote.Replace(token), glob: strings.ContainsAny(token, "*?")}
	if isLiteralString(token) {
		w.text = strings.ReplaceAll(token[1:len(token)-1], `\`, "/")
	}
	first, _, _ := strings.Cut(w.text, "/")
	if names("~ $home $env:userprofile %userprofile%").has(strings.ToLower(first)) {
		return a.expandTilde(w.withText("~" + w.text[len(first):]))
	}
	w.unknown = strings.ContainsAny(token, "$[") // brackets are a wildcard, even in quotes
	return w
}

func verbOf(c invocation) string {
	for verb, aliases := range cmdlets {
		if aliases.has(c.program()) {
			return verb
		}
	}
	return ""
}

func (a *analyzer) cmdlet(c invocation) dirs {
	step, verb := c.step(), verbOf(c)
	if verb == "remove" || verb == "move" {
		for alias := range strings.FieldsSeq(string(cmdlets[verb])) {
			step.Spellings = append(step.Spellings, c.spelledAs(alias, c.args()))
		}
	}
	paths := powerShellPaths(c.args())
	switch verb {
	case "read", "print": // what is printed can be piped on as a path
		c.words = append([]word{literal(strings.ToLower(c.words[0].text))}, c.args()...)
		a.finish(c, step, true, a.files(Reads, c.in, paths...))
	case "enter":
		target := word{unknown: true}
		if len(paths) == 1 {
			target = paths[0]
		}
		a.finish(c, step, true, a.files(Reads, c.in, target))
		return c.in.or(a.enter(target, c.in))
	case "remove":
		a.finish(c, step, false, a.removed(c, bindItems(c.args()).paths))
	case "move":
		a.finish(c, step, false, append(a.files(Changes, c.in, paths...), a.removed(c, bindItems(c.args()).sources())...))
	case "change":
		a.finish(c, step, false, a.files(Changes, c.in, paths...))
	case "run":
		a.opaque(step.Text, "builds commands while it runs")
		a.windowsShell(c, step)
	default:
		c.found = nil
		a.native(c)
	}
	return c.in
}

// native trusts only dotnet, git and rg to be what they are in bash: Windows has a sort and a find of its own.
func (a *analyzer) native(c invocation) {
	first := len(a.steps)
	a.run(c)
	if !names("dotnet git rg").has(c.program()) && a.steps[first].Kind == ReadOnly {
		a.steps[first].Kind = Effectful
	}
}

// powerShellPaths returns the arguments that may be paths. Those with a colon, such as env: and -Path:x, are unknown.
func powerShellPaths(args []word) []word {
	var paths []word
	for _, w := range args {
		w.unknown = w.unknown || strings.LastIndex(w.text, ":") > 1
		if w.unknown || !isOption(w) && !isSwitch(w.source) {
			paths = append(paths, w)
		}
	}
	return paths
}

// windowsShell looks for what is denied or catastrophic inside cmd /c and powershell -Command.
func (a *analyzer) windowsShell(c invocation, step Step) {
	a.add(step)
	var source []string
	for _, w := range c.args() {
		for field := range strings.FieldsSeq(w.text) {
			isOwnOption := len(source) == 0 && (field[0] == '-' || strings.EqualFold(field, "bypass"))
			if !isOwnOption && !isSwitch(field) {
				source = append(source, field)
			}
		}
	}
	if a.descend(step.Text) {
		defer a.ascend()
		a.powerShell(strings.Join(source, " "), c.in)
	}
}

// isSwitch recognises the /s of cmd.exe, which Git Bash spells //s.
func isSwitch(text string) bool {
	letter := strings.TrimLeft(text, "/")
	return len(letter) == 1 && letter != text && unicode.IsLetter(rune(letter[0]))
}
