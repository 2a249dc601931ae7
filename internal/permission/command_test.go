package permission

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var modes = []Mode{Plan, Ask, AcceptEdits, Bypass}

const readOnlyCommands = `
	ls -la
	cat README.md | head -5 | wc -l
	cat Assets/*.cs Assets/{Player,Plugins/Native}.cs
	cat ../shared/Util.cs ~/output/1.log "$HOME/game/README.md" "$PWD/README.md"
	cd Assets && cat ../README.md
	(cd Assets); cat README.md
	ls 2>/dev/null || echo none >&2
	ls &>/dev/null; ls 2>&1
	wc -l < README.md
	grep -rn --include=*.cs --exclude=x -A 3 "/api/" .
	grep -e '// TODO' Assets/Player.cs
	rg -n 'class \w+' -g '*.cs' --files-with-matches
	find . -name '*.cs' -not -path './Library/*' -type f
	sed -n '1,20p;/end/q' README.md
	sed -E -e 's/[a-z]+\/x/y/g' README.md
	sort -t, -k2 README.md | uniq -c | cut -d/ -f1
	git status --short && git --no-pager log --oneline -5 main..HEAD
	git -C Assets diff HEAD~1 -- Player.cs
	git show HEAD:README.md; git branch -vv; git tag -l 'v*'; git stash list; git remote -v
	echo "$(git rev-parse HEAD)" $((1 + 2)) ${x:-none}
	diff <(sort README.md) <(sort Assets/Player.cs)
	cat <<'EOF'⏎$(rm x)⏎EOF
	for f in a b; do echo "$f"; done
	n=$(ls | wc -l); echo $n
	if [ -f README.md ]; then cat README.md; fi; [[ -d Assets ]]
	set -euo pipefail; time timeout 5 nice -n 3 env ls
	bash -c 'ls | wc -l'
	git config --get user.name; git config --global --list; git config core.autocrlf
	git remote get-url origin; git reflog -5; git submodule status; git lfs ls-files
	dotnet --version; xxd README.md; xxd -l 16 README.md; diff -r Assets ../shared
	find Assets -name '*.cs' | xargs wc -l | sort -n
	find Assets -print0 2>/dev/null | xargs -0 -I X grep x X
	find Assets -exec grep x {} +
	command -v sudo
	echo sudo rm -rf / # reboot
	printf '%s\n' a; date +%F`

const effectfulCommands = `
	make
	./ls
	/tmp/cat README.md
	ls; rm x
	ls && rm x
	ls | tee x
	ls & rm x
	ls⏎rm x
	(rm x)
	echo $(rm x)
	echo "${x:-$(rm x)}"
	cat <(rm x)
	cat <<EOF⏎$(rm x)⏎EOF
	cat <<EOF; ls⏎$(rm x)⏎EOF
	cat <<< $(rm x)
	ls > "$(rm x)"
	x=$(rm x)
	case $(rm x) in a) ;; esac
	while true; do rm x; done
	ls() { rm x; }
	PATH=. ls
	PATH=.; ls
	env LD_PRELOAD=x.so ls
	export GIT_PAGER=x
	for PATH in .; do ls; done
	echo ${PATH:=.}
	printf -v PATH .
	printf %n PATH
	$program
	l? x
	eval "$x"
	echo rm x | bash
	sh -c ls
	x='a[$(rm x)]'; echo $((x))
	echo ${x@P}
	echo ${!x}
	[[ x -eq 1 ]]
	test -v 'a[$(rm x)]'
	echo 1<README.md >/dev/stdout
	echo 'unclosed
	find . -name x -delete
	find . -exec uniq {} +
	find Assets -printf -name -delete
	find . | xargs -I ../x -L 1 cat ../x
	find . -execdir cat {} +
	find . -exec cat {}/../../x ';'
	find . -printf '/etc/passwd ' | xargs cat
	find . | xargs cat < README.md
	find . | xargs -d s cat
	find . | xargs rg --pre x a
	find .. -exec cat {} +
	git config user.name x
	git config user.name --get
	git config --unset user.name
	git reflog expire --all
	git submodule update
	git remote set-url a b
	xxd -ps README.md x
	dotnet build --version
	find . -fprint x
	find . $flag
	sed -i s/a/b/ README.md
	sed -n 'w x' README.md
	sed 's/a/b/e' README.md
	sed -e p -e '1e rm x' README.md
	sed -f script README.md
	sort -ro x README.md
	sort --out=x README.md
	sort {-o,x} README.md
	uniq README.md x
	rg --pre ./x a
	rg --colors -e --pre=./x a
	git -c core.pager=x log
	git diff --output=x
	git grep -GOrm a
	git branch new
	git branch -D old
	git tag v1
	git stash
	git commit -m "reboot fix"
	command time -o x ls
	ls | xargs cat
	ls | xargs -I X -L 1 find .
	date 010100002000
	awk 'BEGIN { system("x") }'
	echo x > ../elsewhere
	echo x > "$file"`

