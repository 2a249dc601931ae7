package e2e

import (
	"os"
	"regexp"
	"testing"
)

func TestTheManualsExampleOfLabelsWorks(t *testing.T) {
	manual, err := os.ReadFile("../docs/edit.md")
	must(t, err)
	examples := regexp.MustCompile("(?s)```json\r?\n(.*?)```").FindAllSubmatch(manual, -1)
	equal(t, "examples", len(examples), 1)
	w := exampleWorld(t)
	w.stdin = string(examples[0][1])
	w.run("edit")
	w.stdin = ""
	contains(t, w.run("show", arenaPath).stdout, "Coin (1)", "<Assets/Prefabs/Coin.prefab>", "AudioSource")
	contains(t, w.read("Assets/Data/HeavyTank.asset"), "maxHealth: 250")
	contains(t, w.run("check").stdout, "No errors or warnings")
}
