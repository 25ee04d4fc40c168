package answers

import (
	"strings"

	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
)

// A heading such as these names no type. What follows it is the answer, the text again, or talk about the answer.
var (
	answerHeadings = scan.SetOf("answer finalanswer output finaloutput result results response entities namedentities " +
		"entitiesfound namedentitiesfound extractedentities ner")
	textHeadings = scan.SetOf("sentence text input")
	talkHeadings = scan.SetOf("explanation explanations note notes reason reasons reasoning rationale justification " +
		"comment comments thought thoughts thinking analysis why evidence confidence context description")
)

// headingOf gives what stands before a line's first colon, if that is short.
func headingOf(line string) string {
	if heading, _, ok := strings.Cut(line, ":"); ok && len(heading) <= longestType {
		return strings.TrimSpace(heading)
	}
	return ""
}

func isTalk(heading string) bool {
	first, _, _ := strings.Cut(strings.TrimLeft(heading, "(_"), " ")
	return len(heading) < 32 && lookUp(talkHeadings, first)
}

var proseWords = scan.SetOf("are is the found here entity entities types labels categories")

func isProse(words string) bool {
	for word := range strings.SplitSeq(words, " ") {
		if lookUp(proseWords, word) {
			return true
		}
	}
	return false
}

func mayBeType(heading string) bool {
	return looksLikeType(heading) && !isProse(heading) && !lookUp(answerHeadings, heading)
}

func withoutEmphasis(line string) string {
	return strings.ReplaceAll(strings.ReplaceAll(line, "**", ""), "`", "")
}

var bullets = scan.SetOf("- * + • – · # ## ### ####")

// withoutBullet drops "- ", "## ", "1. " and "(1) ".
func withoutBullet(line string) string {
	mark, rest, spaced := strings.Cut(line, " ")
	number := strings.TrimRight(mark, ".)")
	if spaced && (bullets[mark] || number != mark && len(number) < 4 && scan.IsNumber([]byte(strings.TrimPrefix(number, "(")))) {
		return strings.TrimSpace(rest)
	}
	return line
}

var (
	nextType  = lazy.Regexp(`[;|,.]\s+(\pL[\pL_-]*(?: [Tt]ype)?):\s`)
	xmlFields = lazy.Regexp(`<(name|text|mention|value|type|label|category)>([^<>]*)</\w+>|</?entit(?:y|ies)>`)
)

// splitLines gives each type of "PER: Mira; LOC: Oslo" its own line. It drops reasoning that an answer's heading ends.
func (p *parser) splitLines(answer string) (lines []string) {
	if hasFieldTags(answer) {
		answer = xmlFields().ReplaceAllString(answer, "\n$1: $2\n")
	}
	if !strings.Contains(p.text, "**") && !strings.Contains(p.text, "`") {
		answer = withoutEmphasis(answer)
	}
	for line := range strings.Lines(strings.ReplaceAll(answer, "：", ": ")) {
		line = strings.TrimSpace(line)
		heading := headingOf(withoutBullet(line))
		if lookUp(answerHeadings, heading) && len(lines) > 0 && isTalk(headingOf(withoutBullet(lines[0]))) {
			lines = nil
		}
		if strings.Count(line, ":") > 1 && !p.isEcho(line) && !isTalk(heading) && line[0] != '|' {
			line = nextType().ReplaceAllStringFunc(line, func(match string) string {
				if p.has(strings.TrimRight(match, ": \t")) && !p.isType(strings.Trim(match, ";|,.: \t")) || match[0] == '.' && !p.isType(strings.Trim(match, ".: \t")) { // as it has in "Kell, Orlu: LOC"
					return match
				}
				return "\n" + strings.TrimLeft(match[1:], " \t")
			})
		}
		if line != ":" && (line != "" || len(lines) > 0) {
			lines = append(lines, strings.Split(line, "\n")...)
		}
	}
	return lines
}

// isEcho recognises the text itself, alone or after a heading.
func (p *parser) isEcho(line string) bool {
	heading, rest, _ := strings.Cut(line, ":")
	return p.isText(line) || len(heading) <= len("sentence") && lookUp(textHeadings, heading) && (p.isText(rest) || p.isText(unquote(rest)))
}

func hasFieldTags(answer string) bool {
	return strings.Contains(answer, "</type>") || strings.Contains(answer, "</label>") || strings.Contains(answer, "</category>")
}
