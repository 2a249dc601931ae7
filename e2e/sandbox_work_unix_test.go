//go:build linux || darwin

package e2e

import (
	"os"
	"testing"
)

func TestSandboxLetsGitStashAndClean(t *testing.T) {
	for _, dir := range []string{".", "Game"} {
		t.Run(dir, func(t *testing.T) {
			w := sandboxWorld(t)
			w.write("Game/a", "")
			w.sandboxSetUp("git init -q; git add -A; git commit -qm first")
			w.sandboxJudges(nil, []string{
				"echo x > '新 文件'; git stash -u", "test ! -e '新 文件'; git stash pop; test -e '新 文件'", "git clean -fd", "git add -A",
			}, "-C", w.path(dir))
			equal(t, "status", w.sandboxSetUp("git status --porcelain --ignored; git clean -nd"), "")
		})
	}
}

func TestSandboxLetsCommandsRemoveOnlyTheirOwnWorktrees(t *testing.T) {
	w := sandboxWorld(t)
	w.sandboxSetUp("git init -q; git commit -q --allow-empty -m first; git worktree add -q ~/far; git worktree add -q near")
	w.sandboxJudges([]string{
		"echo $PWD/x/.git > .git/worktrees/far/gitdir", "echo x > .git/worktrees/far/commondir", "echo x > .git/worktrees/near/commondir",
	}, []string{
		"git worktree add own; git worktree add $TMPDIR/scratch", "git -C own commit --allow-empty -m second",
		"git worktree remove own", "git worktree remove $TMPDIR/scratch",
	})
	equal(t, "worktrees", w.sandboxEntries(".git/worktrees"), "far near")
}

func TestSandboxLetsGoAndNpmBuild(t *testing.T) {
	sandboxNeedsProgram(t, "npm")
	w := sandboxWorld(t)
	w.write("go.mod", "module game\n")
	w.write("game.go", "package game\n")
	w.write("package.json", `{"name": "game", "version": "1.0.0"}`)
	w.sandboxJudges(nil, []string{"go build .", "npm pack --offline"})
	equal(t, "the package", w.exists("game-1.0.0.tgz"), true)
}

func TestSandboxLetsDotnetBuildWithTheUsersPackagesAndFeeds(t *testing.T) {
	if os.Getenv("CC4U_DOTNET") == "" {
		t.Skip("CC4U_DOTNET is not set")
	}
	w := sandboxWorld(t)
	w.env["PATH"] = os.Getenv("CC4U_DOTNET") + ":" + w.env["PATH"]
	w.env["DOTNET_CLI_TELEMETRY_OPTOUT"], w.env["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] = "1", "1"
	w.write("~/.nuget/NuGet/NuGet.Config", `<configuration><packageSources><clear/><add key="studio" value="`+w.path("~/feed")+`"/></packageSources></configuration>`)
	w.write("~/feed/empty", "")
	const installed = "~/.nuget/packages/paint/1.0.0/"
	w.write(installed+"paint.nuspec", "<package><metadata><id>paint</id><version>1.0.0</version></metadata></package>")
	w.write(installed+".nupkg.metadata", `{"version": 2, "contentHash": "AA=="}`)
	w.write("Game.cs", "class Game {}")
	w.write("Game.csproj", `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>
		<ItemGroup><PackageReference Include="paint" Version="1.0.0"/></ItemGroup></Project>`)
	w.script(with(call("bash", input{"command": "dotnet build", "timeout": 600})), done)
	w.run("-p", "Go", "--permission-mode", "auto")
	contains(t, w.model.Last().Results()[0], "Build succeeded")
	contains(t, w.read("obj/project.assets.json"), w.path("~/feed"), "paint/1.0.0")
}

// A Unity project has one for each assembly, and MSBuild would talk to its further processes through Unix sockets.
func TestSandboxLetsDotnetBuildSeveralProjects(t *testing.T) {
	if os.Getenv("CC4U_DOTNET") == "" {
		t.Skip("CC4U_DOTNET is not set")
	}
	w := sandboxWorld(t)
	w.env["PATH"] = os.Getenv("CC4U_DOTNET") + ":" + w.env["PATH"]
	w.env["DOTNET_CLI_TELEMETRY_OPTOUT"], w.env["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] = "1", "1"
	for name, references := range map[string]string{"Core": "", "Audio": "", "Game": `<ProjectReference Include="../Core/Core.csproj;../Audio/Audio.csproj"/>`} {
		w.write(name+"/"+name+".cs", "class "+name+" {}")
		w.write(name+"/"+name+".csproj", `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>
			<ItemGroup>`+references+`</ItemGroup></Project>`)
	}
	w.script(with(call("bash", input{"command": "dotnet build Game", "timeout": 200})), done)
	w.run("-p", "Go", "--permission-mode", "auto")
	contains(t, w.model.Last().Results()[0], "Build succeeded", "Audio.dll")
}
