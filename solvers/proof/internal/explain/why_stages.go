package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// This file puts a keep or an optimum into words.

func (w *writer) whyStage(f *fact, step *Step) {
	s := f.stage.Stmt
	step.Table = w.tableOf(f)
	outcome, rows := w.outcomeWords(f, step.Table), int64(f.table.Len())
	left := spelt(int(rows)) + isOrAre(rows) + " left"
	switch {
	case rows == 0:
		left = "none is left."
	case outcome == "" && isNarrow(step.Table):
		var texts []string
		for _, row := range step.Table.Rows {
			texts = append(texts, "("+strings.Join(row, ", ")+")")
		}
		outcome = "(" + strings.Join(step.Table.Columns, ", ") + ") is " + listed(texts, "or")
		fallthrough
	case outcome != "":
		left += ": " + outcome + "."
		step.Table.Columns, step.Table.Rows = nil, nil
	default:
		left += ":"
	}
	if f.trials > table.MaxTrials || rows > table.MaxRows {
		left = "by computer, of " + counted(f.trials, "candidate") + ", " + left
	}
	if s.Verb != syntax.Keep {
		best, _ := w.valuesOf(s, w.assignments(f.table, f)[:1]) // the checker has met any error first
		step.Why = fmt.Sprintf("The %s %s among these is %v%s, so %s",
			either(s.Verb == syntax.Minimize, "least", "greatest"), quoted(w.sourceOf(s.Expr)), best[0], w.cite(nil, s),
			left)
		return
	}
	var sentences []string
	rowsBefore := w.assignments(startOf(f), f)
	open := slices.Clone(rowsBefore)
	for _, e := range conjunctsOf(s.Expr) {
		k := knowledge{w, s, eval.NewSurvey(rowsBefore), rowsBefore}
		failing := slices.DeleteFunc(slices.Clone(open), func(row []int64) bool { return k.value(e, row).IsTrue() })
		if len(failing) > 0 {
			sentence, lines := k.words(e, open)
			sentences, step.Working = append(sentences, sentence), append(step.Working, lines...)
			open = slices.DeleteFunc(open, func(row []int64) bool { return !k.value(e, row).IsTrue() })
		}
	}
	step.Why = capital(strings.Join(sentences, ", and ") + w.cite(nil, s) + ".")
	switch {
	case step.Working == nil:
		step.Why += " So " + left
	case step.Table.Rows == nil:
		step.Then = "So " + left
	default:
		step.Working = append(step.Working, "", "So "+left)
	}
}

func conjunctsOf(e *syntax.Expr) []*syntax.Expr {
	if e.Form == syntax.Binary && e.Text == "and" {
		return append(conjunctsOf(e.Args[0]), conjunctsOf(e.Args[1])...)
	}
	return []*syntax.Expr{e}
}

// knowledge evaluates the parts of a keep among the solutions before it.
type knowledge struct {
	*writer
	keep   *syntax.Stmt
	survey *eval.Survey
	rows   [][]int64
}

func (k knowledge) value(e *syntax.Expr, row []int64) value.Value {
	m := k.puzzle.NewMachine(k.ctx)
	m.Among(k.survey)
	m.Assign(row)
	v, _ := m.Value(&syntax.Stmt{Expr: e, Frame: k.keep.Frame}) // a part that has no value alone is passed over
	return v
}

// words says what one condition of a keep asks, and if it is about what someone knows, shows what they could.
func (k knowledge) words(e *syntax.Expr, open [][]int64) (sentence string, lines []string) {
	negated := e.Form == syntax.Unary && e.Text == "not"
	inner := e
	if negated {
		inner = e.Args[0]
	}
	if inner.Form != syntax.Binary || !inner.IsSurvey() {
		return "keep those where " + quoted(k.sourceOf(e)), nil
	}
	told, asked := inner.Args[0], inner.Args[1]
	verb := either(negated, "cannot tell", "can tell")
	sentence = fmt.Sprintf("someone who knows %s %s %s", quoted(k.sourceOf(told)), verb, k.askedWords(asked))
	return sentence, k.groups(told, asked, negated, open)
}

func (k knowledge) askedWords(e *syntax.Expr) string {
	if e.Form == syntax.Binary && e.IsSurvey() {
		return fmt.Sprintf("whether someone who knows %s can tell %s", quoted(k.sourceOf(e.Args[0])),
			k.askedWords(e.Args[1]))
	}
	return quoted(k.sourceOf(e))
}

var abilities = map[string]string{"true": "they can", "false": "they cannot", "false or true": "they may or may not"}

// groups lists what each value that can be told leaves open. Of many, it has only those that decide the matter.
func (k knowledge) groups(told, asked *syntax.Expr, negated bool, open [][]int64) (lines []string) {
	const most, mostValues = 16, 6
	options, keys := map[string][]value.Value{}, []value.Value(nil)
	for _, row := range k.rows {
		key := k.value(told, row).Key()
		options[key] = append(options[key], k.value(asked, row))
	}
	for _, row := range open {
		keys = append(keys, k.value(told, row))
	}
	var kept, struck []string
	for _, key := range value.NewSet(keys).Items() {
		var texts []string
		for _, v := range value.NewSet(options[key.Key()]).Items() {
			texts = append(texts, v.String())
		}
		words := listed(texts, "or")
		if len(texts) > mostValues {
			words = "any of " + counted(int64(len(texts)), "value")
		} else if asked.IsSurvey() && asked.Form == syntax.Binary {
			words = abilities[words]
		}
		line := fmt.Sprintf("%s = %v: %s", k.sourceOf(told), key, words)
		if (len(texts) == 1) == negated {
			line += "   ✗"
			struck = append(struck, line)
		} else {
			kept = append(kept, line)
		}
		lines = append(lines, line)
	}
	switch {
	case len(lines) <= most:
		return lines
	case len(kept) <= min(most, len(struck)):
		return append(kept, fmt.Sprintf("the other %d values of %s   ✗", len(struck), k.sourceOf(told)))
	case len(struck) <= most:
		return struck
	}
	return []string{fmt.Sprintf("%d of the %d values of %s   ✗", len(struck), len(lines), k.sourceOf(told))}
}

func isNarrow(t *Table) bool {
	const room = 80
	return len(t.Rows) == t.Count && len(fmt.Sprint(t.Rows)) <= room && !strings.Contains(fmt.Sprint(t.Rows), "\n")
}