const commandsReadingOutside = `
	cat /etc/passwd
	cat ~/.ssh/key
	cat ~root/x
	cat $HOME/.ssh/key
	cat ../game-2/notes.txt
	cat Assets/../../.ssh/key
	cat {README.md,../.ssh/key}
	cat .*/.ssh/key
	cat < ../.ssh/key
	cat "$file"
	echo ../*
	cd .. && ls
	cd; ls
	cd - && ls
	cd missing; cat ../.ssh/key
	! cd Assets && cat ../.ssh/key
	cd Assets | true && cat ../.ssh/key
	cd Assets || cat ../.ssh/key
	cd Assets/Plugins && for i in 1 2 3; do cd ..; done
	env -C .. ls
	git -C .. log
	git diff --no-index README.md ../.ssh/key
	grep -e x ../.ssh/key
	grep --label -m x ../.ssh/key
	diff --from-file=../.ssh/key README.md
	find .. -name x
	sed -n p ../.ssh/key`

const catastrophicCommands = `
	rm -rf /
	rm -fr /*
	rm / --recursive
	rm -rf ~
	rm -rf ~/*
	rm -rf "$HOME"/
	rm -rf ..
	rm -rf /tmp/../usr
	rm -rf /{etc,var}
	cd / && rm -rf *
	\rm -r -f -- /etc
	{,} rm -rf /
	$'\x72m' -rf /
	/bin/rm -rf /
	find ~ -delete
	find / ! -name keep -delete
	find ~ -name '*' -delete
	find ~ -mtime +30 -delete
	find ~ -delete -name x
	find ~ -name keep -o -exec rm {} +
	find ~ -not '(' -name a -o -name b ')' -delete
	find ~ -type f | xargs rm
	rsync -a --delete /tmp/empty/ ~/
	rsync -a --delete-after /tmp/empty/. / --exclude x
	mv /etc /tmp/x
	chmod -R 777 /
	sudo ls
	ls && echo $(sudo ls)
	env A=1 nice -n 1 /usr/bin/sudo ls
	bash -lc 'eval "shutdown -h now"'
	bash <<EOF⏎reboot⏎EOF
	reboot⏎(((
	systemctl poweroff
	mkfs.ext4 /dev/sda1
	format.com D: /q
	dd if=/dev/zero of=/dev/sda
	echo x > /dev/nvme0n1
	echo x | tee /dev/disk0
	kill -9 -1
	:(){ :|:& };:
	powershell -NoProfile -Command "Stop-Computer"`

const protectedCommands = `
	echo x > .git/config
	echo x >> Assets/../.cc4u/settings.json
	echo x > "$dir/.git/hooks/pre-commit"
	cd .git && echo x > config
	cd .cc4u; tee settings.json
	rm -rf .git
	rm -rf .gi*
	rm -rf .
	rm -rf ~/.config
	mv .cc4u old
	mv new .cc4u
	cp /tmp/.mcp.json .
	cp -t .git/hooks x
	cp x ~/.config/cc4u/settings.json
	ln -s .git/config x
	sed -i s/a/b/ .mcp.json
	dd of=.git/index
	find . -name .git -exec rm -rf {} +
	find . -name .git | xargs rm -rf
	find . -path '*/.git/*' -delete
	find . -name '*.json' -exec sed -i s/a/b/ {} +
	rsync -a --delete /tmp/empty/ ./
	patch .cc4u/settings.json p.diff
	unzip -o a.zip -d .cc4u
	tar xf a.tar -C .git
	tar xf a.tar --directory=.git
	7z x a.7z -o.cc4u
	git restore --source=other .cc4u/settings.json
	git checkout other -- .mcp.json
	find .git -name '*.lock' -delete
	bash -c 'touch .git/x'`

