//go:build unix

package main

import (
	"os"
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
	// Such a block is lines to add to an earlier file. It may have slips, and the page goes on to show its report.
	if first := regexp.MustCompile(`^# (\S+\.teaser), then add:\n`).FindStringSubmatch(text); first != nil {
		start, err := os.ReadFile(filepath.Join(folder, first[1]))
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, "mine.teaser"), append(start, text[len(first[0]):]...), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		return
	} else if first := regexp.MustCompile(`^# (\S+\.teaser)\n`).FindStringSubmatch(text); first != nil {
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
