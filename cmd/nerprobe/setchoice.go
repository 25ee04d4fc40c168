package main

import (
	"os"
	"strconv"
	"strings"

	"nerprobe/core/evaluation"
	"nerprobe/core/perturb"
)

// targetFlags override the types that sets change.
type targetFlags struct {
	PersonType       []string `help:"The types of people, if not PERSON or PER." placeholder:"A,B" sep:"none" group:"Types and names"`
	PlaceType        []string `help:"The types of places, if not GPE, LOC or location." placeholder:"A,B" sep:"none" group:"Types and names"`
	OrganisationType []string `help:"The types of organisations, if not ORG or organisation." aliases:"organization-type" placeholder:"A,B" sep:"none" group:"Types and names"`
	EntityType       []string `help:"The types that swap and typos change, if not all." placeholder:"A,B" sep:"none" group:"Types and names"`
}

// namesFlag is for commands that make test sets.
type namesFlag struct {
	Names string `help:"held-out draws only from the half of each pool that nerprobe augment never uses. By default, all." enum:",all,held-out" default:"" placeholder:"NAME"`
}

func (f namesFlag) half() perturb.Names {
	if f.Names == "all" {
		return perturb.AllNames
	}
	return perturb.Names(f.Names)
}

// A setChoice is the flags that choose sets.
type setChoice struct {
	sets, pools []string // with neither, the paper's sets
	poolColumn  string
	targets     targetFlags
	like        perturb.Spec // the style and the choice of names, for every set
}

// specs lists the sets, without their draws, and reads the lists that they need.
func (f setChoice) specs(c *console) (specs []perturb.Spec, lists []*perturb.List, err error) {
	add := func(spec perturb.Spec) {
		spec.Style, spec.Unseen, spec.Names = f.like.Style, f.like.Unseen, f.like.Names
		specs = append(specs, spec)
	}
	names := evaluation.ParseList(f.sets)
	if len(names)+len(f.pools) == 0 {
		names = []string{"all"}
	}
	types := map[perturb.Target][]string{
		perturb.Person: f.targets.PersonType, perturb.Place: f.targets.PlaceType,
		perturb.Organisation: f.targets.OrganisationType, perturb.AnyEntity: f.targets.EntityType,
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
	for _, item := range f.pools {
		typeNames, path, _ := strings.Cut(item, "=")
		targets := evaluation.ParseList([]string{typeNames})
		if len(targets) == 0 || path == "" {
			return nil, nil, usage("--pool %s needs a type and a file: write TYPE=FILE", item)
		}
		list, err := readList(c, path, f.poolColumn)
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