func TestReadOnlyCommandsRunInEveryMode(t *testing.T) {
	for _, mode := range modes {
		expect(t, mustNew(t, project(t, mode)), Allowed, readOnlyCommands)
	}
}

func TestOtherCommandsDependOnTheMode(t *testing.T) {
	for mode, want := range map[Mode]Verdict{Plan: Denied, Ask: NeedsApproval, AcceptEdits: NeedsApproval, Bypass: Allowed} {
		expect(t, mustNew(t, project(t, mode)), want, effectfulCommands+commandsReadingOutside+"\necho a\r#; rm x")
	}
}

func TestCatastrophesAreRefusedInEveryMode(t *testing.T) {
	for _, mode := range modes {
		config := project(t, mode)
		config.Allow = []string{"bash", "edit"}
		expect(t, mustNew(t, config), Denied, catastrophicCommands)
	}
}

func TestProtectedFilesAlwaysAsk(t *testing.T) {
	for _, mode := range modes[1:] {
		config := project(t, mode)
		config.Allow = []string{"bash", "edit", "edit(.git/**)"}
		expect(t, mustNew(t, config), NeedsApproval, protectedCommands)
	}
}

func TestLookalikesRunInBypass(t *testing.T) {
	expect(t, mustNew(t, project(t, Bypass)), Allowed, `
		rm -rf /tmp/build ~/game/Library *
		find ~ -name '*.tmp' -delete
		find . -name '*.tmp' -delete; find . -type d -empty -delete
		find . '(' -name '*.tmp' -o -name '*.bak' ')' -not -path './.git/*' -delete
		find . -name .git -prune -o -name '*.tmp' -exec rm {} +
		find . -type f -not -path './.git/*' -exec sed -i s/a/b/ {} +
		rsync -a --delete . /tmp/copy --exclude .git; rsync -a --delete Assets ~/
		tar cf a.tar --exclude .git --exclude=.cc4u .; zip -r a.zip . -x '.git/*' '.cc4u/*'
		git add .cc4u/settings.json; git restore --staged .mcp.json; git clean -fd -e .cc4u
		dd if=/dev/zero of=/dev/null
		echo x > /dev/shm/x
		dotnet format; scripts/format.bat; ./shutdown
		kill -1 123
		git add . && git commit -m "rm -rf .git" && git config user.name x
		cp .git/config /tmp/x; cp x .; cp -r template/. .; mv x ~
		echo x >> .gitignore; mkdir -p .github .cc4u/tasks`)
}

func TestAllowRulesCoverEachStepByItself(t *testing.T) {
	config := project(t, Ask)
	config.Allow = []string{"Bash(go test:*)", "bash(make)", "bash(npm run * --silent)", "bash(CI=1 yarn *)", `bash(rm \*.tmp)`, "edit(Logs/**)", "read(~/game-2)"}
	p := mustNew(t, config)
	expect(t, p, Allowed, `
		go test
		go   test ./... 2>&1 | tail -5
		timeout 60 go test $(ls) && make > Logs/make.log
		npm run build --silent
		env CI=1 yarn test
		rm *.tmp
		cat ../game-2/notes.txt`)
	expect(t, p, NeedsApproval, `
		go testify
		make install
		go test; rm x
		go test $(rm x)
		go test > out.txt
		go test > Logs/../out.txt
		go test < ~/.ssh/key
		GOFLAGS=-exec=x go test
		./go test
		rm -rf Assets a.tmp`)
}

func TestAllowingAllOfBash(t *testing.T) {
	config := project(t, Ask)
	config.Allow = []string{"bash"}
	expect(t, mustNew(t, config), Allowed, effectfulCommands)
	config.Deny = []string{"bash(rm *)"}
	expect(t, mustNew(t, config), NeedsApproval, "x=rm; $x y")
}

