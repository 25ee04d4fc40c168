package main

type studyCommand struct {
	Init   studyInitCommand   `cmd:"" help:"Make a kit: a recipe, its sets and its jobs."`
	Tag    studyRunCommand    `cmd:"" name:"run" help:"Run the built-in baselines on a kit."`
	Add    studyAddCommand    `cmd:"" help:"Add tagged files to a kit."`
	Status studyStatusCommand `cmd:"" help:"List a kit's done and missing jobs."`
	Report studyReportCommand `cmd:"" help:"Report on kits and results."`
	Errors studyErrorsCommand `cmd:"" help:"List the sentences behind a number, before and after a perturbation."`
	Export studyExportCommand `cmd:"" help:"Write a system's predictions as plain files."`
	Verify studyVerifyCommand `cmd:"" help:"Check someone's results against your own kit."`
}

func (*studyCommand) Help() string {
	return `Examples:

	nerprobe study init corpus --out kit
	nerprobe study run kit
	nerprobe study report kit --format html > report.html`
}
