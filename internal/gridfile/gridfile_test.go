package gridfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/teaser/teaser/internal/gridfile"
	"golang.org/x/text/encoding/unicode"
)

func read(text string) (rows, notes string, err error) {
	for row, err := range gridfile.Rows(strings.NewReader(text), "g", func(note string) { notes += note }) {
		if err != nil {
			return rows, notes, err
		}
		rows += fmt.Sprint(row)
	}
	return rows, notes, nil
}

func TestFormsOfOneGrid(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("4\t3\t-8\r\n9\t5\t10\r\n")
	for text, noted := range map[string]bool{
		"[[4,3,-8],[9,5,10]]": false,
		"[\n  [\n    4,\n    3,\n    -8\n  ],\n  [9, 5, 10,],\n]\n": false,
		"((4, 3, -8), (9, 5, 10))":                                  false,
		"[[ 4  3 -8]\n [ 9  5 10]]":                                 false,
		"[4, 3, -8],\n[9, 5, 10]":                                   false,
		`[["4", '3', -8.0], [9, 5, 1e1]]`:                           false,
		"4,3,-8\n9,5,10":                                            false,
		"4;3;−8;\r\n\r\n9;5,0;10;\r\n":                              false,
		"\ufeff\"4\", \"3\",\"-8\"\r9.0,5.000,+10\r":                false,
		"  4  3  -8\n  9\u00a05  10\n":                              false,
		"```\n+---+---+---+\n| 4 | 3 | -8 |\n| 9 | 5 | 10 |\n```":   false,
		wide: false,
		"| a | b | c |\n|---|:-:|---|\n| 4 | 3 | -8 |\n| 9 | 5 | 10 |": true,
		"| 1 | 2 | 3 |\n|---|---|---|\n| 4 | 3 | -8 |\n| 9 | 5 | 10 |": true,
		"| 4 | 3 | -8 |\n|---|---|---|\n| 9 | 5 | 10 |":                true,
		"Puzzle number 7\n4 3 -8\n9 5 10":                              true,
		"My grid,,\nc1,c2,c3\n4,3,-8\n,,\n9,5,10":                      true,
		"grid = np.array([[4, 3, -8], [9, 5, 10]])":                    true,
		"{\"order\": 3, \"rows\": [\n[4,3,-8],\n[9,5,10]]}":            true,
		"{\n  \"grid\": [\n    [4, 3, -8],\n    [9, 5, 10]\n  ]\n}\n":  true,
		"(a title in brackets)\n[[4,3,-8],[9,5,10]]":                   true,
	} {
		if rows, notes, err := read(text); err != nil || rows != "[4 3 -8][9 5 10]" || noted != (notes != "") {
			t.Errorf("%q: %s, notes %q, error %v", text, rows, notes, err)
		}
	}
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"1,2,3\n4,5":                "g:2:3: row 2, column 3: the first row has 3 cells, but this one has 2",
		"1 2\n\n3 4 5":              "g:3:3: row 2, column 3: the first row has 2 cells",
		"1,2,3\n4,,6":               "row 2, column 2: this cell is empty",
		",2,3\n4,5,6":               "row 1, column 1: this cell is empty",
		"1\t\t3\n4\t5\t6":           "row 1, column 2: this cell is empty",
		"1,x,3\n4,5,6":              `row 1, column 2: "x" is not a number`,
		"l,x,3\n4,5,6":              `row 1, column 1: "l" is not a number`,
		"1,2\nthe end":              `row 2, column 1: "the end" is not a number`,
		"1,2\n3,4.5":                `"4.5" is not a whole number`,
		"1;2\n3;4.000":              "could be thousands or decimals",
		"1,99999999999999999999":    "does not fit in 64 bits",
		"1,2\n3;4":                  "row 2, column 1",
		"[[1,2],[3]]":               "row 2, column 2: the first row has 2 cells",
		"[[1,,2]]":                  "row 1, column 2: this cell is empty",
		"[[1,2],\n[3,null]]":        `g:2:2: row 2, column 2: "null" is not a number`,
		"[[1,2],[3,4]":              "ends before the closing",
		"[[1,2],3]":                 "stands outside the rows",
		"[[[1]]]":                   "a list stands where",
		"[[1,2]] [[3,4]]":           "a list stands where",
		"[[1,2],[]]":                "this row is empty",
		"":                          "no grid of numbers",
		"just words":                `"just" is not a number`,
		"\x89PNG\r\n\x1a\n\x00\x00": "not text",
	} {
		if rows, _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %s, %v; want %s", text, rows, err, want)
		}
	}
}

func TestRowsLongerThanTheBuffer(t *testing.T) {
	row := strings.Repeat("12,345,", 30_000) + "6"
	for _, text := range []string{row + "\n" + row, "[[" + row + "],[" + row + "]]"} {
		if rows, _, err := read(text); err != nil || rows != strings.Repeat("["+strings.ReplaceAll(row, ",", " ")+"]", 2) {
			t.Errorf("%.20s: %v", text, err)
		}
	}
}
