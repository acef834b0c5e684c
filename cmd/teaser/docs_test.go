//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// blocks returns the fenced blocks of a page, each as its kind and its text.
func blocks(t *testing.T, page string) [][]string {
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	for _, link := range regexp.MustCompile(`\]\(([^)#]+)`).FindAllStringSubmatch(string(data), -1) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
			t.Error(err)
		}
	}
	return regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$").FindAllStringSubmatch(string(data), -1)
}

func TestExamplesInTheDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			for _, block := range blocks(t, page) {
				switch block[1] {
				case "teaser":
					checkPuzzle(t, folder, block[2])
				case "console":
					replay(t, folder, block[2])
				}
			}
		})
	}
}

func checkPuzzle(t *testing.T, folder, text string) {
	name := "example.teaser"
	if first := regexp.MustCompile(`^# (\S+\.teaser)\n`).FindStringSubmatch(text); first != nil {
		name = first[1]
	}
	if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	if output, status := shell(t, "bash", folder, "teaser check "+name); status != 0 {
		t.Errorf("%s\n%s", text, output)
	}
}

func replay(t *testing.T, folder, session string) {
	for _, exchange := range regexp.MustCompile(`(?m)^\$ `).Split(session, -1)[1:] {
		command, want, _ := strings.Cut(exchange, "\n")
		pattern := strings.NewReplacer("\\.\\.\\.\n", "(?s:.*)", `\.\.\.`, ".*").Replace(regexp.QuoteMeta(want))
		if got, _ := shell(t, "bash", folder, command); !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got) {
			t.Errorf("$ %s\ngot:\n%s\nwant:\n%s", command, got, want)
		}
	}
}

// The recipe runs as printed, but with a teaser that is killed the first time it works on shard 3.
func TestTheParallelRecipeSurvivesAKilledWorker(t *testing.T) {
	needs(t, "parallel")
	t.Parallel()
	folder := t.TempDir()
	program, _ := exec.LookPath("teaser")
	wrapper := `#!/bin/bash
if [[ $* == *"3/8"* ]] && mkdir killed 2>/dev/null; then
  "` + program + `" "$@" --engine sat & until [ -s 3.checkpoint ]; do sleep 0.02; done; kill -9 $!; wait $!; exit
fi
exec "` + program + `" "$@"`
	if err := os.WriteFile(filepath.Join(folder, "teaser"), []byte(wrapper), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, block := range blocks(t, "../../docs/long-runs.md") {
		if strings.Contains(block[2], "| parallel") {
			output, status := shell(t, "bash", folder, "export PATH=$PWD:$PATH HOME=$PWD\n"+block[2]+"test -d killed")
			if status != 0 || !strings.Contains(output, "\n365,596 solutions\n") {
				t.Error(output)
			}
			return
		}
	}
	t.Error("the page has no recipe")
}
