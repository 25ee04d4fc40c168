BENCH_ENV := .cache/bench

.PHONY: bench check-bench
bench: build $(NPM_TOOLS) $(BENCH_ENV)/.ready ## Measure the ratios against the peers; ARGS name sections, or --help
	@$(BENCH_ENV)/bin/python bench/bench.py $(ARGS)

check-bench: $(BENCH_ENV)-checks/.ready
	cd bench && ../$(<D)/bin/ruff check . && ../$(<D)/bin/ruff format --check . && ../$(<D)/bin/mypy .

$(BENCH_ENV)/.ready: bench/peers.txt | need-python
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@

$(BENCH_ENV)-checks/.ready: bench/checks.txt | need-python
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@
