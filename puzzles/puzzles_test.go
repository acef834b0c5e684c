package puzzles_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/teaser/teaser/internal/proof"
	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/internal/solve"
	"github.com/teaser/teaser/puzzles"
)

func passes(t *testing.T, text string, engine solve.Engine) {
	t.Helper()
	p := puzzletest.Load(t, text)
	report, err := proof.Check(t.Context(), p, proof.Options{Solve: solve.Options{Engine: engine}})
	if err != nil || len(report.Expects) == 0 {
		t.Fatalf("%s: %d expected results: %v", engine, len(report.Expects), err)
	}
	for _, e := range report.Expects {
		if !e.OK {
			t.Errorf("%s: line %d: got %s, want %s", engine, p.Source.Line(e.Stmt.Pos), e.Got, e.Want)
		}
	}
	for _, s := range report.Steps {
		if !s.Passes() {
			t.Errorf("line %d: %s", p.Source.Line(s.Stmt.Pos), s.Verdict)
		}
	}
}

func TestLibrary(t *testing.T) {
	names := map[string]bool{}
	for _, e := range puzzles.All() {
		if e.Title == "" || e.Source == "" || !strings.Contains(e.Text, "\n# ") || names[e.Name] {
			t.Errorf("%s needs a title, a source, a comment and a name of its own", e.Name)
		}
		names[e.Name] = true
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			passes(t, e.Text, solve.Auto)
		})
	}
	if len(names) < 40 {
		t.Errorf("the library has only %d puzzles", len(names))
	}
}

func TestBothEngines(t *testing.T) {
	texts := map[string]string{}
	for _, name := range strings.Fields("lo-shu difference-square square-dance magic hexagon sudoku latin-species magic-structure necklaces langford three-ages top-paper") {
		entry, _ := puzzles.Find(name)
		texts[name] = entry.Text
	}
	files, _ := filepath.Glob("testdata/*/*.teaser")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(file)] = string(data)
	}
	for name, text := range texts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			passes(t, text, solve.Search)
			passes(t, text, solve.SAT)
		})
	}
}
