package records

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"nerprobe/core/format/internal/envelope"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/delimiter"
	"nerprobe/core/notice"
)

// AnswerSheet is CSV or TSV with a language model's answer in each row. Its headings serve as JSON's keys do.
var AnswerSheet = reader.Format{Name: "answers-csv", Recognise: recogniseAnswerSheet, Read: readAnswerSheet}

var errFound = errors.New("an answer was found")

func recogniseAnswerSheet(f *reader.File) bool {
	if f.Ext != ".csv" && f.Ext != ".tsv" || f.Options.Unlabelled {
		return false
	}
	const mostRows = 200
	rows := 0
	return errors.Is(readSheet(bytes.NewReader(f.Head), f.Head, func(row any, _ int) error {
		o := row.(object)
		for key, value := range o.All() {
			written, _ := value.(string)
			first, _, _ := strings.Cut(strings.TrimLeft(written, `['" `), " ")
			if !labels.IsLabelOrID(strings.TrimRight(first, `]'",`)) && !slices.Contains(textKeys, key) &&
				(namesAnswer(key) || f.Role != reader.AsGold) && isUsable(o, key) {
				return errFound
			}
		}
		if rows++; rows == mostRows {
			return io.EOF
		}
		return nil
	}), errFound)
}

func readAnswerSheet(f *reader.File) (*reader.Contents, error) {
	head := bytes.Clone(f.Head)
	return readRows(f, func(f *reader.File, visit func(row any, line int) error) error { return readSheet(f.Text, head, visit) }, newRowReader)
}

// readSheet gives each row below the header as an object. A title may stand above the header.
func readSheet(text io.Reader, head []byte, visit func(row any, line int) error) error {
	const mostTitleRows = 8
	sheet := csv.NewReader(text)
	sheet.FieldsPerRecord, sheet.LazyQuotes = -1, true
	if separator := separatorOf(head); separator != 0 {
		sheet.Comma = separator
	}
	var keys []string
	for rows := 0; keys != nil || rows <= mostTitleRows; rows++ {
		cells, err := sheet.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		switch line, _ := sheet.FieldPos(0); {
		case keys == nil:
			keys = headerOf(cells)
		case strings.TrimSpace(strings.Join(cells, "")) == "":
		case strings.Join(cells[min(len(cells), len(keys)):], "") != "":
			return notice.At("", line, "the row has more cells than the header").
				Fix("Put quotation marks around an answer that holds %q", sheet.Comma)
		default:
			if err := visit(sheetRow(keys, cells), line); err != nil {
				return err
			}
		}
	}
	if keys != nil {
		return nil
	}
	return notice.New("no header names a column of texts, prompts or answers").Fix("Give the file a header such as text,output")
}

// separatorOf asks the header alone, since answers are full of commas and line ends.
func separatorOf(head []byte) rune {
	lines := bytes.SplitN(head, []byte("\n"), 10)
	for _, line := range lines[:min(len(lines), 9)] {
		if separator := delimiter.Find(line); separator != 0 && headerOf(strings.Split(string(line), string(separator))) != nil {
			return separator
		}
	}
	return 0
}

func headerOf(cells []string) []string {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = strings.ReplaceAll(strings.ToLower(strings.Trim(cell, "\" \r")), " ", "_")
	}
	if len(keys) < 2 || strings.Join(keys[1:], "") == "" || !slices.ContainsFunc(keys, func(key string) bool {
		return slices.Contains(textKeys, key) || key == promptKey || namesAnswer(key) && strings.Count(key, "_") < 3
	}) {
		return nil
	}
	return keys
}

func sheetRow(keys, cells []string) object {
	row := jsonrows.ObjectOf()
	for i, key := range keys {
		if i >= len(cells) || key == "" {
			continue
		}
		if row.Set(key, cells[i]); namesAnswer(key) {
			if reply := envelope.OpenText(cells[i]); reply != nil {
				row.Set(key, reply)
			}
		}
	}
	return row
}
