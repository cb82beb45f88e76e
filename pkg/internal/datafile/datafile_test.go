package datafile_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/datafile"
)

func file(text string) datafile.File { return datafile.File{Name: "f", Content: []byte(text)} }

func TestAMarketReadsTheSameHoweverItIsSaved(t *testing.T) {
	const clean = "1.5,0.75,1\n0.5,1.25,1\n"
	for name, text := range map[string]string{
		"clean":                 clean,
		"a header":              "a,b,c\n" + clean,
		"a title":               "Returns, 2020\n\nSource: mine\na,b,c\n" + clean,
		"a padded title":        "Returns,,\n,,\na,b,c\n" + clean + ",,\n",
		"comments":              "# made by hand\n" + clean + "# the end",
		"Windows":               "\uFEFFa,b,c\r\n\r\n" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"UTF-16":                fixture.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"semicolons":            "sep=;\nDatum;a;b;c\n01.02.2020;1,500;0,75;1\n02.02.2020;0,5;1,25;1;\n",
		"quoted decimal commas": "\"1,5\",\"0,75\",1\n\"0,5\",\"1,25\",1",
		"old Macintosh":         strings.ReplaceAll(clean, "\n", "\r"),
		"tabs":                  strings.ReplaceAll(clean, ",", "\t"),
		"spaces":                "  1.5e0   0.75  1\n  .5    1.25  1  \n",
		"dates":                 "2020-01-31 09:30, 1.5, 0.75, 1\n2020-02-01 09:30, 0.5, 1.25, 1",
		"dates as numbers":      "20200131,1.5,0.75,1\n20200201,0.5,1.25,1",
		"numbers as names":      "Date,7203,6758,9984\n31-Jan-20,1.5,0.75,1\n1-Feb-20,0.5,1.25,1",
		"pandas":                ",0,1,2\n0,1.5,0.75,1\n1,0.5,1.25,1",
		"R":                     "\"a\" \"b\" \"c\"\n\"1\" 1.5 0.75 1\n\"2\" 0.5 1.25 1",
	} {
		got, err := datafile.Relatives(file(text), nil)
		fixture.Same(t, name, []any{got, fmt.Sprint(err)}, []any{[][]float64{{1.5, 0.75, 1}, {0.5, 1.25, 1}}, "<nil>"})
	}
	prices := fixture.Must(datafile.Relatives(file("10,4\n20,3\n10,6"), new(true)))
	fixture.Same(t, "prices", prices, [][]float64{{2, 0.75}, {0.5, 2}})
}

func TestAFaultyMarketNamesTheRowAndColumn(t *testing.T) {
	drifting := "a,b\n"
	for day := range 30 {
		drifting = fmt.Sprintf("%s%v,%v\n", drifting, 1+0.01*float64(day%2), 1+0.01*float64(day))
	}
	for text, want := range map[string]string{
		"a,b\n1,1\n\n1,\n1,1":            "row 4, column 2: (b) the value is missing",
		"1,NA,1\n1,1,1":                  "row 1, column 2: the value is missing",
		"1,1,\n1,1,1\n1,1,1":             "row 1, column 3: the value is missing",
		"1,x,1\n1,1,1":                   `row 1, column 2: "x" is not a number`,
		"1,1\n1,1,1\n1,1":                "row 2, column 3: the other rows end",
		"1,1\n#N/A,1\n1,1":               "row 2, column 1: the value is missing",
		"2020-01-01,1,1\nTotal,1,1":      `row 2, column 1: "Total" is not a date`,
		"1,1\n1,0":                       "row 2, column 2: 0 is not positive",
		"1,1\n1,inf":                     "row 2, column 2",
		"a,b\n1,120\n1,121":              "row 2, column 2: (b) this column looks like prices",
		drifting:                         "row 2, column 2: (b) this column looks like prices",
		"1,5;1.234,5\n1;1":               "row 1, column 2: in \"1.234,5\"",
		"\"1,234\",1\n1,1":               "row 1, column 1: in \"1,234\"",
		"1,2,3\n1,1,1":                   "row 1, column 1: this row may number the columns",
		"2020-01-02,1,1\n2020-01-01,1,1": "row 2, column 1: 2020-01-01 comes after",
		"a,b\n":                          "no rows of numbers",
		"":                               "no rows of numbers",
		"a,b,c\n1,1,1\ntotal,2,2\n1,1,1": `row 3, column 1: (a) "total" is not a number`,
		"a,b,c\n1,1\n1,1":                "row 2, column 3: (c) the value is missing",
	} {
		_, err := datafile.Relatives(file(text), nil)
		fixture.Error(t, err, want)
	}
	fixture.Same(t, "the days, once it is told", len(fixture.Must(datafile.Relatives(file(drifting), new(false)))), 30)
	for header, days := range map[bool]int{true: 1, false: 2} {
		f := file("1,2,3\n1,1,1")
		f.Header = &header
		fixture.Same(t, "the days, given header=", len(fixture.Must(datafile.Relatives(f, new(false)))), days)
	}
}

