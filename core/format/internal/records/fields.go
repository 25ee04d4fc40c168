package records

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/reader"
)

// The keys that a row is read by, each list in order of preference.
var (
	tokenKeys = strings.Fields("tokens words token word " + glinerTokens)
	textKeys  = strings.Fields("text sentence content input inputs full_text")
	spanKeys  = strings.Fields("ents entities spans mentions extractions entitymentions ner_chunk")
	goldKeys  = slices.Concat(strings.Fields("ner_tags named_entities ner_labels ner"), spanKeys,
		strings.Fields("tags labels label tag gold gold_tags gold_labels true_labels y_true references annotations annotation"))
	predictedKeys = strings.Fields("predictions prediction predicted preds pred pred_tags pred_labels pred_ner_tags " +
		"predicted_tags predicted_labels predicted_ner_tags predicted_entities pred_entities pred_spans y_pred " +
		"predicted_ner output response " + assistantKey)
	documentKeys = strings.Fields("document_id doc_id docid doc_key")
	sentenceKeys = []string{"sentence_id", "sent_id", "sentence_idx", "sentence #", "sentence"}
	sourceKeys   = strings.Fields("source")
	wrapperKeys  = strings.Fields("sentences paragraphs documents examples data rows annotations predictions")
)

// findEntities gives the field that holds a row's labels or spans. Predictions are often saved beside their gold,
// which must never stand in for one that is missing.
func (r *rowReader) findEntities(o object) (key string, value any, err error) {
	if r.key != "" {
		if o.Get(r.key) == nil && r.Role == reader.AsPrediction && o.Has(r.entityKeys...) {
			return "", nil, r.lacksPrediction()
		}
		return r.key, o.Get(r.key), nil
	}
	key, value = o.Find(goldKeys...)
	if r.Role != reader.AsPrediction && value != nil {
		return key, value, nil
	}
	for named := range o.All() {
		if !slices.Contains(predictedKeys, named) {
			continue
		}
		if predictedKey, predicted := o.Find(predictedKeys...); predicted != nil {
			return predictedKey, predicted, r.settle(false)
		} else if value != nil {
			return "", nil, r.lacksPrediction()
		}
	}
	if value == nil {
		return "", nil, nil
	}
	return key, value, r.settle(true)
}

func (r *rowReader) settle(fromGold bool) error {
	if r.Role == reader.AsPrediction && r.rows > 0 && fromGold != r.fromGold {
		return r.lacksPrediction()
	}
	r.fromGold = fromGold
	return nil
}

func (r *rowReader) lacksPrediction() error {
	return r.refuse("some rows have gold annotations and no prediction").
		Fix("Give every row its prediction, as an empty list where the system found nothing")
}
