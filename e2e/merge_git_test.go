package e2e

import (
	"os/exec"
	"strings"
	"testing"
)

// branched has the branch other with their operations on the Arena, and is on main with ours.
func branched(t *testing.T, ours, theirs string) diffRepo {
	r := diffWorld(t)
	r.git("branch", "-M", "main")
	r.git("checkout", "-qb", "other")
	r.editExits(0, arenaPath, "["+theirs+"]")
	r.commit()
	r.git("checkout", "-q", "main")
	r.editExits(0, arenaPath, "["+ours+"]")
	r.commit()
	return r
}

// conflicts runs a git command that must stop at a conflict, and returns what it printed.
func (r diffRepo) conflicts(args ...string) string {
	r.t.Helper()
	out := r.gitStops(args...)
	contains(r.t, r.unmerged(), arenaPath)
	return out
}

func (r diffRepo) gitStops(args ...string) string {
	cmd := exec.CommandContext(r.t.Context(), "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = r.dir, r.command().Env
	out, _ := cmd.CombinedOutput()
	return string(out)
}

func (r diffRepo) unmerged() string { return r.git("ls-files", "--unmerged") }

func (r diffRepo) conflictID() string {
	return decode[struct{ Conflicts []mergeConflict }](r.t, r.exits(1, "merge", "--json", "--dry-run").stdout).Conflicts[0].ID
}

func created(name string) string {
	return `{"op": "create", "name": "` + name + `", "parent": "Wave2"}`
}

func clashing(t *testing.T) diffRepo {
	return branched(t, created("Mine")+","+sets("Player", "mass", "3"), created("Yours")+","+sets("Player", "mass", "5"))
}

func TestGitMergesAndRebasesThroughTheDriver(t *testing.T) {
	r := branched(t, created("Mine"), created("Yours"))
	r.conflicts("merge", "other")
	r.git("merge", "--abort")

	r.run("merge", "--install")
	r.run("merge", "--install")
	equal(t, "lines for scenes", strings.Count(r.read(strings.TrimSpace(r.git("rev-parse", "--git-path", "info/attributes"))), "*.unity merge=cc4u"), 1)
	for _, verb := range []string{"merge", "rebase", "cherry-pick"} {
		r.git("checkout", "-qB", "trial", "main")
		r.git(verb, "other")
		contains(t, r.run("show", arenaPath).stdout, "Mine", "Yours")
		contains(t, r.run("check").stdout, "No errors or warnings")
		equal(t, "status", r.git("status", "--short"), "")
	}
}

func TestADriversConflictStaysUnmergedUntilItIsPicked(t *testing.T) {
	r := clashing(t)
	r.run("merge", "--install")
	printed := r.conflicts("merge", "other")
	id := r.conflictID()
	contains(t, printed, id+" Player/Rigidbody m_Mass: base (none), ours 3, theirs 5", "is unmerged. It has both sides' other changes", "Run cc4u merge")
	lacks(t, printed+r.exits(1, "merge").stdout, "reversed")
	contains(t, r.run("show", arenaPath).stdout, "Mine", "Yours")
	contains(t, r.read(arenaPath), "value: 3\n")

	contains(t, r.run("merge", "--pick", id+"=4").stdout, "Merged "+arenaPath+", with 1 pick")
	equal(t, "unmerged", r.unmerged(), "")
	r.git("commit", "-qm", "Merge")
	contains(t, r.run("diff", "--since", "other", "--until", "HEAD").stdout, "Mine added", "m_Mass 5 -> 4")
	contains(t, r.run("diff", "--since", "HEAD~1", "--until", "other").stdout, "Mine removed", "Yours added", "m_Mass 3 -> 5")
	contains(t, r.run("merge").stdout, "Nothing is unmerged")
}

func TestBareMergeNeedsNoDriver(t *testing.T) {
	r := branched(t, sets("Wave1/Enemy", "mass", "3")+","+created("Mine"), `{"op": "delete", "object": "Wave1"},`+created("Yours"))
	r.git("config", "core.autocrlf", "true")
	r.conflicts("rebase", "other")
	contains(t, r.exits(1, "show", arenaPath).stderr, "cc4u merge")
	contains(t, r.exits(1, "merge", "-C", "Assets").stdout, "they deleted Wave1, you changed its Enemy", "theirs keeps it, ours deletes it", "theirs is your own work")
	contains(t, r.run("show", arenaPath).stdout, "Mine", "Yours")

	r.run("merge", arenaPath, "--theirs")
	contains(t, r.read(arenaPath), "m_Name: Wave1\r\n")
	r.git("-c", "core.editor=true", "rebase", "--continue")
	contains(t, r.run("check").stdout, "No errors or warnings")
}

func TestBareMergeKeepsWorkDoneByHand(t *testing.T) {
	r := clashing(t)
	r.conflicts("merge", "other")
	byHand := strings.Replace(r.read(arenaPath), "m_Name: Ground", "m_Name: Floor", 1)
	r.write(arenaPath, byHand)
	contains(t, r.exits(1, "merge", "--ours").stdout, "has been edited since git left it")
	equal(t, "the file", r.read(arenaPath), byHand)
	r.run("merge", "--ours", "--force")
	equal(t, "unmerged", r.unmerged(), "")
}

func TestBareMergeNamesWhatItLeaves(t *testing.T) {
	r := clashing(t)
	for branch, ops := range map[string]func(){
		"other": func() { r.git("rm", "-q", oliveMaterial); r.write("Notes.txt", "a") },
		"main":  func() { r.change(oliveMaterial, "_Metallic: 0", "_Metallic: 1"); r.write("Notes.txt", "b") },
	} {
		r.git("checkout", "-q", branch)
		ops()
		r.commit()
	}
	r.git("checkout", "-q", "main")
	r.conflicts("merge", "other")
	contains(t, r.exits(1, "merge", "--theirs").stdout, "Merged "+arenaPath, "Olive.mat was deleted or moved in theirs", "no Unity assets: Notes.txt")
	contains(t, r.exits(1, "merge", "Assets/Scripts").stderr, "nothing unmerged at Assets/Scripts")
}

func TestTheAgentResolvesAConflict(t *testing.T) {
	r := clashing(t)
	r.conflicts("merge", "other")
	pick := call("unity_merge", input{"picks": []string{r.conflictID() + "=theirs"}})
	r.script(with(pick), done)
	contains(t, r.work("--deny", "edit("+arenaPath+")")[0], "denied")
	contains(t, r.unmerged(), arenaPath)

	r.script(with(call("unity_merge", input{})), with(pick), with(call("unity_diff", input{"since": "HEAD~1", "until": "other"})), done)
	results := r.work()
	contains(t, results[0], "ours 3, theirs 5", "Call again with a pick")
	contains(t, results[1], "Merged "+arenaPath, "theirs 5 [picked theirs]", "staged in git")
	lacks(t, results[1], "broken")
	contains(t, results[2], "Yours added")
	contains(t, r.read(arenaPath), "value: 5\n", "Mine", "Yours")
	equal(t, "unmerged", r.unmerged(), "")
}

func TestACrissCrossMergeKeepsAnUndoing(t *testing.T) {
	r := branched(t, created("Mine"), created("Yours"))
	r.run("merge", "--install")
	r.git("branch", "before")
	r.git("merge", "other")
	r.editExits(0, arenaPath, `[{"op": "delete", "object": "Wave2/Yours"}]`)
	r.commit()
	r.git("checkout", "-q", "other")
	r.git("merge", "before")
	r.editExits(0, arenaPath, "["+created("Later")+"]")
	r.commit()
	r.git("merge", "main")
	scene := r.run("show", arenaPath).stdout
	contains(t, scene, "Mine", "Later")
	lacks(t, scene, "Yours")
}

func TestAStashIsTheUsersOwnWork(t *testing.T) {
	r := diffWorld(t)
	r.editExits(0, arenaPath, "["+sets("Wave1/Enemy", "mass", "3")+"]")
	r.git("stash")
	r.editExits(0, arenaPath, `[{"op": "delete", "object": "Wave1"}]`)
	r.commit()
	r.conflicts("stash", "pop")
	contains(t, r.exits(1, "merge").stdout, "they deleted Wave1, you changed", "theirs is your own work")
	r.git("checkout", "-m", arenaPath)
	r.run("merge", "--theirs")
	contains(t, r.run("show", arenaPath).stdout, "Wave1")
}

func TestMergeInAWorktreeWithTheProjectInAFolder(t *testing.T) {
	r := diffWorld(t)
	const inside, outside = "Game/Assets/材质 1.mat", "Shared/Olive.mat"
	material := r.read(oliveMaterial)
	save := func(metallic string) {
		for _, path := range []string{inside, outside} {
			r.write(path, strings.Replace(material, "_Metallic: 0", "_Metallic: "+metallic, 1))
		}
		r.commit()
	}
	r.write("Game/ProjectSettings/ProjectVersion.txt", r.read("ProjectSettings/ProjectVersion.txt"))
	save("0")
	r.git("worktree", "add", "-qb", "other", r.path("~/second"))
	save("0.3")
	r.git("branch", "-M", "main")
	r.dir = r.path("~/second")
	save("0.5")
	r.run("merge", "--install", "-C", "Game")
	printed := r.gitStops("merge", "main")
	conflict := decode[struct{ Conflicts []mergeConflict }](t, r.exits(1, "merge", "-C", "Game", "--json").stdout).Conflicts[0]
	contains(t, printed, conflict.ID+" ", "Material _Metallic: base 0, ours 0.5, theirs 0.3")
	contains(t, r.exits(1, "merge", "-C", "Game", "--pick", conflict.ID+"=0.4").stdout, "Merged Assets/材质 1.mat", "../Shared/Olive.mat is outside")
	contains(t, r.read(inside), "_Metallic: 0.4\n")
	r.run("merge", "--ours")
	equal(t, "unmerged", r.unmerged(), "")
}
