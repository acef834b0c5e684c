package syntax

import (
	"maps"
	"slices"

	"github.com/teaser/teaser/internal/model/spelling"
)

func (r *resolver) declareLabel(s *Stmt) {
	switch old := r.labels[s.Label.Text]; {
	case s.Label.Text == "":
	case s.Label.Text == "domains":
		r.errorf(s.Label.Pos, "`by domains` means \"citing nothing\"; choose another label")
	case old != nil:
		r.errorf(s.Label.Pos, "the label `%s` is already used, on %s", s.Label.Text, r.file.Source.Cite(old.Pos))
	default:
		r.labels[s.Label.Text] = s
	}
}

func (r *resolver) step(s *Stmt) {
	if s.Verb == Case {
		r.errorf(s.Pos, "%s belongs directly within `cases { … }`", caseWord(s))
		return
	}
	if s.Expr != nil {
		r.expr(s.Expr)
		s.Frame = r.frame
	}
	for _, w := range s.By {
		if cited := r.cited(w); cited != nil && !slices.Contains(s.Cites, cited) {
			s.Cites = append(s.Cites, cited)
		}
	}
	if s.After.Text != "" {
		r.after(s)
	}
	for i, branch := range s.Body {
		if branch.Otherwise && (i < len(s.Body)-1 || i == 0) {
			r.errorf(branch.Pos, "`otherwise` is the last case, after at least one `case`")
		}
		r.branch(branch)
	}
	r.declareLabel(s)
	r.above, r.wlog = s, r.wlog || s.Verb == Wlog
}

func caseWord(s *Stmt) string {
	if s.Otherwise {
		return "`otherwise`"
	}
	return "a `case`"
}

// cited returns what a word after `by` names, or nil.
func (r *resolver) cited(w Word) *Stmt {
	cited := r.labels[w.Text]
	switch {
	case w.Text == "domains":
	case cited == nil && w.Text == "above":
		return r.stepAbove(w)
	case cited == nil:
		r.errorf(w.Pos, "no rule or earlier step in force here is labelled `%s`%s", w.Text,
			spelling.Suggest(w.Text, slices.Collect(maps.Keys(r.labels))))
	case cited.Possible:
		r.errorf(w.Pos, "`%s` is a `claim possible`, which cannot be cited", w.Text)
	default:
		return cited
	}
	return nil
}

func (r *resolver) stepAbove(w Word) *Stmt {
	switch {
	case r.above == nil:
		r.errorf(w.Pos, "there is no step above this one in its block; cite a label")
	case r.above.Possible:
		r.errorf(w.Pos, "the step above is a `claim possible`, which cannot be cited")
	case r.above.Verb == Wlog:
		r.errorf(w.Pos, "the step above is a `wlog`, which is in force without being cited")
	default:
		return r.above
	}
	return nil
}

func (r *resolver) after(s *Stmt) {
	switch stage := r.labels[s.After.Text]; {
	case r.wlog:
		r.errorf(s.After.Pos, "`after` cannot stand under a `wlog`, which speaks only of the last solutions")
	case stage == nil || !stage.IsStage() && stage.Verb != brokenVerb:
		r.errorf(s.After.Pos, "no `keep`, `minimize` or `maximize` is labelled `%s`", s.After.Text)
	default:
		s.Cites = []*Stmt{stage}
	}
}

// branch settles one case. The labels and names that it declares end with it.
func (r *resolver) branch(s *Stmt) {
	if s.Verb != Case {
		if s.Verb != brokenVerb {
			r.errorf(s.Pos, "only `case … { … }` and `otherwise { … }` can stand directly within `cases`")
		}
		return
	}
	r.current, r.frame = s, 0
	if !s.Otherwise {
		r.expr(s.Expr)
	}
	s.Frame = r.frame
	outer, above, wlog := r.inCase, r.above, r.wlog
	r.inCase, r.above = true, nil
	for _, inner := range s.Body {
		if !slices.Contains([]Verb{Claim, Cases, Case, Wlog, Define, brokenVerb}, inner.Verb) {
			r.errorf(inner.Pos, "a case holds only `claim`, `cases`, `suppose`, `wlog` and `let`; rules go outside it")
			continue
		}
		r.statement(inner)
		if inner.Verb == brokenVerb {
			r.declareLabel(inner)
		}
	}
	r.inCase, r.above, r.wlog = outer, above, wlog
	for _, inner := range s.Body {
		if r.labels[inner.Label.Text] == inner {
			delete(r.labels, inner.Label.Text)
		}
		for _, d := range inner.Decls {
			if r.globals[d.Text] == d {
				delete(r.globals, d.Text)
			}
		}
	}
}
