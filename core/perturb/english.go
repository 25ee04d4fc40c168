package perturb

import "strings"

// The English words that fluent style goes by, in lower case. Recipes depend on them, as on the pools.
var (
	articles = wordSet(`the a an`)

	// honorifics stand before a last name.
	honorifics = wordSet(`mr mrs ms miss mister dr prof professor lord monsieur madame herr frau señor señora
		sen gov gen rep rev sgt lt col capt`)
	offices = wordSet(`president presidents minister ministers premier chancellor secretary ambassador envoy governor senator
		senators congressman congresswoman representative commissioner general commander admiral colonel captain judge justice
		attorney chairman chairwoman spokesman spokeswoman leader king queen prince princess emperor empress duke duchess earl
		pope sultan emir shah dictator government embassy parliament senate congress army navy military`)
	// firstNameTitles are the offices that stand before a first name.
	firstNameTitles = wordSet(`king queen prince princess emperor empress pope sultan emir`)
	officeModifiers = wordSet(`prime vice foreign defence defense finance interior deputy former acting crown chief state
		attorney treasury national federal 's ’s -`)
	nameEndings = wordSet(`jr sr i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi`)

	kindsOfPlace = wordSet(`airport ave avenue bay beach boulevard bridge building cafe castle center centre church city coast
		college county district grill hall hospital hotel house inn island islands lake mall mountains museum park province
		restaurant river road sea square st stadium station street tower valley`)

	demonyms = wordSet(`afghan african american arab arabian argentine argentinian asian australian austrian belgian brazilian
		british californian canadian chilean chinese colombian cuban czech danish dutch egyptian english european filipino
		finnish french german greek hungarian indian indonesian iranian iraqi irish israeli italian japanese jordanian kenyan
		korean kurdish kuwaiti lebanese libyan mexican nigerian norwegian pakistani palestinian persian polish portuguese roman
		russian saudi scottish serbian soviet spanish swedish swiss syrian taiwanese texan thai tibetan turkish ukrainian
		venezuelan vietnamese welsh western`)

	functionWords = wordSet(`about after again against already also and are as at because before between but by can could did do
		does during for from had has have he her here his i if in into is it its last may might must never next no not now of on
		once only or over said says she should since so than that then there they this though through to today tomorrow too under
		until was we were when where which while who will with would yesterday you`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
