"""Stanza. A model trained here stands in for the published one, behind a server on loopback."""

import hashlib
import shutil
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from kits import PLAIN, assert_aligned, make_study, predictions, run, write_json

TRAIN = ["--system", "stanza:blank", "--retrain", "--job", "1", "--max-steps", "160"]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    study = make_study(folder / "study")
    run(study, *TRAIN, "--save-models", folder)
    return study, folder / "stanza-blank/standard/ner.pt"


@pytest.fixture
def publisher(trained, tmp_path):
    """Serves the trained model as ontonotes_charlm, and returns the variables that send Stanza there."""
    site = tmp_path / "site"
    (site / "ner").mkdir(parents=True)
    (site / "tokenize").mkdir()
    shutil.copy(trained[1], site / "ner/ontonotes_charlm.pt")
    (site / "tokenize/default.pt").write_text("never read, because the tokens are given")
    index = {
        file.parent.name: {file.stem: {"md5": hashlib.md5(file.read_bytes()).hexdigest()}} for file in site.glob("*/*")
    }
    write_json(site / "resources_1.json", {"en": index | {"lang_name": "English", "packages": {}}, "url": ""})
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        Thread(target=server.serve_forever).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield {
            "STANZA_RESOURCES_DIR": str(tmp_path / "downloads"),
            "STANZA_RESOURCES_URL": address,
            "STANZA_RESOURCES_VERSION": "1",
            "STANZA_MODEL_URL": address + "/{filename}",
        }
        server.shutdown()


def test_trains_with_no_download(trained):
    assert_aligned(trained[0], "stanza-blank")


def test_loads_a_model_file(trained):
    study, model = trained
    run(study, "--system", f"stanza:{model}")
    assert_aligned(study, "stanza-ner")
    assert predictions(study, "stanza-ner")["labels"] == predictions(study, "stanza-blank")["labels"]


def test_downloads_the_papers_model_by_name(study, publisher):
    unpublished = publisher | {"STANZA_RESOURCES_VERSION": "2"}
    assert "stanza:blank" in run(study, "--system", "stanza", status=1, **unpublished)
    run(study, "--system", "stanza", **publisher)
    assert_aligned(study, "stanza-ontonotes_charlm")
    assert "no NER package 'mistyped'" in run(study, "--system", "stanza:mistyped", status=1, **publisher)


def test_trains_with_word_vectors(study, tmp_path):
    import torch
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab

    vocab = PretrainedWordVocab(sorted({token.lower() for tokens, _ in PLAIN for token in tokens}), lower=True)
    Pretrain(vocab=vocab, emb=torch.eye(len(vocab))).save(str(tmp_path / "vectors.pt"))
    run(study, *TRAIN, "--set", f"vectors={tmp_path}/vectors.pt")
    assert_aligned(study, "stanza-blank")
    assert predictions(study, "stanza-blank")["system"]["settings"]["vectors"].startswith("vectors.pt (sha256 ")
