package main

import (
	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/intake"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/report"
	"nerprobe/core/session"
)

type perturbCommand struct {
	Gold   []string      `help:"The gold file, folder or archive." placeholder:"PATH" sep:"none"`
	Set    []string      `help:"The sets to make: 1 to 6, a range such as 2..5, all for those six, extra for the others, or names from --list. By default, all." placeholder:"A,B" sep:"none"`
	List   bool          `help:"List the sets, and make none."`
	Style  perturb.Style `help:"paper replaces token for token; natural keeps articles, case and one name through a document; fluent also minds acronyms, titles and adjectives. By default paper, but natural where whole names are put in." enum:",paper,natural,fluent" default:"" placeholder:"NAME"`
	Draws  int           `help:"How many draws to make of each random set." default:"1"`
	Train  []string      `help:"The training set, to tell seen names from unseen. By default, the gold's train part." placeholder:"PATH" sep:"none"`
	Unseen bool          `help:"Draw only names that the training set lacks."`
	Names  namesFlag     `embed:""`
	Part   partFlag      `embed:""`

	Pool       []string `help:"Make a set that replaces a type with names from your own text or CSV file." placeholder:"TYPE=FILE" sep:"none" group:"Types and names"`
	PoolColumn string   `help:"The heading or number of the column of names." placeholder:"COLUMN" group:"Types and names"`

	Targets targetFlags `embed:""`
	Bundle  bundleFlags `embed:""`
	Input   inputFlags  `embed:""`
}

func (*perturbCommand) Help() string {
	return `Writes DIR/perturb-1.conll and so on: the test set with other names, in the same order and with gold labels.

Examples:

	nerprobe perturb --gold test.conll --set all --seed 1 --out sets
	nerprobe perturb --gold corpus --set 2,nigerian-female,typos --style natural --unseen --draws 3 --out sets
	nerprobe perturb --gold test.conll --set 3,6 --style fluent --names held-out --out sets
	nerprobe perturb --gold test.conll --pool PRODUCT=products.csv --out sets`
}

func (p *perturbCommand) Run(c *console) error {
	if p.List {
		return p.Bundle.Report.print(c, report.SetCatalogue())
	}
	switch {
	case len(p.Gold) == 0:
		return usage("name the test set with --gold PATH")
	case p.Draws < 1 || p.Draws > perturb.MaxDraws:
		return usage("--draws must be from 1 to %d", perturb.MaxDraws)
	}
	encoding, err := p.Bundle.encoding()
	if err != nil {
		return err
	}
	specs, lists, err := p.specs(c)
	if err != nil {
		return err
	}
	gold, err := p.load(c)
	if err != nil {
		return err
	}
	batch, err := perturb.New(gold.Test, gold.Train(), lists...).Batch(specs, p.Bundle.Seed, c.Progress("Perturbing"))
	if err != nil {
		return err
	}
	c.warn(batch.Warnings...)
	return p.Bundle.Report.printAfter(c, report.SetsMade(batch, gold.Scheme), func() error { return p.Bundle.write(c, batch.Files(encoding)) })
}

func (p *perturbCommand) load(c *console) (*evaluation.Gold, error) {
	stated, err := p.Input.stated(c, intake.Gold, p.Gold...)
	files := []session.Stated{stated}
	if err == nil && len(p.Train) > 0 {
		stated, err = p.Input.stated(c, intake.Training, p.Train...)
		stated.Reading.Split = ""
		files = append(files, stated)
	}
	if err != nil {
		return nil, err
	}
	s, err := c.whole(session.State(files, session.Settings{}, session.Plan{}, p.Part.Part))
	if err != nil {
		return nil, err
	}
	gold := s.Corpus().Gold
	c.warn(gold.Warnings...)
	warnOfRewriting(c, gold.Test, p.Bundle.To)
	if len(gold.Test.In(corpus.Train)) > 0 {
		c.warn(notice.At(p.Gold[0], 0, "these are training sentences: a system that trains on the result will know the "+
			"names of the perturbed test sets").Fix("To make training data, use nerprobe augment"))
	}
	return gold, nil
}

// specs lists every draw of every set asked for, and reads the lists that they need.
func (p *perturbCommand) specs(c *console) (specs []perturb.Spec, lists []*perturb.List, err error) {
	choice := setChoice{
		sets: p.Set, pools: p.Pool, poolColumn: p.PoolColumn,
		targets: p.Targets,
		like:    perturb.Spec{Style: p.Style, Unseen: p.Unseen, Names: p.Names.half()},
	}
	chosen, lists, err := choice.specs(c)
	for _, spec := range chosen {
		specs = append(specs, spec.Draws(p.Draws)...)
	}
	return specs, lists, err
}