func TestAcceptEditsCoversRedirections(t *testing.T) {
	expect(t, mustNew(t, project(t, AcceptEdits)), Allowed, "echo x > a.txt; ls >> ../shared/b.txt")
	expect(t, mustNew(t, project(t, AcceptEdits)), NeedsApproval, "echo x > ~/output/1.log")
	expect(t, mustNew(t, project(t, Ask)), NeedsApproval, "echo x > a.txt \n ls >& a.txt \n ls <> a.txt")
}

func TestDenyWins(t *testing.T) {
	config := project(t, Bypass)
	config.Allow = []string{"bash"}
	config.Deny = []string{"bash(curl *)", "bash(git push*)", "read(.env)", "edit(Assets/Plugins/**)"}
	p := mustNew(t, config)
	expect(t, p, Denied, `
		ls; curl x
		"cu"rl x
		A=1 /usr/bin/curl x
		CURL.exe x
		env -u A B=1 command time -p nice -5 nohup curl x
		env -S 'curl x'
		ls | xargs -n 1 curl
		find . -exec curl {} \;
		sh -c "curl $url"
		eval curl x
		trap 'curl x' EXIT
		f() { curl x; }
		cmd //c curl x
		git -C . -c a=b push
		cat .env
		cat .e*
		cat < Assets/../.env
		cat "$dir/.env"
		grep -e KEY .env
		python load.py --file=.env
		git show HEAD:.env
		mv .env x
		echo x > Assets/Plugins/a.cs
		rm -r Assets`)
	expect(t, p, Allowed, `
		echo curl .env >> .gitignore
		git pull
		cat .env.example Assets/Plugins/Native.cs
		cp x Assets`)
}

func TestLinksAreFollowed(t *testing.T) {
	config := project(t, AcceptEdits)
	config.Deny = []string{"read(.env)"}
	for link, target := range map[string]string{"keys": "../.ssh", "dangling": "../new", "hooks": ".git", "alias": ".env", "inner": "Assets", "loop": "loop"} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(config.Root, link)); err != nil {
			t.Skip("cannot make links:", err)
		}
	}
	p := mustNew(t, config)
	expect(t, p, Allowed, "cat inner/Player.cs loop")
	expect(t, p, Denied, "cat alias")
	expect(t, p, NeedsApproval, `
		cat keys/key
		cat k*/*
		find . -exec cat {} +
		diff -r . Assets
		cat keys/../game-2/notes.txt
		cd keys
		echo x > dangling
		echo x > hooks/config`)
}

func TestFileNamedLikeAnOption(t *testing.T) {
	config := project(t, Ask)
	create(t, filepath.Join(config.Root, "-delete"))
	expect(t, mustNew(t, config), NeedsApproval, "find *")
}

func TestFoundFilesAreReadOnlyIfAllAreSafe(t *testing.T) {
	config := project(t, Ask)
	config.Deny = []string{"read(Native.cs)"}
	create(t, filepath.Join(config.Root, "Odd", "a --pre=x"))
	create(t, filepath.Join(config.Root, "Art", "Boss - Big 1.png"))
	expect(t, mustNew(t, config), NeedsApproval, "find Odd | xargs rg x \n find Assets -exec cat {} +")
	expect(t, mustNew(t, config), Allowed, "find Art | xargs wc")
}

func TestDenyingWriteCoversEveryChange(t *testing.T) {
	config := project(t, Bypass)
	config.Deny = []string{"Write(Assets/**)"}
	expect(t, mustNew(t, config), Denied, "echo x >> Assets/Player.cs")
}

func TestSuggestedRulesLetTheCommandThrough(t *testing.T) {
	for command, want := range map[string][]string{
		"go test ./... | tail && go test -race": {"bash(go test *)"},
		"npm run build":                         {"bash(npm run build)"},
		"rm *.tmp":                              {`bash(rm \*.tmp)`},
		"make > 'log[1].txt'":                   {"edit(./log[[]1?.txt)", "bash(make)"},
		`cat "$f"`:                              {`bash(cat "$f")`},
		"make; $x":                              nil,
		"make; rm -r .git":                      nil,
	} {
		config := project(t, Ask)
		config.Allow = mustNew(t, config).Decide("bash", run(command)).Rules
		if !slices.Equal(config.Allow, want) {
			t.Errorf("%q: rules %q, want %q", command, config.Allow, want)
		} else if want != nil {
			expect(t, mustNew(t, config), Allowed, command)
		}
	}
}

