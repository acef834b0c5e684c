package syntax

import "strings"

// Printer writes expressions as text that reads back the same.
type Printer struct {
	// Replace, if set, may return another expression to write in place of e.
	Replace func(e *Expr) *Expr
}

// Verbatim returns an expression that prints as text, which binds as tightly as a name.
func Verbatim(text string) *Expr { return &Expr{Form: Name, Text: text, Slot: -1} }

// Print returns the text of e.
func (p Printer) Print(e *Expr) string { return p.at(e, levelIf) }

// at writes e, in brackets if it binds more loosely than level.
func (p Printer) at(e *Expr, level int) string {
	if p.Replace != nil {
		e = p.Replace(e)
	}
	text, own := p.bare(e)
	if own < level {
		return "(" + text + ")"
	}
	return text
}

func (p Printer) list(items []*Expr) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = p.Print(item)
	}
	return strings.Join(parts, ", ")
}

func (p Printer) bare(e *Expr) (text string, level int) {
	switch e.Form {
	case Literal:
		if text = e.Value.String(); e.Value.IsNumeric() && strings.ContainsAny(text, "-/") {
			return text, levelMultiply
		}
		return text, levelAtom
	case Unary:
		if e.Text == "not" {
			return "not " + p.at(e.Args[0], levelRange), levelNot
		}
		return "-" + p.at(e.Args[0], levelPower), levelNegate
	case Binary:
		return p.binary(e)
	case Terms, Chain:
		level = levels[e.Ops[0]]
		parts := []string{p.at(e.Args[0], max(level, levelRange))}
		for i, op := range e.Ops {
			parts = append(parts, op, p.at(e.Args[i+1], level+1))
		}
		return strings.Join(parts, " "), level
	case If:
		return "if " + p.Print(e.Args[0]) + " then " + p.Print(e.Args[1]) + " else " + p.Print(e.Args[2]), levelIf
	case ListOf, Comprehension:
		return "[" + p.inside(e) + "]", levelAtom
	case SetOf:
		return "{" + p.inside(e.Args[0]) + "}", levelAtom
	case Index:
		return p.at(e.Args[0], levelAtom) + "[" + p.list(e.Args[1:]) + "]", levelAtom
	case Call:
		name := e.Text
		if name == ForAll {
			name = "all"
		}
		if len(e.Args) == 1 && e.Args[0].Form == Comprehension {
			return name + "(" + p.inside(e.Args[0]) + ")", levelAtom
		}
		return name + "(" + p.list(e.Args) + ")", levelAtom
	}
	return e.Text, levelAtom
}

func (p Printer) binary(e *Expr) (string, int) {
	level := levels[e.Text]
	left, right, op := level, level+1, " "+e.Text+" "
	switch level {
	case levelImplies:
		left, right = level+1, level
	case levelCompare:
		left++
	case levelRange, levelPower:
		left, op = level+1, e.Text
	}
	return p.at(e.Args[0], left) + op + p.at(e.Args[1], right), level
}

// inside writes what stands between the brackets of a list or comprehension.
func (p Printer) inside(e *Expr) string {
	text := p.list(e.Args)
	for _, c := range e.Clauses {
		if len(c.Names) == 0 {
			text += " if " + p.at(c.Expr, levelIff)
			continue
		}
		names := make([]string, len(c.Names))
		for i, w := range c.Names {
			names[i] = w.Text
		}
		text += " for " + strings.Join(names, ", ") + " in " + p.at(c.Expr, levelIff)
	}
	return text
}
