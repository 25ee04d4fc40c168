"""The Python in the README and the manual, run as a reader would."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

ROOT = Path(__file__).parents[2]


def script(page):
    return "\n".join(re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE))


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if "import nerprobe" in script(page)]


def test_the_pages_are_found():
    assert {"README.md", "python.md", "systems.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_blocks_run_in_turn(page, demo, tmp_path):
    shutil.copytree(demo.folder, tmp_path / "demo")
    if "nerprobe_run.run(" in script(page):
        subprocess.run(
            [sys.executable, "-m", "nerprobe", "study", "init", "demo", "--out=kit"], cwd=tmp_path, check=True
        )
    done = subprocess.run([sys.executable, "-c", script(page)], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read(ROOT / "docs/python.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    report, by_type, errors, robustness = (output.data["text/html"] for output in outputs if "data" in output)
    assert "<svg" in report
    assert all("<table" in drawn for drawn in (report, by_type, robustness))
    assert "holds corpus text" in errors
