"""spaCy's published pipelines."""

import pytest
from kits import assert_aligned, predictions, run


@pytest.mark.parametrize("model", ["en_core_web_md", "en_core_web_trf"])
def test_awkward_tokens_come_back_aligned(kit, model):
    run(kit, "--system", f"spacy:{model}")
    assert_aligned(kit, f"spacy-{model}")
    assert predictions(kit, f"spacy-{model}")["system"]["model"] == f"{model} 3.8.0"


def test_retraining_takes_the_pipelines_vectors(kit):
    run(kit, "--system", "spacy:en_core_web_md", "--retrain", "--job", "2", "--max-steps", "40")
    assert_aligned(kit, "spacy-en_core_web_md", "random-01")
    assert "vectors of en_core_web_md" in predictions(kit, "spacy-en_core_web_md", "random-01")["system"]["model"]
