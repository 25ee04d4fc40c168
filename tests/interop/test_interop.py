"""nerprobe reads what the real libraries write, and they read what it writes. All the text is invented."""

import gzip
import json
import os
import subprocess

import datasets
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import spacy
from spacy.tokens import Doc

NAMES = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"]
SENTENCES = [
    ("😀 Mira Voss left Port Orlu .", "O B-PER I-PER O B-LOC I-LOC O"),
    ('" None , Émile \'s ; 東京 "', "O O O B-PER O O B-LOC O"),
    ("It rained", "O O"),
    ("Teo Ana " + "and so on " * 12 + "!", "B-PER B-PER" + " O" * 37),
]
TOKENS = [words.split() for words, _ in SENTENCES]
LABELS = [labels.split() for _, labels in SENTENCES]
IDS = [[NAMES.index(label) for label in labels] for labels in LABELS]
COLUMNS = "".join(
    "".join(f"{token} {label}\n" for token, label in zip(*sentence, strict=True)) + "\n"
    for sentence in zip(TOKENS, LABELS, strict=True)
)
TYPES = """PERSON NORP FAC ORG GPE LOC PRODUCT DATE TIME PERCENT
MONEY QUANTITY ORDINAL CARDINAL EVENT WORK_OF_ART LAW LANGUAGE"""
ONTONOTES = ["O"] + [f"{prefix}-{name}" for name in TYPES.split() for prefix in "BI"]


def nerprobe(*args, status=0):
    command = [os.environ["NERPROBE"], *map(str, args)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == status, done.stderr
    return done


def as_columns(path, *flags):
    return nerprobe("convert", path, "--to", "conll", "--out", "-", *flags).stdout


def counts(gold, predicted):
    micro = json.loads(nerprobe("score", "--gold", gold, "--pred", predicted, "--format", "json").stdout)
    return tuple(micro["systems"][0]["micro"][key] for key in ("tp", "fp", "fn"))


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row, default=float) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture
def gold(tmp_path):
    path = tmp_path / "gold.conll"
    path.write_text(COLUMNS, encoding="utf-8")
    return path


def dataset(wrapper=datasets.List):
    features = {
        "pos_tags": wrapper(datasets.ClassLabel(names=["NN", "VB"])),
        "tokens": wrapper(datasets.Value("string")),
        "ner_tags": wrapper(datasets.ClassLabel(names=NAMES)),
    }
    columns = {"pos_tags": [[0] * len(ids) for ids in IDS], "tokens": TOKENS, "ner_tags": IDS}
    return datasets.Dataset.from_dict(columns, features=datasets.Features(features))


@pytest.mark.parametrize("wrapper", [datasets.List, datasets.LargeList])
def test_datasets_parquet_names_its_labels(tmp_path, wrapper):
    dataset(wrapper).to_parquet(tmp_path / "a.parquet")
    assert as_columns(tmp_path / "a.parquet") == COLUMNS


@pytest.mark.parametrize("method", ["to_json", "to_csv"])
def test_datasets_text_needs_the_names(tmp_path, method):
    getattr(dataset(), method)(tmp_path / "a")
    dataset().to_parquet(tmp_path / "a.parquet")
    dataset().info.write_to_directory(tmp_path)
    assert "--labels" in nerprobe("inspect", tmp_path / "a", status=1).stderr
    for names in (",".join(NAMES), tmp_path / "a.parquet", tmp_path / "dataset_info.json"):
        assert as_columns(tmp_path / "a", "--labels", names) == COLUMNS


def hub_ontonotes():
    sentence = {
        "part_id": datasets.Value("int32"),
        "words": datasets.List(datasets.Value("string")),
        "named_entities": datasets.List(datasets.ClassLabel(names=ONTONOTES)),
        "coref_spans": datasets.List(datasets.List(datasets.Value("int32"))),
    }
    rows = {
        "bc/demo/00/demo_0001": [(0, ["Mira", "Voss", "left"], [1, 2, 0], [[0, 0, 1]]), (1, ["Oslo"], [9], [])],
        "pt/nt/00/nt_0001": [(0, ["Teo"], [0], [])],
    }
    return datasets.Dataset.from_list(
        [
            {"document_id": name, "sentences": [dict(zip(sentence, s, strict=True)) for s in rows[name]]}
            for name in rows
        ],
        features=datasets.Features({"document_id": datasets.Value("string"), "sentences": datasets.List(sentence)}),
    )


