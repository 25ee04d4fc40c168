# nerprobe's counts beside other scorers', on the demo.

.PHONY: test-peers
test: test-peers

.cache/peers/.ready: tests/peers/requirements.txt | need-python
	$(PYTHON) -m venv .cache/peers
	.cache/peers/bin/pip install --quiet --requirement $<
	touch $@

test-peers: .cache/peers/.ready bin/nerprobe
	NERPROBE=$(CURDIR)/bin/nerprobe .cache/peers/bin/python -m pytest --quiet -p no:cacheprovider tests/peers
