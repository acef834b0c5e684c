package syntax

import (
	"slices"
	"strings"
)

// Options adjusts the reading of a puzzle.
type Options struct {
	// Arity gives the least and the most arguments of each built-in function; -1 is no most.
	Arity map[string][2]int
	// Symmetry, if not empty, replaces the puzzle's symmetry statements.
	Symmetry string
	// Goal, if not empty, is read as one more claim, the last statement of the file.
	Goal string
	// Reveal, if not empty, is read in the same way, as a claim whose expression is a list.
	Reveal string
}

// Parse reads a puzzle and settles every name, so that no later stage looks one up.
func Parse(source *Source, options Options) (*File, error) {
	p := &parser{source: source}
	p.start(0, source.parts[0].end)
	return p.finish(p.block(false), options)
}

// finish applies the options to a puzzle's statements, and settles their names.
func (p *parser) finish(stmts []*Stmt, options Options) (*File, error) {
	if options.Symmetry != "" {
		stmts = slices.DeleteFunc(stmts, func(s *Stmt) bool { return s.Verb == Symmetry })
		stmts = append(stmts, p.symmetry(options.Symmetry)...)
	}
	if options.Goal != "" {
		stmts = append(stmts, p.lastClaim(GoalFile, "", options.Goal, "", "a goal is one fact, such as `E = 5`")...)
	} else if options.Reveal != "" {
		stmts = append(stmts,
			p.lastClaim("--reveal", "[", options.Reveal, "]", "expected expressions, separated by commas")...)
	}
	r := newResolver(&File{Source: p.source, Stmts: stmts}, options.Arity, p.errors)
	r.declare(&Decl{Word: Word{Text: "bool"}, Role: Booleans})
	r.run()
	for i := 0; i < len(r.hosts) && len(r.errors) == 0; i++ {
		closeInner(r.hosts[i])
	}
	return r.file, r.errors.Err()
}

func (p *parser) symmetry(text string) []*Stmt {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "symmetry ") {
		text = "symmetry " + text
	}
	p.start(p.source.Append("--symmetry", text))
	stmts := p.block(false)
	for _, s := range stmts {
		if s.Verb != Symmetry && s.Verb != brokenVerb {
			p.errors.Add(p.source.Errorf(s.Pos, "expected generators only, separated by commas"))
		}
	}
	return stmts
}

func (p *parser) lastClaim(file, open, text, closer, complaint string) []*Stmt {
	from, to := p.source.Append(file, "claim "+open+text+closer)
	added := &p.source.parts[len(p.source.parts)-1]
	added.before, added.after = "claim "+open, closer
	p.start(from, to)
	goal := p.block(false)
	if len(goal) > 1 || len(goal) == 1 && (goal[0].Possible || goal[0].By != nil) {
		p.errors.Add(p.source.Errorf(from, "%s", complaint))
	}
	return goal
}

// GoalFile is the file that a mistake in a goal is said to be in.
const GoalFile = "--goal"
