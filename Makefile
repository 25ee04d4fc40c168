# Every target does its own set-up, under .cache/ and node_modules/. Written for GNU make 3.81, which macOS has.
.DEFAULT_GOAL := build
.DELETE_ON_ERROR:
.SUFFIXES:
# Each step already uses every core, and npm empties node_modules before it fills it.
.NOTPARALLEL:

PYTHON ?= python3
FUZZTIME ?= 10s
GOLANGCI_VERSION := v2.15.0
PAGE_LIMIT := 20000000

export CGO_ENABLED := 0

COMMAND := bin/nerprobe$(if $(filter Windows_NT,$(OS)),.exe)
PAGE := dist/nerprobe.html
EMBEDDED_PAGE := serve/built/nerprobe.html
GOLANGCI := .cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
NPM_FOR_PAGE := node_modules/idiomorph/package.json
NPM_TOOLS := node_modules/.bin/biome
WASM := GOOS=js GOARCH=wasm

# Folders are listed with their files, so that a deletion also rebuilds.
sources = go.mod go.sum $(shell find $(1) \( -name testdata -o -name built \) -prune -o ! -name '*_test.go' ! -name '.*' -print)
need = @command -v $(1) >/dev/null || { echo "This needs $(2)." >&2; exit 1; }
need_go = $(call need,go,Go: https://go.dev/dl)
need_node = $(call need,npm,Node.js 20 or later and npm: https://nodejs.org)

.PHONY: help
help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

.PHONY: run build install site dist generate clean
run: build ## Build, serve and open the page; ARGS go to `nerprobe serve`
	@$(COMMAND) serve $(ARGS)

build: $(COMMAND) ## Write bin/nerprobe and dist/nerprobe.html

install: build ## Put the command on the path, or in BINDIR or PREFIX/bin
	@sh tools/install.sh $(COMMAND) "$(or $(BINDIR),$(if $(PREFIX),$(PREFIX)/bin))"

site: $(PAGE) ## Write dist/site, for a static host
	go run ./tools/dist site

dist: build site ## Add the archives for Linux, macOS and Windows, with checksums
	go run ./tools/dist archives

generate: ## Turn the .templ files into Go
	go tool templ generate -path ui

clean: ## Remove what was built, but not the tools
	rm -rf bin dist $(EMBEDDED_PAGE)

$(PAGE): $(call sources,core ui wasm public tools/page tools/notices) LICENSE package-lock.json | $(NPM_FOR_PAGE)
	$(need_go)
	@mkdir -p $(@D)
	go run ./tools/page $@
	@test $$(wc -c < $@) -le $(PAGE_LIMIT) || { echo "$@ has $$(wc -c < $@) bytes; the limit is $(PAGE_LIMIT)." >&2; exit 1; }

$(EMBEDDED_PAGE): $(PAGE)
	@cp $< $@

# Go leaves an unchanged binary alone, so it is touched.
$(COMMAND): $(EMBEDDED_PAGE) $(call sources,cmd serve)
	go build -trimpath -ldflags='-s -w' -o $@ ./cmd/nerprobe
	@touch $@

.PHONY: test check check-go check-templ check-js test-go test-wasm test-browser fuzz
test: check test-go test-wasm test-browser test-runner test-interop ## Run every check and test

check: check-templ check-go check-js check-bench ## Formatting, linters and types

check-templ:
	$(need_go)
	@go tool templ generate -check -path ui || { echo "Run: make generate" >&2; exit 1; }

# golangci-lint runs gofmt too.
check-go: $(GOLANGCI)
	go vet ./...
	$(WASM) go vet ./wasm/...
	$(GOLANGCI) run ./...
	$(WASM) $(GOLANGCI) run ./wasm/...

check-js: $(NPM_TOOLS)
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

test-go: build ## The Go tests; those of pack and serve need the page
	go test -timeout 30m ./...

test-wasm: ## The core's tests, as WebAssembly with the page's direct jumps
	$(need_node)
	go build -o bin/wasmtest ./tools/wasmtest
	$(WASM) go test -timeout 30m -exec "'$(CURDIR)/bin/wasmtest' '$$(node -p process.execPath)' \
		'$$(go env GOROOT)/lib/wasm/wasm_exec_node.js'" ./core/...

test-browser: $(NPM_TOOLS) build site ## The page and the site, in Chromium and Firefox
	node --test --test-concurrency=1 --test-timeout=900000 --test-reporter=spec tests/browser/*.test.js

fuzz: ## Run every fuzz target for FUZZTIME
	@targets=$$(go test -list '^Fuzz' ./...) || { echo "$$targets"; exit 1; }; \
	echo "$$targets" | awk '/^Fuzz/ { names[n++] = $$1 } /^ok/ { while (n) print $$2, names[--n] }' | \
	while read package name; do \
		echo "$$package $$name"; \
		go test -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $$package || exit 1; \
	done

$(GOLANGCI):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(NPM_FOR_PAGE): package-lock.json
	$(need_node)
	npm ci --omit=dev --ignore-scripts

$(NPM_TOOLS): package-lock.json
	$(need_node)
	npm ci --include=dev --ignore-scripts

.PHONY: need-python
need-python:
	$(call need,$(PYTHON),Python 3.10 or later: install it or set PYTHON)

include runner/runner.mk tests/torch/torch.mk
include $(filter-out tests/torch/%,$(wildcard tests/*/*.mk python/*.mk)) bench/bench.mk
