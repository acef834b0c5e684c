package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// scribe writes steps as claims.
type scribe struct {
	*writer
	// labelling gives a rule that has no label one. Otherwise it is first restated as a claim.
	labelling bool
	taken     map[string]bool
	labels    map[*fact]string
	rules     map[*syntax.Stmt]string
	lines     []line
	cited     map[string]bool
	lets      map[int]bool // the commons that it names
	ranges    string       // the label of the claim that bounds any endless unknowns
	cuts      cuts
}

const derivedHeading = "# Derived by `teaser explain`.\n"

// line is a line of the script. Its label is left out if nothing cites it.
type line struct {
	head, label, tail string
	number            string // of the step, or the part of one, that it claims
}

// script writes some steps. With labelling it starts with the puzzle itself. The text ends with the lines.
func (w *writer) script(steps []batch, labelling bool, cuts cuts) (string, []line) {
	s := &scribe{
		cuts: cuts, writer: w, labelling: labelling, taken: map[string]bool{}, labels: map[*fact]string{},
		rules: map[*syntax.Stmt]string{}, cited: map[string]bool{}, lets: map[int]bool{},
	}
	for _, stmt := range w.puzzle.File.Stmts {
		s.taken[stmt.Label.Text] = true
	}
	s.ranges = s.fresh("ranges")
	s.block(steps, "", "")
	if s.cited[s.ranges] {
		var texts []string
		for _, x := range s.endless() {
			texts = append(texts, w.plain(x)+" in "+w.setText(x, w.declared[x]))
		}
		s.lines = slices.Insert(s.lines, 0, line{head: "claim ", label: s.ranges, tail: strings.Join(texts, " and ")})
	}
	var text strings.Builder
	if labelling {
		text.WriteString(strings.TrimRight(w.puzzle.Labelled(s.rules), "\n") + "\n\n" + derivedHeading)
	}
	for _, x := range slices.Sorted(maps.Keys(s.lets)) {
		c := w.commons[x-len(w.puzzle.Unknowns)]
		fmt.Fprintf(&text, "let %s = %s\n", c.name, w.definition(c))
	}
	for _, rule := range w.puzzle.File.Stmts {
		if label := s.rules[rule]; label != "" && !labelling {
			fmt.Fprintf(&text, "claim %s: %s\n", label, w.puzzle.Source.Slice(rule.Expr.Pos, rule.Expr.End))
		}
	}
	for _, l := range s.lines {
		if text.WriteString(l.head); s.cited[l.label] {
			text.WriteString(l.label + ": ")
		}
		text.WriteString(l.tail + "\n")
	}
	return text.String(), s.lines
}

// endless returns the endless unknowns whose ranges a claim can state.
func (s *scribe) endless() []int { return slices.DeleteFunc(s.puzzle.CutShort(), s.isHidden) }

func (s *scribe) name(x int) string {
	if x >= len(s.puzzle.Unknowns) && !s.isHidden(x) {
		s.lets[x] = true
	}
	return s.plain(x)
}

func (s *scribe) fresh(stem string) string {
	label := stem
	for n := 2; s.taken[label]; n++ {
		label = fmt.Sprint(stem, "_", n)
	}
	s.taken[label] = true
	return label
}

func (s *scribe) block(steps []batch, stem, indent string) {
	previous := ""
	for i, whole := range steps {
		number := fmt.Sprint(stem, i+1)
		for _, b := range inLines(whole, s.cuts.of(number)) {
			if text := s.claimOfAll(b, s.name); text != "" && squeezed(text) != previous {
				previous = squeezed(text)
				s.claim(b, text, number, indent)
			}
		}
	}
}

func (s *scribe) claim(b batch, text, number, indent string) {
	var by string
	switch f := b.last(); {
	case f.reason == symmetric:
		s.lines = append(s.lines, line{head: indent + "wlog ", tail: text})
		return
	case f.reason == split:
		by = " by " + s.cases(f, number, indent, s.by(b))
	case len(f.weights) > roomyTrials:
		by = s.by(batch{s.partialSums(f, number, indent)})
	case len(b) == 1 && (f.moves != nil && f.trials <= table.MaxTrials ||
		b.isEnd() && startOf(f).Len() <= table.MaxRows):
		by = s.approach(s.sift(f, nil), number, indent)
	default:
		by = s.by(b)
	}
	label := s.fresh("step" + number)
	for _, own := range b {
		if own.moves == nil && own.shape == listing && len(b) == 1 || s.claimOf(own, s.plain) != "" {
			s.labels[own] = label
		}
	}
	s.lines = append(s.lines, line{indent + "claim ", label, text + by, number})
}

