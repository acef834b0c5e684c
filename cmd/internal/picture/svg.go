package picture

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

// Sizes in pixels.
const (
	cellSide   = 44
	charWidth  = 10
	lineHeight = 22
	margin     = 16
	ink        = "#1b1b1b"
	faint      = "#555555"
	found      = "#174ea6" // the ink of what is not given, where anything is
	// wrapAt is about the widest that a list or a line of text gets, which a phone can still show.
	wrapAt = 460
)

// drawing is SVG elements with the box that they take.
type drawing struct {
	strings.Builder
	width, height int
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a builder takes any write
	return out.String()
}

func (d *drawing) text(x, y, size int, anchor, fill, text string) {
	fmt.Fprintf(d, `<text x="%d" y="%d" font-size="%d" text-anchor="%s" fill="%s">%s</text>`+"\n", x, y, size,
		anchor, fill, escaped(text))
}

// caption adds a line of text below what is there.
func (d *drawing) caption(text string, size int) {
	d.height += size + 8
	d.width = max(d.width, Width(text)*size*6/10)
	d.text(0, d.height-8, size, "start", ink, text)
}

// place adds another drawing with its top left corner at x, y.
func (d *drawing) place(x, y int, part *drawing) {
	fmt.Fprintf(d, `<g transform="translate(%d %d)">`+"\n%s</g>\n", x, y, part.String())
	d.width, d.height = max(d.width, x+part.width), max(d.height, y+part.height)
}

func (d *drawing) document(label string, border int) string {
	width, height := d.width+2*border, d.height+2*border
	return fmt.Sprintf(
		`<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%d" height="%d" `+
			`viewBox="%d %d %d %d" font-family="sans-serif">`+
			"\n<title>%s</title>\n"+`<rect x="%d" y="%d" width="%d" height="%d" fill="#ffffff"/>`+"\n%s</svg>\n",
		width, height, -border, -border, width, height, escaped(label), -border, -border, width, height, d.String())
}

// SVG draws the picture on its own, with its text for those who cannot see it. It is empty if there is nothing to draw.
// Each cell is a group with its index as data-cell, its frame first and its value last.
func (p Picture) SVG() string {
	d := p.draw()
	if d.width == 0 {
		return ""
	}
	return d.document(strings.Join(p.Lines(false), "\n"), 4)
}

// Sheet is pictures with a heading, as wide as a page.
type Sheet struct {
	Title    string
	Notes    []string
	Captions []string // one for each picture, or none
	Pictures []Picture
}

// WriteSVG draws the sheet.
func (s Sheet) WriteSVG(w io.Writer) error {
	const pageWidth = 720
	page := &drawing{}
	page.caption(s.Title, 22)
	for _, note := range s.Notes {
		page.caption(note, 13)
	}
	x, y := 0, page.height+margin
	for i, p := range s.Pictures {
		card := &drawing{}
		if s.Captions != nil {
			card.caption(s.Captions[i], 13)
		}
		card.place(0, card.height, p.draw())
		if x > 0 && x+card.width > pageWidth {
			x, y = 0, page.height+margin
		}
		page.place(x, y, card)
		x += card.width + 2*margin
	}
	_, err := io.WriteString(w, page.document(s.Title, margin))
	return err
}
