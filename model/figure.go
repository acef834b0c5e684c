package model

// Drawing is how a puzzle is to be drawn, beyond the [Shape] of each unknown. Its maps are by [Cell.Index].
type Drawing struct {
	// Figures are those of `draw` statements, rings that a symmetry turns round, and sums of numerals.
	Figures []Figure
	// Offsets says how far along its row, in cell widths, each cell of a ragged picture was typed.
	Offsets map[int]float64
	// Boxes numbers the boxes of a grid such as a sudoku, from 1.
	Boxes map[int]int
	// Givens has the values that a picture, or a rule such as `D = 5`, gives outright.
	Givens map[int]Value
	// Repeats has the name in each cell of a picture that repeats an unknown from elsewhere.
	Repeats map[int]string
}

// Figure is cells at points of the page, with lines behind them.
type Figure struct {
	Spots []Spot
	Lines [][2]Point
	IsSum bool // its cells are digits, and may each stand at several spots
}

// Point is a place in a figure, in cell widths across and down.
type Point struct{ X, Y float64 }

// Spot is a cell of a figure, or some text.
type Spot struct {
	Point
	Cell *Cell // nil for text
	Text string
}

// Drawing returns how the puzzle is to be drawn.
func (p *Puzzle) Drawing() Drawing {
	loaded := p.loaded()
	d := Drawing{Offsets: loaded.Offsets(), Boxes: loaded.Boxes(), Givens: map[int]Value{}, Repeats: loaded.Repeats()}
	for x, number := range loaded.Told() {
		d.Givens[x] = Value(loaded.Unknowns[x].Value(number))
	}
	for _, f := range loaded.Figures() {
		figure := Figure{IsSum: f.IsSum}
		for _, s := range f.Spots {
			spot := Spot{Point: Point(s.Point), Text: s.Text}
			if s.Variable >= 0 {
				cell := cellOf(loaded, s.Variable)
				spot.Cell = &cell
			}
			figure.Spots = append(figure.Spots, spot)
		}
		for _, line := range f.Lines {
			figure.Lines = append(figure.Lines, [2]Point{Point(line[0]), Point(line[1])})
		}
		d.Figures = append(d.Figures, figure)
	}
	return d
}
