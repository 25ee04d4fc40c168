# One environment with PyTorch, for every test and benchmark that needs it.

TORCH_PYTHON := .cache/torch/bin/python
TORCH_READY := .cache/torch/.ready

# PyPI's PyTorch for Linux brings gigabytes of CUDA, so conda-forge's is taken where micromamba can fetch it.
$(TORCH_PYTHON): | need-python
	if command -v $(MICROMAMBA) >/dev/null; then \
		$(MICROMAMBA) create --quiet --yes --prefix "$(CURDIR)/.cache/torch" --override-channels --channel conda-forge \
			python=3.11 pip pytorch-cpu; \
	else \
		$(PYTHON) -m venv .cache/torch && $@ -m pip install --quiet torch; \
	fi

$(TORCH_READY): tests/torch/requirements.txt | $(TORCH_PYTHON)
	$(TORCH_PYTHON) -m pip install --quiet --requirement $<
	touch $@
