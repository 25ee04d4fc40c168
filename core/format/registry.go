package format

// readers are asked in this order whether they recognise a file. Column files are the loosest format, and come last.
var readers = []reader{
	parquetReader,
	bratReader,
	jsonReader,
	jsonAs(SpaCy), jsonAs(prodigy), jsonAs(doccano), jsonAs(labelStudio), jsonAs(transformers),
	conll2012Reader,
	ldcNameReader,
	conlluReader,
	csvReader,
	sentenceReader,
	columnReader,
}
