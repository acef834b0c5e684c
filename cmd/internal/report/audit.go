package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/proof"
)

// Audited is the JSON of an audit. Unique is null if the audit stopped before it knew.
type Audited struct {
	Unique          *bool               `json:"unique"`
	Redundant       []Rule              `json:"redundant"`
	RedundantStages []Rule              `json:"redundantStages"`
	Complete        bool                `json:"complete"`
	Undecided       []Rule              `json:"undecided,omitempty"`
	Examples        []json.RawMessage   `json:"examples,omitempty"`
	Params          map[string]*big.Int `json:"params,omitempty"`
	Count           *big.Int            `json:"count,omitempty"`
	Solutions       *big.Int            `json:"solutions,omitempty"`
	Difficulty      proof.Difficulty    `json:"difficulty,omitempty"`
	Mends           []string            `json:"mends,omitempty"`
	Clash           []Rule              `json:"clash,omitempty"`
}

// AuditJSON returns the JSON of an audit.
func AuditJSON(p *model.Puzzle, a *proof.Findings) Audited {
	out := Audited{
		Redundant: Rules(a.Redundant), RedundantStages: Rules(a.RedundantStages), Undecided: Rules(a.Undecided),
		Complete: a.Decided && a.Undecided == nil, Params: params(p), Count: a.Count, Solutions: a.Solutions,
		Difficulty: a.Difficulty, Mends: mends(a), Clash: Rules(a.Clash),
	}
	if a.Decided {
		out.Unique = &a.Unique
	}
	for _, solution := range a.Examples {
		out.Examples = append(out.Examples, Values(solution, false))
	}
	return out
}

func mends(a *proof.Findings) (texts []string) {
	for _, g := range a.Mends {
		texts = append(texts, g.String())
	}
	return texts
}

// Note is a sentence, with any rules that it introduces.
type Note struct {
	Lead  string `json:"lead"`
	Rules []Rule `json:"rules"`
}

// AuditWords returns the sentences of an audit: on uniqueness, for each example, and all that comes after those.
func AuditWords(a *proof.Findings) (verdict string, captions []string, notes []Note) {
	for i := range a.Examples {
		captions = append(captions, fmt.Sprint("Solution ", i+1))
		if len(a.Answers) > 0 {
			captions[i] += fmt.Sprint(", with the answer ", a.Answers[i])
		}
	}
	if a.Decided && len(a.Examples) == 0 {
		if a.Clash == nil {
			return "Not unique: there is no solution. `explain` shows which rules clash.", nil, nil
		}
		return "Not unique: there is no solution.", nil, []Note{{clashLead(a.Clash), abridged(Rules(a.Clash))}}
	}
	if a.Mends != nil {
		notes = append(notes, Note{
			Lead: "Any one of these givens would make it unique: " + strings.Join(mends(a), "; ") + ".",
		})
	}
	if a.Difficulty != "" {
		notes = append(notes, Note{Lead: fmt.Sprint("Difficulty: ", a.Difficulty, ".")})
	}
	switch spare := slices.Concat(a.Redundant, a.RedundantStages); {
	case spare != nil:
		notes = append(notes, Note{"Any one of these can be dropped, though perhaps not two together:", Rules(spare)})
	case a.Undecided != nil:
		notes = append(notes, Note{Lead: "No rule or given has been found that can be dropped."})
	default:
		notes = append(notes, Note{Lead: "Every rule and given is needed."})
	}
	if a.Undecided != nil {
		notes = append(notes, Note{"INCOMPLETE: there was not enough time to judge these:", Rules(a.Undecided)})
	}
	return uniqueness(a), captions, notes
}

func uniqueness(a *proof.Findings) string {
	switch asks := len(a.Answers) > 0; {
	case !a.Decided:
		return "INCOMPLETE: it is not yet known whether the puzzle has one answer."
	case a.Unique && asks:
		return fmt.Sprintf("Unique: the one answer is %v.", a.Answers[0])
	case a.Unique && a.Solutions == nil:
		return "Unique: there is one solution, up to symmetry."
	case a.Unique && isOne(a.Solutions):
		return "Unique: there is one solution."
	case a.Unique:
		return fmt.Sprintf("Unique: there is one solution, up to symmetry. That is %s.",
			Counted(a.Solutions, "filling"))
	case asks && a.Count == nil:
		return "Not unique: these two solutions give different answers."
	case asks:
		return fmt.Sprintf("Not unique: there are %s. Here are solutions for two.", Counted(a.Count, "answer"))
	case a.Count == nil:
		return "Not unique: these two solutions differ, and no symmetry makes one of the other."
	case a.Count.Cmp(a.Solutions) == 0:
		return fmt.Sprintf("Not unique: there are %s. Here are two.", Counted(a.Count, "solution"))
	}
	return fmt.Sprintf("Not unique: there are %s in %s. Here is one from each of two.",
		Counted(a.Solutions, "solution"),
		Counted(a.Count, "class"))
}

// Audit writes an audit for a person.
func Audit(out io.Writer, p *model.Puzzle, a *proof.Findings, style Style) error {
	w := bufio.NewWriter(out)
	style.heading(w, p)
	verdict, captions, notes := AuditWords(a)
	fmt.Fprintln(w, verdict)
	for i, solution := range a.Examples {
		fmt.Fprintf(w, "\n%s\n", captions[i])
		style.draw(w, "  ", picture.Of(solution, false))
	}
	for _, note := range notes {
		fmt.Fprintf(w, "\n%s\n", note.Lead)
		writeRules(w, note.Rules)
	}
	return w.Flush()
}
