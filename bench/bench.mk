# The benchmarks' targets, for the Makefile to include after the runner's, whose ruff also checks this folder.
BENCH_ENV := .cache/bench

.PHONY: bench check-bench
bench: $(NPM_TOOLS) build $(TORCH_READY) $(BENCH_ENV)/.ready ## Measure the ratios against the peers; see ARGS=--help
	@$(BENCH_ENV)/bin/python -m bench $(ARGS)

check-bench: $(RUNNER_READY)
	$(RUNNER_BIN)/mypy --strict --ignore-missing-imports bench

$(BENCH_ENV)/.ready: bench/requirements.txt | need-python
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@