def test_the_hubs_ontonotes(tmp_path):
    hub_ontonotes().to_parquet(tmp_path / "test.parquet")
    hub_ontonotes().to_json(tmp_path / "test.jsonl")
    start = "-DOCSTART- -X- O O\n\n"
    want = f"{start}Mira B-PERSON\nVoss I-PERSON\nleft O\n\n{start}Oslo B-GPE\n\n"
    assert as_columns(tmp_path / "test.parquet") == want
    assert as_columns(tmp_path / "test.jsonl", "--labels", "conll2012") == want


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"compression": "zstd", "data_page_version": "2.0"},
        {"compression": "gzip", "use_dictionary": False},
        {"compression": "none", "version": "1.0", "use_compliant_nested_type": False},
        {"row_group_size": 70, "data_page_size": 64, "write_batch_size": 16, "dictionary_pagesize_limit": 32},
        {"use_dictionary": False, "column_encoding": {"ner_tags.list.element": "DELTA_BINARY_PACKED"}},
    ],
)
def test_pyarrow(tmp_path, options):
    table = pa.table({"tokens": [*TOKENS, []] * 50, "ner_tags": [*IDS, []] * 50})
    pq.write_table(table, tmp_path / "a.parquet", **options)
    assert as_columns(tmp_path / "a.parquet", "--labels", ",".join(NAMES)) == COLUMNS * 50


def test_parquet_of_spans(tmp_path, gold):
    rows = [{"text": doc.text, "entities": doc.to_json()["ents"]} for doc in docs()]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "a.parquet")
    assert counts(gold, tmp_path / "a.parquet") == (6, 0, 0)


@pytest.mark.parametrize(
    "options",
    [{}, {"sep": ";", "index": False}, {"sep": "\t"}, {"quoting": 1, "encoding": "utf-16"}, {"compression": "gzip"}],
)
def test_pandas(tmp_path, options):
    frame = pd.DataFrame({"Sentence #": range(len(TOKENS)), "Word": TOKENS, "Tag": LABELS})
    frame.to_csv(tmp_path / "sentences.csv", **options)
    frame.explode(["Word", "Tag"]).to_csv(tmp_path / "tokens.csv", **options)
    assert as_columns(tmp_path / "sentences.csv") == COLUMNS
    assert as_columns(tmp_path / "tokens.csv") == COLUMNS


def docs():
    vocab = spacy.blank("en").vocab
    return [Doc(vocab, words=words, ents=labels) for words, labels in zip(TOKENS, LABELS, strict=True)]


def test_spacy_as_gold(tmp_path):
    lines = write_lines(tmp_path / "a.jsonl", [doc.to_json() for doc in docs()])
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(lines.read_bytes()))
    assert as_columns(tmp_path / "a.jsonl.gz") == COLUMNS


def test_spacy_with_its_own_tokens_and_sentences(tmp_path, gold):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    names = {"Mira Voss": "PER", "Orlu": "LOC", "Émile": "PER"}
    nlp.add_pipe("entity_ruler").add_patterns([{"pattern": name, "label": label} for name, label in names.items()])
    text = "\n".join(words for words, _ in SENTENCES).replace(" .", ".").replace(" 's", "'s")
    assert counts(gold, write_lines(tmp_path / "a.json", [nlp(text).to_json()])) == (2, 1, 4)


def test_spacy_training_data_as_python_prints_it(tmp_path, gold):
    data = [(doc.text, {"entities": [(e.start_char, e.end_char, e.label_) for e in doc.ents]}) for doc in docs()]
    (tmp_path / "a.txt").write_text(f"TRAIN_DATA = {data!r}\n", encoding="utf-8")
    assert counts(tmp_path / "a.txt", gold) == (6, 0, 0)


def test_spacy_reads_ours(tmp_path, gold):
    spaced = write_lines(
        tmp_path / "a.jsonl", [{"text": " 😀  Mira,\nleft ", "entities": [[4, 8, "PER"]], "source": "x"}]
    )
    vocab = spacy.blank("en").vocab

    def convert(path):
        return [
            Doc(vocab).from_json(doc, validate=True)
            for doc in json.loads(nerprobe("convert", path, "--to", "spacy", "--out", "-").stdout)
        ]

    def show(doc):
        return [(token.text, token.ent_iob_, token.ent_type_) for token in doc]

    assert [show(doc) for doc in convert(gold)] == [show(doc) for doc in docs()]
    assert [(doc.text, [e.text for e in doc.ents]) for doc in convert(spaced)] == [(" 😀  Mira,\nleft ", ["Mira"])]


def test_datasets_reads_ours(tmp_path, gold):
    nerprobe("convert", gold, "--to", "jsonl", "--out", tmp_path / "a.jsonl")
    read = datasets.Dataset.from_json(str(tmp_path / "a.jsonl"), cache_dir=str(tmp_path))
    assert read.to_dict() == {"tokens": TOKENS, "ner_tags": LABELS}
