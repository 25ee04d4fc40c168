# The Python package's targets, for the Makefile to include after runner/runner.mk, whose ruff also checks this folder.

WHEEL_READY := .cache/wheel/.ready

.PHONY: wheel test-python check-python

# The version is fixed so that a release can be rebuilt to the same bytes.
$(WHEEL_READY): python/python.mk | need-python
	$(PYTHON) -m venv .cache/wheel
	.cache/wheel/bin/pip install --quiet hatchling==1.33.0
	touch $@

dist: $(WHEEL_READY)

wheel: build $(WHEEL_READY) ## Write this machine's wheel to dist/
	go run ./tools/dist wheel

check: check-python
check-python: $(RUNNER_READY)
	$(RUNNER_BIN)/mypy

test: test-python
test-python: build $(WHEEL_READY) $(TORCH_READY) ## Test the Python package, its installation and the manual's Python
	PYTHONPATH="$(CURDIR)/python/src:$(CURDIR)/runner/src" $(TORCH_PYTHON) -m pytest --quiet python/tests
