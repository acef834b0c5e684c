package puzzles_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/teaser/teaser/model/lang"
	"github.com/teaser/teaser/puzzles"
	"github.com/teaser/teaser/solvers"
	"github.com/teaser/teaser/solvers/proof"
)

func passes(t *testing.T, text string, engine solvers.Engine) {
	t.Helper()
	p, err := lang.Parse(t.Context(), "test", text, lang.Options{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := proof.CheckWith(t.Context(), p, proof.Options{Engine: engine})
	if err != nil || len(report.Expects) == 0 {
		t.Fatalf("engine %q: %d expected results: %v", engine, len(report.Expects), err)
	}
	for _, e := range report.Expects {
		if !e.OK {
			t.Errorf("engine %q: line %d: got %s, want %s", engine, e.Line, e.Got, e.Want)
		}
	}
	for _, s := range report.Steps {
		if !s.Passes {
			t.Errorf("line %d: %s", s.Line, s.Verdict)
		}
	}
}

func TestLibrary(t *testing.T) {
	names := map[string]bool{}
	for _, e := range puzzles.All() {
		if e.Title == "" || e.Source == "" || lang.Statement(e.Text) == "" || names[e.Name] || names[e.Title] {
			t.Errorf("%s needs a source, a statement, and a title and a name of its own", e.Name)
		}
		names[e.Name], names[e.Title] = true, true
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			passes(t, e.Text, solvers.Auto)
		})
	}
	if len(names) < 2*40 {
		t.Errorf("the library has only %d puzzles", len(names))
	}
}

func TestBothEngines(t *testing.T) {
	texts := map[string]string{}
	for _, name := range strings.Fields("lo-shu difference-square square-dance magic hexagon sudoku " +
		"latin-species magic-structure necklaces langford three-ages top-paper") {
		entry, _ := puzzles.Find(name)
		texts[name] = entry.Text
	}
	files, _ := filepath.Glob("testdata/*/*.teaser")
	for _, file := range slices.DeleteFunc(files, func(f string) bool { return strings.Contains(f, "arguments") }) {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(file)] = string(data)
	}
	for name, text := range texts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			passes(t, text, solvers.Search)
			passes(t, text, solvers.SAT)
		})
	}
}

func TestArguments(t *testing.T) {
	files, _ := filepath.Glob("testdata/arguments/*.teaser")
	if len(files) == 0 {
		t.Fatal("there are none")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			p, err := lang.Parse(t.Context(), file, string(data), lang.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, strict := range []bool{false, true} {
				r, err := proof.CheckWith(t.Context(), p, proof.Options{Strict: strict})
				if err != nil || !r.OK || (r.Conclusion == proof.Concludes) == strings.HasSuffix(file, "signs.teaser") {
					t.Errorf("strict %v: %d wrong, %d undecided, and it %s: %v",
						strict, r.Wrong, r.Undecided, r.Conclusion, err)
				}
			}
		})
	}
}
