package answers

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/typenames"
)

// cellsOfRow cuts a row of a table, and gives nil for any other line.
func (r *lineReader) cellsOfRow(line string) []string {
	separator := "|"
	if strings.Count(line, "\t") > 1 {
		separator = "\t"
	} else if bars := strings.Count(line, "|"); bars == 0 || bars == 1 && r.table == nil && line[0] != '|' {
		return nil
	}
	cells := strings.Split(strings.ReplaceAll(strings.Trim(line, "|"), `\|`, "\x00"), separator)
	for i, cell := range cells {
		cells[i] = r.unquoted(strings.ReplaceAll(cell, "\x00", "|"))
	}
	if line[0] != '|' && r.table == nil && r.types.knows(headingOf(withoutBullet(line))) {
		return nil
	}
	return cells
}

func isRule(line string) bool {
	return strings.Contains(line, "-") && strings.Trim(line, "|-:+ ") == ""
}

// readRow reads a row as an object, with the table's headings for keys.
func (r *lineReader) readRow(line string, cells []string, next string) {
	switch {
	case isRule(line):
		return
	case r.table == nil && !slices.ContainsFunc(cells, r.isName) && isRule(next) || r.table == nil && countFunc(cells, fieldKey) > 1:
		r.table, r.usable = cells, true
		return
	}
	headings := r.table
	if len(cells) > 2 && scan.IsNumber([]byte(strings.TrimRight(cells[0], ".)"))) && !r.isType(cells[1]) &&
		(len(headings) == 0 || !fieldKey(headings[0])) {
		cells, headings = cells[1:], headings[min(len(headings), 1):]
	}
	row, tuple := jsonrows.ObjectOf(), make([]any, len(cells))
	for i, cell := range cells {
		if tuple[i] = cell; i < len(headings) && cell != "" {
			row.Set(columnKey(headings[i]), cell)
		}
	}
	items, ok := r.fromObject(row, "", true)
	if !ok || items[0].Type == "" {
		items, ok = r.fromGroups(row, "")
		ok = ok && slices.ContainsFunc(headings, r.types.knows)
	}
	if !ok {
		items, ok = r.fromTuple(tuple, "")
	}
	if !ok || slices.ContainsFunc(items, func(it item) bool { return it.Type == "" }) {
		r.checkLine(line)
		return
	}
	for _, it := range items {
		if !r.isNone(it.Text) && it.Text != "-" {
			if slices.ContainsFunc(headings, listsNames) {
				r.add(r.ofOneType(it.Text, it.Type))
			} else {
				r.add(r.several(it))
			}
		}
	}
}

var pluralHeadings = scan.SetOf("entities names mentions namedentities")

func listsNames(heading string) bool { return lookUp(pluralHeadings, heading) }

// columnKey spells a heading as the key of an item, if it is one.
func columnKey(heading string) string {
	key := typenames.Key(heading)
	for _, known := range slices.Concat(typeKeys, mentionKeys, startKeys, endKeys) {
		if key == strings.ReplaceAll(known, "_", "") {
			return known
		}
	}
	if listsNames(heading) || key == "namedentity" {
		return "entity"
	}
	return heading
}
