package perturb

import (
	"slices"
	"strings"
	"sync"
)

// A gender is what a title or pronoun says of a person, or what a first name usually does.
type gender string

const (
	noGender gender = ""
	female   gender = "female"
	male     gender = "male"
)

// titlePairs has the male and the female form of each title. Of two pairs with one word, the first is written.
var titlePairs = [][2]string{
	{"mr", "ms"}, {"mr", "mrs"}, {"mr", "miss"}, {"mister", "miss"}, {"sir", "dame"}, {"sir", "madam"}, {"lord", "lady"},
	{"king", "queen"}, {"prince", "princess"}, {"emperor", "empress"}, {"duke", "duchess"}, {"baron", "baroness"},
	{"father", "mother"}, {"brother", "sister"}, {"uncle", "aunt"}, {"son", "daughter"}, {"husband", "wife"},
	{"chairman", "chairwoman"}, {"spokesman", "spokeswoman"}, {"congressman", "congresswoman"},
	{"businessman", "businesswoman"}, {"monsieur", "madame"}, {"herr", "frau"}, {"señor", "señora"},
}

// titleFor gives a title's gender and its form in the other one.
func titleFor(word string) (g gender, opposite string) {
	for _, pair := range titlePairs {
		switch word {
		case pair[0]:
			return male, pair[1]
		case pair[1]:
			return female, pair[0]
		}
	}
	return noGender, ""
}

func genderOfTitle(word string) gender {
	g, _ := titleFor(word)
	return g
}

// firstNameGenders covers the two pools that mix genders: all the Indian names, and the plainer US ones.
var firstNameGenders = sync.OnceValue(func() map[string]gender {
	genders := map[string]gender{}
	for _, name := range written("us-female", "indian-female")() {
		genders[strings.ToLower(name)] = female
	}
	for _, name := range written("us-male", "indian-male")() {
		if name = strings.ToLower(name); genders[name] == female {
			delete(genders, name)
		} else {
			genders[name] = male
		}
	}
	return genders
})

func genderOf(firstName string) gender { return firstNameGenders()[strings.ToLower(firstName)] }

// genderOfPronouns is that of the nearest pronoun after a name or, failing that, before it.
func (s sentenceWords) genderOfPronouns(start, end int) gender {
	const reach = 30
	for at := end; at < min(len(s), end+reach); at++ {
		if g := pronouns[s.at(at)]; g != noGender {
			return g
		}
	}
	for at := start - 1; at >= max(0, start-reach); at-- {
		if g := pronouns[s.at(at)]; g != noGender {
			return g
		}
	}
	return noGender
}

var pronouns = map[string]gender{
	"he": male, "him": male, "his": male, "himself": male, "she": female, "her": female, "hers": female, "herself": female,
}

// shareGenders gives all mentions of a name in a document the gender that one of them shows, by a title if possible.
func shareGenders(edits []*edit) {
	genders := map[string]gender{}
	for _, titled := range []bool{true, false} {
		for _, e := range edits {
			if e.gender == noGender || titled != (e.title > 0) {
				continue
			}
			for _, word := range []string{e.tokens[0], e.tokens[len(e.tokens)-1]} {
				if word = strings.ToLower(word); genders[word] == noGender {
					genders[word] = e.gender
				}
			}
		}
	}
	if len(genders) == 0 {
		return
	}
	for _, e := range edits {
		if e.title > 0 {
			continue
		}
		for _, word := range []string{e.tokens[len(e.tokens)-1], e.tokens[0]} { // the first name has the last word
			if g := genders[strings.ToLower(word)]; g != noGender {
				e.gender = g
			}
		}
	}
}

// withAgreeingTitles adds an edit for each title that its new name contradicts, so that Mr. Voss becomes Ms. Iyer.
func (mk *maker) withAgreeingTitles(edits [][]edit) [][]edit {
	if !mk.fluent() {
		return edits
	}
	all := make([][]edit, len(edits))
	for sentence, made := range edits {
		for _, e := range made {
			g, at, last := mk.set.gender, e.start-e.title, len(all[sentence])-1
			if g == noGender && !e.surname {
				g = genderOf(e.replacement[0])
			}
			if e.title > 0 && g != noGender && g != e.gender && (last < 0 || all[sentence][last].end <= at) {
				old := string(mk.test.Token(sentence, at))
				all[sentence] = append(all[sentence],
					edit{start: at, end: at + 1, mention: mention{tokens: []string{old}}, replacement: []string{oppositeTitle(old)}})
			}
			all[sentence] = append(all[sentence], e)
		}
	}
	return all
}

// oppositeTitle keeps a title's capitals and full stop.
func oppositeTitle(old string) string {
	word, stop := strings.CutSuffix(old, ".")
	_, title := titleFor(strings.ToLower(word))
	if title = (mention{}).inCaseOf(word, strings.ToUpper(title[:1])+title[1:]); stop {
		return title + "."
	}
	return title
}

func isTitle(word string) bool {
	return honorifics[word] || offices[word] || slices.Contains([]string{"st", "saint"}, word) || genderOfTitle(word) != noGender
}
