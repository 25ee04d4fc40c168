package main

import (
	"os"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/perturb"
	"nerprobe/core/report"
)

type perturbCommand struct {
	Gold   []string      `help:"The gold file, folder or archive." placeholder:"PATH" sep:"none"`
	Set    []string      `help:"The sets to make: 1 to 6, a range such as 2..5, all for those six, extra for the others, or names from --list. By default, all." placeholder:"A,B" sep:"none"`
	List   bool          `help:"List the sets, and make none."`
	Style  perturb.Style `help:"paper replaces token for token; natural keeps articles, case and one name through a document. By default paper, but natural where whole names are put in." enum:",paper,natural" default:"" placeholder:"NAME"`
	Draws  int           `help:"How many draws to make of each random set." default:"1"`
	Train  []string      `help:"The training set, to tell seen names from unseen. By default, the gold's train part." placeholder:"PATH" sep:"none"`
	Unseen bool          `help:"Draw only names that the training set lacks."`
	Part   string        `help:"The part of the gold to change, where it has several: test (the default), dev, train, unsplit or all." enum:",test,dev,train,unsplit,all" default:"" placeholder:"NAME"`

	Pool       []string `help:"Make a set that replaces a type with names from your own text or CSV file." placeholder:"TYPE=FILE" sep:"none" group:"Types and names"`
	PoolColumn string   `help:"The heading or number of the column of names." placeholder:"COLUMN" group:"Types and names"`

	PersonType       []string `help:"The types of people, if not PERSON or PER." placeholder:"A,B" sep:"none" group:"Types and names"`
	PlaceType        []string `help:"The types of places, if not GPE, LOC or location." placeholder:"A,B" sep:"none" group:"Types and names"`
	OrganisationType []string `help:"The types of organisations, if not ORG or organisation." aliases:"organization-type" placeholder:"A,B" sep:"none" group:"Types and names"`
	EntityType       []string `help:"The types that swap and typos change, if not all." placeholder:"A,B" sep:"none" group:"Types and names"`

	Bundle bundleFlags `embed:""`
	Input  inputFlags  `embed:""`
}

func (*perturbCommand) Help() string {
	return `Writes DIR/perturb-1.conll and so on: the test set with other names, in the same order and with gold labels.

Examples:

	nerprobe perturb --gold test.conll --set all --seed 1 --out sets
	nerprobe perturb --gold corpus --set 2,nigerian-female,typos --style natural --unseen --draws 3 --out sets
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
	step, finish := c.progress("Perturbing")
	batch, err := perturb.New(gold.Test, gold.Train, lists...).Batch(specs, p.Bundle.Seed, step)
	finish()
	if err != nil {
		return err
	}
	c.warn(batch.Warnings...)
	if err := p.Bundle.write(c, batch.Files(encoding)); err != nil {
		return err
	}
	return p.Bundle.Report.print(c, report.SetsMade(batch, gold.Scheme))
}

func (p *perturbCommand) load(c *console) (*evaluation.Gold, error) {
	loaded, err := p.Input.read(c, p.Gold...)
	if err != nil {
		return nil, err
	}
	gold, err := evaluation.NewGold(loaded, p.Part)
	if err != nil {
		return nil, err
	}
	c.warn(gold.Warnings...)
	warnOfRelabelling(c, gold.Test)
	if len(p.Train) > 0 {
		train := p.Input
		train.Reading.Split = ""
		gold.Train, err = train.readPart(c, corpus.Train, p.Train...)
	}
	return gold, err
}

// specs lists every draw of every set asked for, and reads the lists that they need.
func (p *perturbCommand) specs(c *console) (specs []perturb.Spec, lists []*perturb.List, err error) {
	add := func(spec perturb.Spec) {
		spec.Style, spec.Unseen = p.Style, p.Unseen
		specs = append(specs, spec.Draws(p.Draws)...)
	}
	names := evaluation.ParseList(p.Set)
	if len(names)+len(p.Pool) == 0 {
		names = []string{"all"}
	}
	types := map[perturb.Target][]string{
		perturb.Person: p.PersonType, perturb.Place: p.PlaceType,
		perturb.Organisation: p.OrganisationType, perturb.AnyEntity: p.EntityType,
	}
	for _, name := range names {
		sets, err := setsNamed(name)
		if err != nil {
			return nil, nil, asUsage(err)
		}
		for _, set := range sets {
			add(perturb.Spec{Set: set.Name, Types: evaluation.ParseList(types[set.Target])})
		}
	}
	for _, item := range p.Pool {
		typeNames, path, _ := strings.Cut(item, "=")
		targets := evaluation.ParseList([]string{typeNames})
		if len(targets) == 0 || path == "" {
			return nil, nil, usage("--pool %s needs a type and a file: write TYPE=FILE", item)
		}
		list, err := readList(c, path, p.PoolColumn)
		if err != nil {
			return nil, nil, err
		}
		lists = append(lists, list)
		add(list.Spec(targets...))
	}
	return specs, lists, nil
}

// setsNamed reads one item of --set.
func setsNamed(name string) ([]perturb.Set, error) {
	paper := perturb.Paper()
	from, to, _ := strings.Cut(strings.Replace(name, "..", "-", 1), "-")
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	switch {
	case strings.EqualFold(name, "all"):
		return paper, nil
	case strings.EqualFold(name, "extra"):
		return perturb.Sets()[len(paper):], nil
	case 1 <= first && first <= last && last <= len(paper):
		return paper[first-1 : last], nil
	}
	set, err := perturb.Find(name)
	return []perturb.Set{set}, err
}

func readList(c *console, path, column string) (*perturb.List, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer file.Close()
	list, notes, err := perturb.ReadList(path, file, column)
	if err == nil {
		c.warn(notes...)
	}
	return list, err
}
