package gridfile

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// onFirstUse puts off compiling a pattern, which would slow the start of every command.
func onFirstUse(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	decimal      = onFirstUse(`^[+-]?\d+(\.\d*)?([eE][+-]?\d{1,3})?$`)
	grouped      = onFirstUse(`^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	ambiguous    = onFirstUse(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
	decimalComma = onFirstUse(`^[+-]?\d+,\d+$`)
	namePattern  = onFirstUse(`^\pL[\pL\d_.! ]*$`)
	dashes       = strings.NewReplacer("−", "-", "–", "-")

	errEmpty = errors.New("this cell is empty")
)

// bare returns a cell without its spaces and quotes.
func bare(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
	for _, quotes := range [][2]string{{`"`, `"`}, {"'''", "'''"}, {"'", "'"}, {"“", "”"}, {"**", "**"}} {
		if inner, opens := strings.CutPrefix(cell, quotes[0]); opens && strings.HasSuffix(inner, quotes[1]) {
			return strings.TrimSpace(strings.TrimSuffix(inner, quotes[1]))
		}
	}
	return cell
}

// looksNumeric reports whether a cell is meant as a number, whether or not it is a whole one.
func looksNumeric(cell string) bool {
	cell = dashes.Replace(bare(cell))
	return decimal().MatchString(cell) || grouped().MatchString(cell) || decimalComma().MatchString(cell)
}

// number reads a cell. Where commas separate cells, a point can only be a decimal point.
func number(cell string, commas bool) (int64, error) {
	shown := bare(cell)
	if n, err := strconv.ParseInt(shown, 10, 64); err == nil {
		return n, nil
	}
	cell = dashes.Replace(shown)
	shown = excerpt(shown)
	switch {
	case cell == "":
		return 0, errEmpty
	case !utf8.ValidString(cell) ||
		strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }):
		return 0, errors.New("these bytes are not text; save the grid as CSV or plain text")
	case !commas && ambiguous().MatchString(cell):
		return 0, fmt.Errorf("%s could be thousands or decimals; write it with digits alone", shown)
	case grouped().MatchString(cell):
		cell = strings.ReplaceAll(cell, ",", "")
	case !commas && decimalComma().MatchString(cell):
		cell = strings.Replace(cell, ",", ".", 1)
	}
	if !decimal().MatchString(cell) {
		return 0, fmt.Errorf("%s is not a number", shown)
	}
	if len(cell) <= maxCellBytes {
		if exact, _ := new(big.Rat).SetString(cell); !exact.IsInt() {
			return 0, fmt.Errorf("%s is not a whole number", shown)
		} else if exact.Num().IsInt64() {
			return exact.Num().Int64(), nil
		}
	}
	return 0, fmt.Errorf("%s does not fit in 64 bits, which is the limit", shown)
}

const maxCellBytes = 100

func excerpt(s string) string {
	if runes := []rune(s); len(runes) > 40 {
		s = string(runes[:40]) + "…"
	}
	return strconv.Quote(s)
}

func isName(text string) bool { return namePattern().MatchString(text) }
