# The runner's targets, for the Makefile to include. Each sets up what it needs under .cache/.

PYTHON ?= python3
MICROMAMBA ?= micromamba

RUNNER_BIN := .cache/runner/bin
RUNNER_READY := .cache/runner/.ready
SYSTEMS_PYTHON := .cache/systems/bin/python
SYSTEMS_READY := .cache/systems/.ready
SPARKNLP_JARS := .cache/sparknlp-jars
RUN_SYSTEM := $(SYSTEMS_PYTHON) -m nerprobe_run

# A folder with Universal NER's English EWT dev.iob2 and test.iob2.
UNER_EWT ?= ../shared/data/uner-ewt

.PHONY: test-runner test-systems demo-predictions worked-study

$(RUNNER_READY): runner/pyproject.toml
	$(PYTHON) -m venv .cache/runner
	$(RUNNER_BIN)/pip install --quiet --editable './runner[dev,spacy,slurm]'
	touch $@

# conda-forge has spaCy's models, and a PyTorch without gigabytes of CUDA. The trf model needs that srsly.
$(SYSTEMS_PYTHON):
	$(MICROMAMBA) create --quiet --yes --prefix $(CURDIR)/.cache/systems --override-channels --channel conda-forge \
		python=3.11 pip pytorch-cpu spacy=3.8.11 click srsly=2.5.1 \
		spacy-model-en_core_web_sm=3.8.0 spacy-model-en_core_web_md=3.8.0 spacy-model-en_core_web_trf=3.8.0

# Spark NLP's version is that of tests/systems/pom.xml. datasets and pyarrow write files for the format tests.
$(SYSTEMS_READY): runner/pyproject.toml | $(SYSTEMS_PYTHON)
	$(SYSTEMS_PYTHON) -m pip install --quiet --editable './runner[dev,spacy,stanza,sparknlp,transformers,slurm]' \
		spark-nlp==5.5.3 onnx datasets pyarrow
	touch $@

$(SPARKNLP_JARS)/.ready: runner/tests/systems/pom.xml
	rm -rf $(@D)
	mvn --batch-mode --quiet --file $< dependency:copy-dependencies -DoutputDirectory=$(CURDIR)/$(@D)
	touch $@

test-runner: $(RUNNER_READY) bin/nerprobe
	$(RUNNER_BIN)/ruff check --config runner/pyproject.toml .
	$(RUNNER_BIN)/ruff format --config runner/pyproject.toml --check .
	cd runner && ../$(RUNNER_BIN)/mypy
	$(RUNNER_BIN)/pytest --quiet runner/tests --ignore runner/tests/systems

test-systems: $(SYSTEMS_READY) $(SPARKNLP_JARS)/.ready bin/nerprobe
	UNER_EWT=$(abspath $(UNER_EWT)) $(SYSTEMS_PYTHON) -m pytest runner/tests/systems
