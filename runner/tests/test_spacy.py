"""A tiny spaCy training, which needs no download."""

import pytest
from kits import assert_aligned, make_study, predictions, run
from spacy.cli.init_config import init_config

import nerprobe_run
from nerprobe_run import RunError, systems

TINY = ["--max-steps", "120", "--set", "width=32", "--set", "depth=2"]


def test_trains_on_the_given_tokens_and_loads_what_it_saved(tmp_path):
    study = make_study(tmp_path / "study", dev=False)
    run(study, "--system", "spacy:blank:en", "--retrain", "--job", "1", *TINY, "--save-models", tmp_path / "models")
    assert_aligned(study, "spacy-blank-en")
    trained = predictions(study, "spacy-blank-en")
    assert trained["system"]["settings"] == {"max_steps": 120, "width": 32, "depth": 2}

    run(study, "--system", f"spacy:{tmp_path}/models/spacy-blank-en/standard/")
    assert_aligned(study, "spacy-standard")
    assert predictions(study, "spacy-standard")["labels"] == trained["labels"]


def test_trains_from_a_config_of_the_users_own(study, tmp_path):
    init_config(lang="en", pipeline=["ner"], optimize="efficiency").to_disk(tmp_path / "mine.cfg")
    system = systems.create("spacy:blank:en", {"config": str(tmp_path / "mine.cfg"), "max_steps": "2"})
    nerprobe_run.run(study, system, retrain=True, jobs=[2], save_models=tmp_path)
    assert "width = 96" in (tmp_path / "spacy-blank-en/random-01/config.cfg").read_text()
    assert predictions(study, "spacy-blank-en", "random-01")["system"]["model"].startswith("mine.cfg (sha256 ")


@pytest.mark.parametrize(
    ("spec", "settings", "message"),
    [
        ("spacy", {}, "name a pipeline"),
        ("spacy:xx_missing", {}, "python -m spacy download xx_missing"),
        ("spacy:blank:en", {"epochs": "3"}, "no setting 'epochs'; its settings are: parser=True"),
        ("spacy:blank:en", {"max_steps": "0"}, "positive whole number"),
        ("spacy:blank:en", {"parser": "off"}, "true or false"),
    ],
)
def test_refusals(spec, settings, message):
    with pytest.raises(RunError, match=message):
        systems.create(spec, settings)
