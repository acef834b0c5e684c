package report

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/solve"
	"github.com/teaser/teaser/internal/value"
)

// template writes assignments quickly: each value goes after a piece of fixed text.
type template struct {
	slots []slot
	end   string
}

type slot struct {
	before string
	x      int
	words  []string // by raw value; nil for a number
}

func (t *template) literal(text string) { t.end += text }

func (t *template) unknown(p *puzzle.Puzzle, x int, quote func(string) string, words map[*value.Enum][]string) {
	s := slot{before: t.end, x: x}
	switch v := p.Unknowns[x].Value(p.Builder.Vars[x].Domain.Min()); v.Kind() {
	case value.Truth:
		s.words = []string{"false", "true"}
	case value.Symbol:
		for i := len(words[v.Enum()]); i < len(v.Enum().Symbols); i++ {
			words[v.Enum()] = append(words[v.Enum()], quote(v.Enum().Symbols[i]))
		}
		s.words = words[v.Enum()]
	}
	t.slots, t.end = append(t.slots, s), ""
}

func (t *template) append(out []byte, assignment []int64) []byte {
	for i := range t.slots {
		s := &t.slots[i]
		if len(s.before) == 1 {
			out = append(out, s.before[0])
		} else {
			out = append(out, s.before...)
		}
		// Most values are one digit or two, and a call for each would be most of a long listing's time.
		switch v := assignment[s.x]; {
		case s.words != nil:
			out = append(out, s.words[v]...)
		case 0 <= v && v < 10:
			out = append(out, '0'+byte(v))
		case 10 <= v && v < 100:
			out = append(out, '0'+byte(v/10), '0'+byte(v%10))
		default:
			out = strconv.AppendInt(out, v, 10)
		}
	}
	return append(out, t.end...)
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // any string marshals
	return string(quoted)
}

// jsonValues returns the template of an object with a field for each array.
func jsonValues(p *puzzle.Puzzle, helpers bool) *template {
	t, words := &template{end: "{"}, map[*value.Enum][]string{}
	var write func(v value.Value)
	write = func(v value.Value) {
		switch v.Kind() {
		case value.Hole:
			t.literal("null")
		case value.Pending:
			t.unknown(p, int(v.Ordinal()), jsonString, words)
		default:
			t.literal("[")
			for i, item := range v.Slots() {
				t.literal(strings.Repeat(",", min(i, 1)))
				write(item)
			}
			t.literal("]")
		}
	}
	separator := ""
	for _, a := range p.Arrays {
		if !a.Helper || helpers && a.Decl.Text != "?" {
			t.literal(separator + jsonString(a.Decl.Text) + ":")
			write(a.Shape)
			separator = ","
		}
	}
	t.literal("}")
	return t
}

// Values returns an assignment as JSON, or nil for none.
func Values(p *puzzle.Puzzle, assignment []int64, helpers bool) json.RawMessage {
	if assignment == nil {
		return nil
	}
	return jsonValues(p, helpers).append(nil, assignment)
}

// Lines writes members one to a line.
type Lines struct {
	Header string
	values *template
	lead   string // for JSON, what comes before the size, which then comes first
	buffer []byte
}

// JSONLines returns a writer of JSON objects.
func JSONLines(p *puzzle.Puzzle) *Lines {
	return &Lines{values: jsonValues(p, false), lead: `{"size":`}
}

// CSVLines returns a writer of rows with a column for each unknown, and one for the size of the class.
// Names and symbols start with a letter, so no spreadsheet takes one for a formula.
func CSVLines(p *puzzle.Puzzle) *Lines {
	t, words := &template{}, map[*value.Enum][]string{}
	var header strings.Builder
	for _, x := range p.Reported() {
		t.unknown(p, x, csvField, words)
		t.literal(",")
		header.WriteString(csvField(p.Name(x)) + ",")
	}
	return &Lines{Header: header.String() + "class size\n", values: t}
}

func csvField(text string) string {
	if strings.ContainsAny(text, `," `) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// Line returns a member's line, which the next call overwrites.
func (l *Lines) Line(m solve.Member) []byte {
	size := func(out []byte) []byte {
		if m.Size.Within(1 << 60) {
			return strconv.AppendInt(out, m.Size.Int64(), 10)
		}
		return append(out, m.Size.String()...)
	}
	if l.lead == "" {
		l.buffer = append(size(l.values.append(l.buffer[:0], m.Values)), '\n')
	} else {
		l.buffer = append(size(append(l.buffer[:0], l.lead...)), `,"values":`...)
		l.buffer = append(l.values.append(l.buffer, m.Values), "}\n"...)
	}
	return l.buffer
}
