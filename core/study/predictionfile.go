package study

import (
	"cmp"
	"encoding/json"
	"io"

	"nerprobe/core/notice"
	"nerprobe/core/predict"
	"nerprobe/core/study/internal/jsonfile"
)

// predictionVersion is that of a kit's prediction files. Those of version 1 were scored with their types as named.
const predictionVersion = 2

type predictionFile struct {
	Format int    `json:"format"`
	Kit    string `json:"kit"`
	Job    string `json:"job"`
	System struct {
		Name string `json:"name"`
		predict.Description
	} `json:"system"`
	Labels      map[string]unparsed      `json:"labels,omitempty"`      // parsed one set at a time, to save memory
	Confidences map[string]unparsed      `json:"confidences,omitempty"` // of those labels
	Spans       map[string]predict.Spans `json:"spans,omitempty"`
}

// unparsed is [json.RawMessage] without the copy, which is safe since the text that it is part of is never changed.
type unparsed []byte

func (u *unparsed) UnmarshalJSON(text []byte) error {
	*u = text
	return nil
}

// WritePredictions writes one run's predictions for some sets of one job, as a kit stores them.
func (s *Study) WritePredictions(w io.Writer, predictions ...*predict.Prediction) error {
	file := predictionFile{Format: 1, Kit: s.ID, Job: predictions[0].Job, Spans: map[string]predict.Spans{}}
	file.System.Name = predictions[0].Label()
	for _, p := range predictions {
		if file.Spans[p.Set] = p.Spans(s.Recipe.Repair); !p.Unasked {
			file.Format = predictionVersion
		}
		if file.System.Empty() {
			file.System.Description = p.Description
		}
	}
	return json.NewEncoder(w).Encode(file)
}

// ReadPredictions reads a prediction file of this study's kit. It gives one for each set.
func (s *Study) ReadPredictions(file string, r io.Reader) ([]*predict.Prediction, error) {
	const bytesPerToken = 128
	var stored predictionFile
	limit := 1<<20 + bytesPerToken*max(s.corpus.TokenCount(), len(s.Jobs[0].Tag)*s.sets.Lengths(predict.StandardSet).Tokens())
	kind := jsonfile.Kind{Name: "a prediction file", Newest: predictionVersion}
	if err := kind.Decode(file, r, min(limit, 1<<30), &stored); err != nil {
		return nil, err
	}
	if err := kind.Check(stored.Format); err != nil {
		return nil, jsonfile.InFile(file, err)
	}
	predictions, err := s.predictions(stored)
	if err != nil {
		return nil, jsonfile.InFile(file, err)
	}
	return predictions, nil
}

func (s *Study) predictions(stored predictionFile) (all []*predict.Prediction, err error) {
	if stored.Kit != s.ID {
		return nil, notice.New("the predictions are for kit %s, and this is kit %s", notice.Excerpt(stored.Kit), s.ID).
			Fix("Report on them in their own kit, and merge the two results.json")
	}
	job, err := s.job(stored.Job)
	if err := cmp.Or(err, stored.System.Check(stored.System.Name), s.checkVersion(stored.System.Description)); err != nil {
		return nil, err
	}
	if trained := stored.System.Trained; job.NeedsTraining && trained != nil && !*trained {
		return nil, notice.New("job %s needs a model that learnt from its train set alone, and this one was not trained",
			job.Name)
	}
	for _, set := range job.Tag {
		var p *predict.Prediction
		if labels, given := stored.Labels[set]; given {
			p, err = s.fromLabels(labels, stored.Confidences[set], set)
		} else if spans, given := stored.Spans[set]; given {
			p, err = spans.Prediction(s.sets.Text(set), s.Recipe.Repair)
		} else {
			continue
		}
		if err != nil {
			n := jsonfile.InFile("", err)
			n.Cause = "in set " + set + ", " + n.Cause
			return nil, n
		}
		p.System, p.Run = predict.ParseLabel(stored.System.Name)
		p.Unasked = stored.Format < predictionVersion
		all = append(all, s.described(p, stored.System.Description, predict.Test{Job: job.Name, Set: set}))
	}
	if len(all) == 0 || len(all) != len(stored.Labels)+len(stored.Spans) {
		return nil, notice.New("the file's sets are not those of job %s", job.Name).
			Fix("Give labels for %s", notice.List(job.Tag))
	}
	return all, nil
}
