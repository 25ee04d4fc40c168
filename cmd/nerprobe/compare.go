package main

import (
	"os"

	"nerprobe/core/report"
	"nerprobe/core/sheet"
)

type compareCommand struct {
	Scores    string      `help:"A CSV file with a row for each split and a column for each system. - is standard input." placeholder:"FILE" required:""`
	TrainSize *float64    `help:"The size of a split's train part, in any unit, for the corrected t-test." placeholder:"N" and:"sizes"`
	TestSize  *float64    `help:"The size of its test part, in the same unit." placeholder:"N" and:"sizes"`
	Report    reportFlags `embed:""`
}

func (*compareCommand) Help() string {
	return `Gives the paper's Table 7 and the paired tests between systems.

Examples:

	nerprobe compare --scores scores.csv
	nerprobe compare --scores scores.csv --train-size 80 --test-size 10 --format latex`
}

func (f *compareCommand) Run(c *console) error {
	testToTrain := 0.0
	if f.TrainSize != nil {
		const most = 1e6
		if testToTrain = *f.TestSize / *f.TrainSize; !(*f.TrainSize > 0 && testToTrain > 0 && testToTrain < most) {
			return usage("--train-size and --test-size must be above 0, and in one unit")
		}
	}
	name, in := "standard input", c.in
	if f.Scores != "-" {
		file, err := os.Open(f.Scores)
		if err != nil {
			return cannotRead(f.Scores, err)
		}
		defer file.Close()
		name, in = f.Scores, file
	}
	systems, warnings, err := sheet.Read(name, in)
	if err != nil {
		return err
	}
	c.warn(warnings...)
	return f.Report.print(c, report.Comparison(systems, testToTrain, warnings))
}
