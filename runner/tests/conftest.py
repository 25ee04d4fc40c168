import pytest
from kits import make_kit, make_study, nerprobe


@pytest.fixture
def kit(tmp_path):
    return make_kit(tmp_path / "kit")


@pytest.fixture
def study(tmp_path):
    return make_study(tmp_path / "study")


@pytest.fixture
def demo_kit(tmp_path):
    """The default study of the demo corpus, made by the real command."""
    nerprobe("demo", "--out", tmp_path / "demo")
    nerprobe("study", "init", *sorted((tmp_path / "demo").glob("*.conll")), "--out", tmp_path / "kit")
    return tmp_path / "kit"
