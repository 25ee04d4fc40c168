"""One command takes each library through every kind of job."""

import pytest
from kits import PLAIN, SPARK, assert_every_table_fills, make_study, run


@pytest.mark.parametrize(
    "system",
    [
        ["spacy:en_core_web_sm"],
        ["stanza:blank"],
        ["sparknlp:blank", "--set", "embeddings=random", *SPARK],
        ["transformers:dslim/bert-base-NER", "--set", "batch_size=4"],
    ],
    ids=lambda words: words[0],
)
def test_every_table_fills(tmp_path, system):
    study = make_study(tmp_path / "study", test=PLAIN[::7])
    run(study, "--system", *system, "--retrain", "--max-steps", "3", "--name", "tried")
    assert_every_table_fills(study, "tried")
