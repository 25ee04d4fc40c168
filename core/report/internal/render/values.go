package render

import (
	"encoding/json"
	"strconv"
	"strings"
)

// Spreadsheets do not agree on how a file is encoded, so symbols are spelt out.
var symbolWords = strings.NewReplacer(
	Dagger+DoubleDagger, "significant; by sentence", Dagger, "significant", DoubleDagger, "by sentence")

// cellParts each go in a column of their own, so that a column of numbers holds nothing else.
var cellParts = []struct {
	suffix string
	of     func(Cell) string
}{
	{" SD", func(c Cell) string { return c.SD }},
	{" low", func(c Cell) string { return c.Low }},
	{" high", func(c Cell) string { return c.High }},
	{" mark", func(c Cell) string { return symbolWords.Replace(c.Symbol) }},
}

// Values gives a table for programs to read. Each value is a string, a [json.Number] or nil.
func Values(t *Table) (header []string, rows [][]any) {
	rows = make([][]any, len(t.Rows))
	add := func(name string, value func(Cell) any, column int) {
		header = append(header, name)
		for at, row := range t.Rows {
			rows[at] = append(rows[at], value(row[column]))
		}
	}
	for i, column := range t.Columns {
		add(column.Name, func(c Cell) any {
			if c.Numeric || c.Text == "" {
				return number(c.Text)
			}
			return c.Text
		}, i)
		for _, part := range cellParts {
			if t.anyIn(i, func(c Cell) bool { return part.of(c) != "" }) {
				add(column.Name+part.suffix, func(c Cell) any { return number(part.of(c)) }, i)
			}
		}
	}
	return header, rows
}

// number leaves as text what is more than one number, such as "3 of 10".
func number(text string) any {
	if text == "" || text == Dash {
		return nil
	}
	text = strings.ReplaceAll(strings.TrimPrefix(text, "+"), ",", "")
	if _, err := strconv.ParseFloat(text, 64); err != nil || !json.Valid([]byte(text)) {
		return text
	}
	return json.Number(text)
}
