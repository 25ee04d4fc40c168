"""The command line, and the user's own program behind cmd:."""

import pytest
from kits import EXAMPLES, NERPROBE, command, finished, nerprobe, predictions, read_json, run

from nerprobe_run import systems

EXAMPLE = command(EXAMPLES / "command.py")


def test_a_command_tags_and_only_then_trains(kit):
    assert "need --retrain: 2" in run(kit, "--system", EXAMPLE)
    assert finished(kit, "cmd-command") == ["standard"]
    assert predictions(kit, "cmd-command")["labels"]["perturb-1"][0] == ["O", "I-PERSON", "O", "O", "I-PERSON", "O"]

    run(kit, "--system", EXAMPLE, "--retrain", "--job", "3")
    assert finished(kit, "cmd-command") == ["random-02", "standard"]
    stored = predictions(kit, "cmd-command", "random-02")
    assert stored["labels"]["test"][0] == ["O", "B-PERSON", "I-PERSON", "O", "O", "B-GPE", "O"]
    assert "/" not in str(stored["system"])


def test_the_results_never_lack_what_was_added(study):
    results = study / "results.json"
    nerprobe("study", "run", study, "--system", "lookup")
    run(study, "--system", EXAMPLE, "--name", "first", PATH=str(NERPROBE.parent))
    assert {system["name"] for system in read_json(results)["systems"]} == {"lookup", "first"}

    assert "nerprobe study report" in run(study, "--system", EXAMPLE, "--name", "second", PATH="")
    assert not results.exists()
    nerprobe("study", "report", study)
    assert {system["name"] for system in read_json(results)["systems"]} == {"lookup", "first", "second"}
    assert not list(study.rglob(".*"))


def test_names(kit):
    run(kit, "--system", EXAMPLE, "--retrain-all", "--job", "1")
    run(kit, "--system", EXAMPLE, "--name", "mine")
    assert predictions(kit, "cmd-command-retrained")["system"]["trained"]
    assert not predictions(kit, "mine")["system"]["trained"]


@pytest.mark.parametrize(
    ("words", "name"),
    [(["-u", "some dir/my tagger.py", "--key", "secret"], "cmd-my-tagger"), (["-m", "lab.ner"], "cmd-lab.ner")],
)
def test_a_commands_name_is_its_scripts(words, name):
    assert systems.create(command(*words), {}).name == name


def test_another_command_does_not_inherit_the_results(kit):
    run(kit, "--system", EXAMPLE)
    assert "another --name" in run(kit, "--system", command("-O", EXAMPLES / "command.py"), status=1)


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("raise SystemExit(3)", "tag step ended with status 3"),
        ("print('Loading model')", "line 1 of the command's output is not JSON: 'Loading model'"),
        ("print('[\"O\"]')", "1 labels for the 7 tokens"),
        ("pass", "answered for 0 of"),
    ],
)
def test_a_faulty_program_is_explained(kit, program, message):
    said = run(kit, "--system", command("-c", program), "--name", "faulty", status=1)
    assert message in said
    assert "Traceback" not in said
    assert finished(kit, "faulty") == []


def test_a_program_may_answer_with_its_input_objects(kit):
    program = """
import json, sys
for sentence in map(json.loads, sys.stdin):
    print(json.dumps(sentence | {"labels": [f"B-{sentence['document']}"] * len(sentence["tokens"])}), end="\\r\\n")
"""
    run(kit, "--system", command("-c", program), "--name", "objects")
    assert [labels[0] for labels in predictions(kit, "objects")["labels"]["test"][3:5]] == ["B-0", "B-1"]

    run(kit, "--system", command("-c", program), "--name", "alone", "--set", "documents=false")
    alone = predictions(kit, "alone")["labels"]
    assert [labels[0] for labels in alone["test"][3:5]] == ["B-3", "B-4"]
    assert alone["perturb-1"][1:] == alone["test"][1:]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--system", "flair"], 2, "unknown system 'flair'"),
        (["--system", "cmd:"], 2, "name a command"),
        (["--system", "cmd:no-such-program"], 1, "cannot run 'no-such-program'"),
        (["--system", EXAMPLE, "--job", "9"], 2, "no job 9: its jobs are 1 (standard), 2 (random-01)"),
        (["--system", EXAMPLE, "--name", "../up"], 2, "cannot name a system"),
        (["--system", EXAMPLE, "--max-steps", "5"], 2, "put your program's options in its command"),
        (["--system", EXAMPLE, "--set", "epochs"], 2, "expected KEY=VALUE"),
        (["--system", EXAMPLE, "--sbatch", "time=5"], 2, "needs --slurm"),
        ([], 2, "--system"),
    ],
)
def test_refusals(kit, arguments, status, message):
    assert message in run(kit, *arguments, status=status)


def test_what_is_not_a_kit_is_refused(kit):
    assert "nerprobe study init" in run(kit / "sets", "--system", EXAMPLE, status=1)
    assert "unpacking" in run(kit / "jobs.json", "--system", EXAMPLE, status=1)


def test_slurm_needs_a_cluster(kit):
    assert "login node" in run(kit, "--system", EXAMPLE, "--slurm", status=1, PATH="")