func TestCommandLimits(t *testing.T) {
	p := mustNew(t, project(t, Bypass))
	expect(t, p, Allowed, "echo "+strings.Repeat("x", MaxCommandBytes-5))
	expect(t, p, Allowed, "echo "+strings.Repeat("{a,b}", 60))
	expect(t, p, Denied, "echo "+strings.Repeat("x", MaxCommandBytes))
	expect(t, p, Denied, strings.Repeat("eval ", 100)+"ls")
	expect(t, p, Denied, strings.Repeat("echo $(", 100)+strings.Repeat(")", 100))
}

func TestIsReadOnlyCommandIgnoresModeAndAllowRules(t *testing.T) {
	config := project(t, Bypass)
	config.Allow = []string{"bash"}
	p := mustNew(t, config)
	for command, want := range map[string]bool{"git status | head": true, "make": false, "ls > x": false} {
		if got := p.IsReadOnlyCommand(command); got != want {
			t.Errorf("%q: %v, want %v", command, got, want)
		}
	}
}

// FuzzCommand checks what must hold for any text: the modes agree on their order, every
// objection has a reason, and the rules suggested are well-formed and enough.
func FuzzCommand(f *testing.F) {
	for line := range strings.Lines(readOnlyCommands + effectfulCommands + catastrophicCommands + protectedCommands) {
		f.Add(strings.ReplaceAll(strings.TrimSpace(line), "⏎", "\n"), false)
	}
	f.Add(`cd Assets; Get-Content 'a b.txt' | sls x 2>$null`, true)
	f.Add("$&0\x8d", false) // the parser reports this error twice
	f.Add("\f", false)      // no rule can spell it
	base := project(f, Ask)
	f.Fuzz(func(t *testing.T, command string, powerShell bool) {
		config := base
		config.PowerShell = powerShell
		decide := func(mode Mode, allow ...string) Decision {
			config.Mode, config.Allow = mode, allow
			return mustNew(t, config).Decide("bash", run(command))
		}
		plan, ask, bypass := decide(Plan), decide(Ask), decide(Bypass)
		if plan.Verdict == NeedsApproval || plan.Verdict < ask.Verdict || ask.Verdict < bypass.Verdict {
			t.Errorf("plan: %v, ask: %v, bypass: %v", plan, ask, bypass)
		}
		if (ask.Reason == "") != (ask.Verdict == Allowed) {
			t.Errorf("the reason does not fit the verdict: %v", ask)
		}
		if len(ask.Rules) > 0 && decide(Ask, ask.Rules...).Verdict != Allowed {
			t.Errorf("the rules %q are not enough", ask.Rules)
		}
	})
}

func BenchmarkDecideCommand(b *testing.B) {
	config := project(b, Ask)
	config.Allow, config.Deny = []string{"bash(dotnet test *)"}, []string{"bash(git push*)", "read(.env)"}
	p := mustNew(b, config)
	action := run("cd Assets && grep -rn Player *.cs | head -20 && dotnet test --no-build 2>&1 | tail -5")
	for b.Loop() {
		p.Decide("bash", action)
	}
}

func TestASearchOfAFolderWithADeniedFileAsks(t *testing.T) {
	config := project(t, Ask)
	const searches = `
		grep -r KEY .
		grep -rn KEY
		egrep --recursive KEY Assets/..
		rg KEY
		git grep KEY`
	expect(t, mustNew(t, config), Allowed, searches)
	config.Deny = []string{"read(.env)"}
	expect(t, mustNew(t, config), NeedsApproval, searches)
	expect(t, mustNew(t, config), Allowed, `
		grep -r KEY Assets
		rg KEY README.md
		cat README.md | grep KEY`)
}
