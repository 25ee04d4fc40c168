package ui

// An action handles one kind of event.
type action func(*App, Event) error

// changes are the actions that change what is loaded, and so must be replayed after a crash.
var changes = map[string]action{
	"drop":            (*App).drop,
	"add-corpus":      (*App).addCorpus,
	"read-corpus":     (*App).rereadCorpus,
	"retry-corpus":    (*App).retryCorpus,
	"forget-refused":  (*App).forgetRefused,
	"assign":          (*App).assign,
	"not-corpus":      (*App).moveToPredictions,
	"add-predictions": (*App).addPredictions,
	"read-prediction": (*App).rereadPrediction,
	"not-prediction":  (*App).moveToCorpus,
	"edit-system":     (*App).editSystem,
	"remove-system":   (*App).removeSystem,
	"choose":          (*App).choose,
	"accept-proposal": (*App).acceptProposal,
	"plan-sets":       (*App).planSets,
	"plan-splits":     (*App).planSplits,
	"add-list":        (*App).addList,
	"list-type":       (*App).setListType,
	"remove-list":     (*App).removeList,
	"open-study":      (*App).openStudy,
	"close-results":   (*App).closeResults,
	"demo":            (*App).demo,
	"undo":            (*App).undo,
	"keep-both":       (*App).keepBoth,
	"reset":           (*App).reset,
}

// moves are the actions that only change what is shown, or hand something over.
var moves = map[string]action{
	"start":       (*App).start,
	"go":          (*App).goTo,
	"back":        (*App).goBack,
	"theme":       (*App).switchTheme,
	"updated":     (*App).offerUpdate,
	"recovered":   (*App).recovered,
	"drop-failed": (*App).dropFailed,
	"open":        (*App).open,
	"filter":      (*App).filter,
	"errors-tab":  (*App).errorsTab,
	"page":        (*App).turnPage,
	"preview":     (*App).choosePreview,
	"run":         (*App).startRun,
	Cancel:        (*App).cancel,
	"copy":        (*App).copyTable,
	"save-figure": (*App).saveFigure,
	"export":      (*App).export,
}

func isChange(action string) bool { return changes[action] != nil }
