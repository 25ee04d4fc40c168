"""nerprobe.seqeval against the real seqeval 1.2.2: values and their types, report strings, warnings and exceptions."""

import inspect
import itertools
import pickle
import random
import warnings
from importlib import import_module

import numpy as np
import pytest

from nerprobe import NerprobeWarning
from nerprobe.seqeval import metrics, scheme
from nerprobe.seqeval.metrics.sequence_labeling import get_entities

LETTERS = {"IOB1": "IB", "IOB2": "IB", "IOE1": "IE", "IOE2": "IE", "IOBES": "IBES", "BILOU": "IBLU"}
TYPES = ["PER", "LOC", "work-of-art", "é", "a very long type's name", *"TUVWXYZ"]
ODD = ["B", "I", "E", "S", "PER", "OTHER", "O-PER", ".", ".-PER", "B_PER", "b-PER", "I--PER-", "B-", "-", "éI", "M-LOC"]
FAULTY = ["", 0, None, b"O", np.int64(3), 1.5]
AVERAGES = [None, "micro", "macro", "weighted"]


class Scheme(str):
    """Stands for each package's own class of this name."""


def plain(value):
    """Makes values comparable in type and in every bit."""
    if isinstance(value, np.ndarray):
        return value.dtype.name, repr(value.tolist())
    if isinstance(value, dict):
        return [(key, plain(item)) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return type(value), [plain(item) for item in value]
    return value.__name__ if isinstance(value, type) else (type(value).__name__, repr(value))


def outcome(package, path, arguments, settings, then):
    def own(value):
        return getattr(import_module(f"{package}.scheme"), value) if isinstance(value, Scheme) else value

    module, _, name = f"{package}.{path}".rpartition(".")
    function = getattr(import_module(module), name)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = plain(then(function(*map(own, arguments), **{key: own(value) for key, value in settings.items()})))
        except Exception as fault:
            result = fault.__class__, str(fault)
    return result, [(each.category, str(each.message)) for each in caught if each.category is not NerprobeWarning]


def assert_same(path, *arguments, then=lambda value: value, **settings):
    ours, theirs = (outcome(package, path, arguments, settings, then) for package in ("nerprobe.seqeval", "seqeval"))
    assert ours == theirs, (path, arguments, settings)
    return ours[0]


def well_formed(rng, name, types, length):
    spans, at = [], 0
    while at < length:
        size = min(rng.choice([1, 1, 2, 3]), length - at)
        spans.append((rng.choice(types) if rng.random() < 0.6 else None, size))
        at += size
    labels = []
    for number, (kind, size) in enumerate(spans):
        letters = ["I"] * size
        if name in ("IOB2", "IOBES", "BILOU") or (name == "IOB1" and number and spans[number - 1][0] == kind):
            letters[0] = "B"
        if name == "IOE2" or (name == "IOE1" and number + 1 < len(spans) and spans[number + 1][0] == kind):
            letters[-1] = "E"
        if name in ("IOBES", "BILOU"):
            letters[-1] = LETTERS[name][2 if size > 1 else 3]
        labels += [f"{letter}-{kind}" if kind else "O" for letter in letters]
    return labels


def cases(name, count):
    """Yields gold and predicted labels: well formed, ill formed, of no scheme, and not labels at all."""
    rng = random.Random(name)
    for _ in range(count):
        types, suffix = rng.sample(TYPES, rng.choice([1, 2, 3, 12])), rng.random() < 0.25
        stray = ["O", *(f"{letter}-{kind}" for letter in LETTERS[name] for kind in types)]
        stray += rng.choice([[], [], [], [], ODD, ["S-PER", "U-PER", "E-LOC"], rng.sample(FAULTY, 1)])

        def spelt(sentences, noise, stray=stray, suffix=suffix):
            noisy = [[rng.choice(stray) if rng.random() < noise else each for each in labels] for labels in sentences]
            return [[turned(label) if suffix else label for label in labels] for labels in noisy]

        gold = [well_formed(rng, name, types, rng.randrange(9)) for _ in range(rng.choice([1, 2, 3, 15]))]
        predicted = [labels if rng.random() < 0.6 else well_formed(rng, name, types, len(labels)) for labels in gold]
        yield rng, spelt(gold, rng.choice([0, 0, 0.3])), spelt(predicted, rng.choice([0, 0.2, 1])), suffix


def turned(label):
    return f"{label[2:]}-{label[0]}" if isinstance(label, str) and label[1:2] == "-" else label


@pytest.mark.parametrize("mode", [None, "strict"])
@pytest.mark.parametrize("name", LETTERS)
def test_scores_and_reports(name, mode):
    reports = 0
    for rng, gold, predicted, suffix in cases(name, 150):
        common = {"suffix": suffix, "zero_division": rng.choice(["warn", "warn", 0, 1, "0"])}
        chosen = {"mode": mode, "scheme": Scheme(name) if rng.random() < 0.8 else None, **common}
        for average in AVERAGES:
            ratio = rng.choice(["precision", "recall", "f1"])
            assert_same(f"metrics.{ratio}_score", gold, predicted, average=average, **chosen)
        report = assert_same("metrics.classification_report", gold, predicted, rng.choice([0, 2, 4, 30]), **chosen)
        reports += report[0] == "str"
        assert_same("metrics.classification_report", gold, predicted, output_dict=True, **chosen)

        common |= {"average": rng.choice(AVERAGES), "beta": rng.choice([0, 0.3, 1, 2, float("inf")])}
        common["warn_for"] = tuple(rng.sample(["precision", "recall", "f-score"], rng.randrange(4)))
        module, common = ("v1", common | {"scheme": Scheme(name)}) if mode else ("sequence_labeling", common)
        assert_same(f"metrics.{module}.precision_recall_fscore_support", gold, predicted, **common)
    assert reports > 75


@pytest.mark.parametrize("name", LETTERS)
def test_entities_and_tokens(name):
    for _, gold, predicted, suffix in cases(name, 150):
        for labels in (predicted, predicted[0]):
            assert_same("metrics.sequence_labeling.get_entities", labels, suffix)
        assert_same("scheme.Entities", predicted, Scheme(name), suffix, then=lambda found: found.entities)
        assert_same("scheme.Tokens", gold[0], Scheme(name), suffix, "-", 3, then=lambda found: found.entities)
        assert_same("scheme.auto_detect", gold, suffix)
        assert_same("metrics.v1.unique_labels", gold, predicted, Scheme(name), suffix)
        for function in ("accuracy_score", "performance_measure"):
            assert_same(f"metrics.{function}", gold, predicted, then=as_numbers)
            assert_same(f"metrics.{function}", gold[0], predicted[-1], then=as_numbers)


def as_numbers(value):
    """Beside NumPy's scalars among the labels, seqeval's counts are NumPy's too."""
    return {key: int(count) for key, count in value.items()} if isinstance(value, dict) else float(value)


@pytest.mark.parametrize("name", LETTERS)
def test_every_short_sentence(name):
    labels = ["O", *(f"{letter}-{kind}" for letter in LETTERS[name] for kind in "XY")]
    sentences = [list(each) for each in itertools.product(labels, repeat=4)]
    assert_same("scheme.Entities", sentences, Scheme(name), then=lambda found: found.entities)
    assert_same("metrics.sequence_labeling.get_entities", sentences)
    for before, now in itertools.product(labels, repeat=2):

        def boundary(token, before=before):
            return [test(type(token)(before)) for test in (token.is_start, token.is_inside, token.is_end)]

        assert_same(f"scheme.{name}", now, then=boundary)


SENTENCE = ["B-PER", "I-PER", "O"]
SHAPES = [
    *([], [[]], [["O"]], SENTENCE, [SENTENCE], [SENTENCE[:2]], [SENTENCE, []], (SENTENCE,), [tuple(SENTENCE)]),
    *([SENTENCE, "O"], tuple(SENTENCE), [[1, 2, 0]], [1, 2, 0], [[SENTENCE]], None, "OOO", np.array([[1, 2, 0]])),
]


@pytest.mark.parametrize("gold", SHAPES, ids=repr)
def test_inputs_of_the_wrong_shape(gold):
    assert_same("metrics.sequence_labeling.get_entities", gold)
    for predicted in SHAPES:
        for settings in ({}, {"mode": "strict", "scheme": Scheme("IOB2")}, {"mode": "strict"}):
            assert_same("metrics.f1_score", gold, predicted, average="macro", **settings)
            assert_same("metrics.classification_report", gold, predicted, **settings)
            assert_same("metrics.classification_report", gold, predicted, output_dict=True, **settings)
        assert_same("metrics.accuracy_score", gold, predicted)
        assert_same("metrics.performance_measure", gold, predicted, then=as_numbers)


@pytest.mark.parametrize(
    "settings",
    [{"average": "samples"}, {"digits": -1}, {"mode": "Strict"}, {"sample_weight": [2]}, {"unknown": 1}]
    + [{"mode": "strict", "scheme": each} for each in ("IOB2", "", 0)],
)
def test_wrong_settings(settings):
    for function in ("f1_score", "classification_report"):
        assert_same(f"metrics.{function}", [SENTENCE], [SENTENCE], **settings)
    assert_same("metrics.v1.precision_recall_fscore_support", [SENTENCE], [SENTENCE])
    assert_same("metrics.v1.precision_recall_fscore_support", [SENTENCE], [SENTENCE], beta=-1)


@pytest.mark.parametrize("module", ["metrics", "metrics.sequence_labeling", "metrics.v1", "scheme"])
def test_signatures(module):
    ours, theirs = import_module(f"nerprobe.seqeval.{module}"), import_module(f"seqeval.{module}")
    for name in set(ours.__all__) - {"Prefix", "UndefinedMetricWarning"}:
        a, b = (inspect.signature(getattr(package, name)).parameters.values() for package in (ours, theirs))
        assert [(each.name, each.kind, each.default) for each in a] == [(p.name, p.kind, p.default) for p in b]
        assert pickle.loads(pickle.dumps(getattr(ours, name))) is getattr(ours, name)


def test_the_real_seqevals_schemes_are_taken_too():
    theirs = {"mode": "strict", "scheme": import_module("seqeval.scheme").IOB1}
    gold, predicted = [["I-PER", "O", "I-LOC"]], [["I-PER", "O", "B-LOC"]]
    assert metrics.recall_score(gold, predicted, **theirs) == 0.5
    assert metrics.classification_report(gold, gold, output_dict=True, **theirs)["micro avg"]["support"] == 2


def test_a_scheme_with_rules_of_its_own_is_refused():
    class Own(scheme.IOB2):
        start_patterns = frozenset()

    with pytest.raises(TypeError, match="rules of its own"):
        metrics.f1_score([SENTENCE], [SENTENCE], mode="strict", scheme=Own)


@pytest.mark.filterwarnings("ignore:.*(NE tag|ill-defined)")
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metrics.f1_score([["U-PER", "U-PER"]], [["B-PER", "L-PER"]]), "BILOU"),
        (lambda: get_entities(["PER", "O"]), "first character of any label, such as 'PER'"),
        (lambda: metrics.f1_score([SENTENCE], [SENTENCE], mode="strict"), "without a scheme"),
        (lambda: metrics.classification_report([SENTENCE], [SENTENCE], scheme=scheme.IOB2), "only with mode="),
        (lambda: metrics.f1_score([["I-PER"]], [["I-PER"]], mode="strict", scheme=scheme.IOB2), "1 of the 1 labelled"),
        (lambda: metrics.f1_score([SENTENCE], [SENTENCE], sample_weight=[2]), "sample_weight"),
        (lambda: metrics.f1_score([SENTENCE], [SENTENCE], zero_division=np.nan), "acts as 1"),
        (lambda: metrics.accuracy_score([SENTENCE], [SENTENCE[1:]]), "differ in length"),
        (lambda: metrics.accuracy_score([("O", "O")], [("O", "B-PER")]), "as wholes"),
    ],
)
def test_quirks_that_mislead_get_a_warning_at_the_callers_line(call, message):
    with pytest.warns(NerprobeWarning, match=message) as caught:
        call()
    assert caught.pop(NerprobeWarning).filename == __file__


@pytest.mark.filterwarnings("error")
def test_ordinary_use_gets_no_warning():
    assert metrics.f1_score([SENTENCE], [["I-PER", "I-PER", "O"]]) == 1
    assert metrics.f1_score([SENTENCE], [["B-PER", "O", "I-PER"]], mode="strict", scheme=scheme.IOB2) == 0
    assert metrics.accuracy_score([SENTENCE], [SENTENCE]) == 1
