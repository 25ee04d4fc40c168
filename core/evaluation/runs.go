package evaluation

import (
	"nerprobe/core/score"
)

// Runs sums up several predictions of one system.
type Runs struct {
	F1   []score.Ratio `json:"f1"`
	Mean score.Ratio   `json:"mean"`
	SD   score.Ratio   `json:"sd"`
}
