import pytest
from kits import JARS


@pytest.fixture(autouse=True)
def newer_protobuf(monkeypatch):
    """TensorFlow's own release needs a newer protobuf than Spark's; Spark NLP's build of it brings one along."""
    monkeypatch.setenv(
        "PYSPARK_SUBMIT_ARGS", f"--driver-class-path {next(JARS.glob('protobuf-java-3*'))} pyspark-shell"
    )
