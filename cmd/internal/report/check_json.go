package report

import (
	"encoding/json"
	"math/big"
	"strings"

	"github.com/teaser/teaser/solvers/proof"
)

// Checked is the JSON of a checked puzzle.
type Checked struct {
	Puzzle   string              `json:"puzzle"`
	Params   map[string]*big.Int `json:"params,omitempty"`
	OK       bool                `json:"ok"`
	Error    string              `json:"error,omitempty"`
	Searched map[string][2]int64 `json:"searched,omitempty"`
	Expects  []checkedExpect     `json:"expects"`
	Steps    []checkedStep       `json:"steps"`
	// Concludes is null if that is not known, or if there is nothing to conclude.
	Concludes  *bool `json:"concludes"`
	NoSolution bool  `json:"noSolution,omitempty"`
}

type checkedExpect struct {
	Line int     `json:"line"`
	OK   bool    `json:"ok"`
	Want string  `json:"want"`
	Got  *string `json:"got"`
}

type checkedStep struct {
	Line     int             `json:"line"`
	Verdict  proof.Verdict   `json:"verdict"`
	Expected proof.Verdict   `json:"expected,omitempty"`
	Witness  json.RawMessage `json:"witness,omitempty"`
	Workings string          `json:"workings,omitempty"`
	Missing  []string        `json:"missing,omitempty"`
	Unneeded []string        `json:"unneeded,omitempty"`
	Vacuous  bool            `json:"vacuous,omitempty"`

	FollowsFrom int      `json:"followsFrom,omitempty"`
	FirstStep   string   `json:"firstStep,omitempty"`
	Gives       []string `json:"gives,omitempty"`
}

// Unchecked returns the JSON of a puzzle that could not be checked.
func Unchecked(name string, err error) Checked {
	return Checked{Puzzle: name, Error: err.Error(), Expects: []checkedExpect{}, Steps: []checkedStep{}}
}

// CheckJSON returns the JSON of a report.
func CheckJSON(r *proof.Report) Checked {
	out := Checked{
		Puzzle:  r.Puzzle.Name(),
		Params:  params(r.Puzzle),
		OK:      r.OK,
		Expects: []checkedExpect{},
		Steps:   []checkedStep{},
	}
	if concludes := r.Conclusion == proof.Concludes; concludes || r.Conclusion == proof.StopsShort {
		out.Concludes = &concludes
	}
	if out.NoSolution = r.NoSolution; r.Result != nil {
		out.Searched = searchedJSON(r.Result.Searched)
	}
	for _, e := range r.Expects {
		expect := checkedExpect{Line: e.Line, OK: e.OK, Want: e.Want}
		if e.Got != "" {
			expect.Got = &e.Got
		}
		out.Expects = append(out.Expects, expect)
	}
	for _, s := range r.Steps {
		out.Steps = append(out.Steps, checkedStep{
			Line: s.Line, Verdict: s.Verdict, Expected: s.Expected, Witness: witnessJSON(s),
			Workings: s.Advice.Workings, Missing: s.Advice.Missing, Unneeded: s.Advice.Unneeded,
			Vacuous:     s.Advice.NoModel || s.Advice.NoSolution,
			FollowsFrom: s.Advice.FollowsFrom, FirstStep: s.Advice.FirstStep, Gives: s.Advice.Gives,
		})
	}
	return out
}

// witnessJSON gives a pupil's counterexample with a key for each cell that is shown.
func witnessJSON(s proof.Step) json.RawMessage {
	if s.Advice.Counterexample == nil {
		return Values(s.Witness, s.Verdict == proof.Gap)
	}
	var fields []string
	for _, g := range s.Advice.Counterexample {
		fields = append(fields, jsonString(g.Name)+":"+jsonValue(g.Value))
	}
	return json.RawMessage("{" + strings.Join(fields, ",") + "}")
}
