package load

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/teaser/teaser/internal/lazy"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/spelling"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

const (
	blanks     = "._*?xX·"
	separators = `|+,;-=¦!:"`
)

// ruled matches a line that only divides a grid, whatever its corners are drawn with.
var ruled = lazy.Regexp(`^[^0-9]*[-=─━═]{3}[^0-9]*$`)

// paste takes the givens of an array from a picture that came with its size, or from a grid.
func (l *loader) paste(s *syntax.Stmt, d *syntax.Decl, text *syntax.Word, array layout, values domain) {
	if !values.isNumber() {
		l.Failf(s.Expr.Pos, "a picture that comes with its size holds whole numbers; leave the size out to draw others")
	}
	lowered, shape := value.Flatten(nil, array.lowered), value.Flatten(nil, array.shape)
	drawn, err := readPasted(l.puzzle.Source, text, values.Set)
	if err != nil {
		eval.Abort(err)
	} else if len(drawn) != len(shape) {
		l.Failf(text.Pos-syntax.Pos(exact.Bit(text == s.Pasted)), "this picture has %d cells, but `%s` has %d",
			len(drawn), d.Text, len(shape))
	}
	l.puzzle.Givens[d] = drawn
	for i, cell := range drawn {
		if cell.Given != nil {
			l.given(s, d, cell, layout{lowered[i], shape[i]}, values)
		}
	}
}

// readPasted returns the cells of a pasted picture, in reading order.
func readPasted(source *syntax.Source, text *syntax.Word, values intset.Set) (drawn []syntax.Cell, err error) {
	at := text.Pos
	for line := range strings.Lines(text.Text) {
		rest := line
		if ruled().MatchString(line) {
			rest = ""
		}
		for rest != "" {
			cell, size, err := pastedCell(source, rest, at+syntax.Pos(len(line)-len(rest)), values)
			if err != nil {
				return nil, err
			} else if cell != nil {
				drawn = append(drawn, *cell)
			}
			rest = rest[size:]
		}
		at += syntax.Pos(len(line))
	}
	return drawn, nil
}

var (
	minuses  = strings.NewReplacer("−", "-", "–", "-")
	oneDigit = regexp.MustCompile(`^[0-9]`)
	unsigned = regexp.MustCompile(`^[0-9]+(\.[0-9])?`)
	signed   = regexp.MustCompile(`^[-−–]?[0-9]+(\.[0-9])?`)
)

// pastedCell reads what starts some text: a given, a blank, or something to pass over, which is no cell.
func pastedCell(source *syntax.Source, text string, at syntax.Pos, values intset.Set) (*syntax.Cell, int, error) {
	pattern := unsigned
	if values.Min() < 0 {
		pattern = signed
	} else if values.Max() <= 9 {
		pattern = oneDigit
	}
	cell := &syntax.Cell{Pos: at}
	if number := pattern.FindString(text); number != "" {
		n, err := strconv.ParseInt(minuses.Replace(number), 10, 64)
		if err != nil {
			return nil, 0, source.Errorf(at, "%s is outside the domain; put a space between each two cells", number)
		}
		if n != 0 || values.Has(0) {
			cell.Given = &syntax.Expr{Pos: at, At: at, End: at + syntax.Pos(len(number)), Value: value.Int(n)}
		}
		return cell, len(number), nil
	}
	c, size := utf8.DecodeRuneInString(text)
	switch isBox := '\u2500' <= c && c <= '\u257f'; {
	case strings.ContainsRune(blanks, c):
		return cell, size, nil
	case strings.ContainsRune(separators, c) || unicode.IsSpace(c) || unicode.Is(unicode.Cf, c) || isBox:
		return nil, size, nil
	}
	return nil, 0, source.Errorf(at, "a cell here is a number, or one of . _ * ? x X for a blank, not `%c`; "+
		"leave the size out to name cells", c)
}

// readGrids adds the text of each grid to the source, so that mistakes in it have their places.
func (r *recipe) readGrids() error {
	arrays := map[string]*syntax.Decl{}
	for _, s := range r.file.Stmts {
		for _, d := range s.Decls {
			if (s.Verb == syntax.Find || s.Verb == syntax.Helper) && (d.Dims != nil || s.Picture != nil) {
				arrays[d.Text] = d
			}
		}
	}
	r.grids = map[*syntax.Decl]*syntax.Word{}
	for _, name := range slices.Sorted(maps.Keys(r.options.Grids)) {
		if arrays[name] == nil {
			return SettingError(fmt.Sprintf("%s has no array `%s` to give a grid%s", r.file.Source.Name(), name,
				spelling.Suggest(name, slices.Collect(maps.Keys(arrays)))))
		}
		text, err := r.options.Grids[name].appendTo(r.file.Source, name)
		if err != nil {
			return err
		}
		r.grids[arrays[name]] = text
	}
	return nil
}

func (g Grid) appendTo(source *syntax.Source, array string) (*syntax.Word, error) {
	return source.AppendFile(cmp.Or(g.File, "the grid for "+array), max(g.Line, 1), g.Text)
}
