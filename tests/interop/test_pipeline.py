"""nerprobe scores what a transformers pipeline returns. The model is untrained, so its labels are erratic."""

import json

import pytest
import torch
import transformers
from test_interop import NAMES, counts, nerprobe, write_lines

TEXTS = ["Mira Vossen left Port Orlu today", "😀 Teo met Anamaria in Kellby", "it rained", "Orlu Orlu Mira met Teo"]
PIECES = "[PAD] [UNK] [CLS] [SEP] [MASK] mira vo ##ss ##en left port or ##lu today teo met ana ##maria in kell ##by it"


@pytest.fixture(scope="module")
def tag():
    vocab = {piece: i for i, piece in enumerate(PIECES.split())}
    torch.manual_seed(1)
    config = transformers.BertConfig(
        vocab_size=len(vocab),
        hidden_size=8,
        num_hidden_layers=1,
        num_attention_heads=1,
        intermediate_size=8,
        id2label=dict(enumerate(NAMES)),
    )
    model = transformers.BertForTokenClassification(config).eval()
    tokenizer = transformers.BertTokenizer(vocab=vocab)
    return lambda strategy: transformers.pipeline("ner", model, tokenizer=tokenizer, aggregation_strategy=strategy)(
        TEXTS
    )


def test_every_way_to_save_the_output_scores_alike(tmp_path, tag):
    words = tag("first")
    rows = [
        {"text": text, "entities": [[e["start"], e["end"], e["entity_group"]] for e in found]}
        for text, found in zip(TEXTS, words, strict=True)
    ]
    gold = tmp_path / "gold.conll"
    nerprobe("convert", write_lines(tmp_path / "gold.jsonl", rows), "--to", "conll", "--out", gold)
    perfect = (sum(map(len, words)), 0, 0)
    assert perfect[0] > len(TEXTS)
    for output in (words, tag("none")):
        (tmp_path / "array.json").write_text(json.dumps(output, default=float, indent=1), encoding="utf-8")
        (tmp_path / "printed.txt").write_text(repr(output), encoding="utf-8")
        for path in (tmp_path / "array.json", tmp_path / "printed.txt", write_lines(tmp_path / "lines.jsonl", output)):
            assert counts(gold, path) == perfect


def test_pieces_of_words_earn_nothing(tmp_path, tag):
    rows = [{"text": text, "entities": found} for text, found in zip(TEXTS, tag("first"), strict=True)]
    gold = write_lines(tmp_path / "gold.jsonl", rows)

    def spans(output):
        return {(i, e["start"], e["end"], e["entity_group"]) for i, found in enumerate(output) for e in found}

    want, got = spans(tag("first")), spans(tag("simple"))
    assert got - want
    predicted = write_lines(tmp_path / "simple.jsonl", tag("simple"))
    assert counts(gold, predicted) == (len(want & got), len(got - want), len(want - got))