// cases writes a split, and returns its label.
func (s *scribe) cases(f *fact, number, indent, by string) string {
	label := s.fresh("cases" + number)
	s.lines = append(s.lines, line{tail: indent + "cases " + label + by + " {"})
	for i, b := range f.branches {
		s.lines = append(s.lines, line{tail: indent + "  case " + s.claimOf(b.condition, s.name) + " {"})
		s.block(batchesIn(s.lineage(b, b.outcome)), number+string(rune('a'+i)), indent+"    ")
		s.lines = append(s.lines, line{tail: indent + "  }"})
	}
	s.lines = append(s.lines, line{tail: indent + "}"})
	return label
}

// by writes a step's citations. It is empty if one of them is something that cannot be cited.
func (s *scribe) by(b batch) string {
	if b[0].reason == search {
		return "  # by search"
	}
	g := &grounds{scribe: s, seen: map[*fact]bool{}}
	for _, f := range b {
		g.gather(f)
	}
	if g.lacking {
		return ""
	}
	var labels []string
	slices.SortStableFunc(g.rules, func(a, b *syntax.Stmt) int { return int(a.Pos - b.Pos) })
	last := syntax.LastStage(g.rules) // which has the rules and the earlier stages in it
	for _, rule := range slices.Compact(g.rules) {
		if last == nil || rule == last || rule.IsStep() {
			labels = append(labels, s.ruleLabel(rule))
		}
	}
	if g.isRanged {
		labels, s.cited[s.ranges] = append(labels, s.ranges), true
	}
	slices.SortFunc(g.steps, bySerial)
	for _, step := range g.steps {
		if label := s.labels[step]; !slices.Contains(labels, label) {
			labels, s.cited[label] = append(labels, label), true
		}
	}
	if labels == nil {
		return " by domains"
	}
	return " by " + strings.Join(labels, ", ")
}

// grounds is what a claim must cite. In place of a step that no claim has said in full, it has that step's own.
type grounds struct {
	*scribe
	seen     map[*fact]bool
	rules    []*syntax.Stmt
	steps    []*fact
	lacking  bool
	isRanged bool // it goes through the values of an endless unknown
}

func (g *grounds) gather(f *fact) {
	endless := g.endless()
	triesValues := f.weights == nil && f.reason != restatement && f.reason != attained
	g.isRanged = g.isRanged || len(endless) > 0 && triesValues &&
		(f.moves == nil || slices.ContainsFunc(f.moves, func(m table.Move) bool {
			return slices.Contains(endless, m.Column)
		}))
	if f.stage != nil {
		g.addRule(f.stage.Stmt)
	}
	for _, u := range f.uses {
		g.add(u)
	}
	// That such a carry is a whole number rests on its rule.
	for _, u := range append(slices.Clip(f.uses), f) {
		for _, x := range append(columnsOf(u.row), u.x) {
			if g.columns != nil && g.isCarry(x) {
				g.addRule(g.commons[x-len(g.puzzle.Unknowns)].of.Stmt)
			}
		}
	}
}

func (g *grounds) add(u *fact) {
	if g.seen[u] {
		return
	}
	g.seen[u] = true
	for _, c := range u.clues {
		if c.IsRule() || c.Stmt.Verb == syntax.Keep {
			g.addRule(c.Stmt)
		}
	}
	switch claims := g.sources[u].claims; {
	case claims != nil:
		for _, claim := range claims {
			g.addRule(claim)
		}
	case u.reason == given || u.reason == assumed || u.reason == symmetric:
	case g.labels[u] != "" && !g.mentionsHelper(u):
		g.steps = append(g.steps, u)
	case u.reason == split:
		g.lacking = true
	default:
		g.gather(u)
	}
}

func (g *grounds) addRule(s *syntax.Stmt) {
	switch {
	case s.Verb == syntax.Wlog:
	case s.Label.Text == "" && (s.IsStep() || !g.labelling && (s.IsStage() || g.hasHelpers(s))):
		g.lacking = true
	default:
		g.rules = append(g.rules, s)
	}
}

func (s *scribe) hasHelpers(rule *syntax.Stmt) bool {
	for _, c := range s.puzzle.Clues {
		if c.Stmt == rule && s.hasHelper(c.Node) {
			return true
		}
	}
	return false
}

func (s *scribe) ruleLabel(rule *syntax.Stmt) string {
	if rule.Label.Text != "" {
		return rule.Label.Text
	} else if s.rules[rule] == "" {
		s.rules[rule] = s.fresh(fmt.Sprint("line", s.puzzle.Source.Line(rule.Pos)))
	}
	return s.rules[rule]
}
