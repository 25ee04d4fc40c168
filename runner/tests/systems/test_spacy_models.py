"""spaCy's published pipelines."""

import os
from pathlib import Path

import pytest
from kits import assert_aligned, nerprobe, predictions, reported, run


@pytest.mark.parametrize("model", ["en_core_web_md", "en_core_web_trf"])
def test_awkward_tokens_come_back_aligned(study, model):
    run(study, "--system", f"spacy:{model}")
    assert_aligned(study, f"spacy-{model}")
    assert predictions(study, f"spacy-{model}")["system"]["model"] == f"{model} 3.8.0"


def test_retraining_takes_the_pipelines_vectors(study):
    run(study, "--system", "spacy:en_core_web_md", "--retrain-all", "--job", "1", "--max-steps", "40")
    assert_aligned(study, "spacy-en_core_web_md-retrained")
    assert "vectors of en_core_web_md" in predictions(study, "spacy-en_core_web_md-retrained")["system"]["model"]


def test_the_score_on_uner_ewt_is_the_reference_score(tmp_path):
    """The reference is spaCy 3.8.11 called directly, and scored by seqeval 1.2.2."""
    test = Path(os.environ.get("UNER_EWT", ""), "test.iob2")
    if not test.is_file():
        pytest.skip("needs UNER_EWT, a folder with Universal NER's English EWT test.iob2")
    types = ["--map", "PERSON=PER", "--map", "GPE=LOC", "--map", "FAC=LOC", "--only-types", "PER,LOC,ORG"]
    nerprobe("study", "init", test, *types, "--skip", "perturbations,splits,cross-genre", "--out", tmp_path / "kit")
    run(tmp_path / "kit", "--system", "spacy:en_core_web_md")
    micro = reported(tmp_path / "kit", "spacy-en_core_web_md")["standard"]["micro"]
    assert micro["f1"] == pytest.approx(0.6373, abs=0.001)