func expanded(e datafile.Examples) (rows [][]float64) {
	for t, row := range e.Rows {
		rows = append(rows, append(row.Expand(e.Dimension), e.Labels[t]))
	}
	return rows
}

func TestExamplesReadTheSameInEitherFormat(t *testing.T) {
	for text, label := range map[string]string{
		"2,2,yes,no\n0.5,0,-4,0,1\n0,0,2,0.5,0":          "",
		"y,a,b,c,d\n1,0.5,0,-4,0\n-1,0,0,2,0.5":          "y",
		"0.5;1;0;-4;0\n0;0;0;2;0.5":                      "2",
		"+1 1:0.5 3:-4 \r\n\r\n-1 3:2 4:0.5 # a comment": "",
		"1 0:0.5 2:-4\n0 2:2 3:0.5":                      "",
	} {
		e := fixture.Must(datafile.ReadExamples(file(text), label, true))
		fixture.Same(t, text, expanded(e), [][]float64{{0.5, 0, -4, 0, 1}, {0, 0, 2, 0.5, -1}})
		e.Scale()
		e.AddIntercept()
		fixture.Same(t, text, expanded(e), [][]float64{{1, 0, -1, 0, 1, 1}, {0, 0, 0.5, 1, 1, -1}})
	}
	for _, c := range [][3]string{
		{"5,1\n5,2", "", "row 2, column 2: the label is 2"},
		{"5,0\n5,-1", "", "row 2, column 2: the label is -1"},
		{"age,label\n5,0", "lable", `did you mean "label"`},
		{"5,0", "3", "not a column"},
		{"1 1:1\n\n1 2:1 1:1", "", "row 3, column 3: indices must increase"},
		{"1 1:1\n1 2:", "", "row 2, column 2: the value is missing"},
		{"1 99999999:1", "", "past the limit"},
	} {
		_, err := datafile.ReadExamples(file(c[0]), c[1], true)
		fixture.Error(t, err, c[2])
	}
}

// Any file is an error, or rows that are finite and all of one dimension.
func FuzzFiles(f *testing.F) {
	f.Add("t\nDate;a;b\n01.02.2020;1,5;1\n")
	f.Add("1 1:0.5 3:2\n0\n")
	f.Fuzz(func(t *testing.T, text string) {
		days, _ := datafile.Relatives(file(text), nil)
		for _, day := range days {
			fixture.Check(vec.CheckPoint(day, len(days[0])))
		}
		if e, err := datafile.ReadExamples(file(text), "", false); err == nil {
			fixture.Same(t, "the labels", len(e.Labels), max(len(e.Rows), 1))
			for _, row := range e.Rows {
				fixture.Check(row.Check(e.Dimension))
			}
		}
	})
}
