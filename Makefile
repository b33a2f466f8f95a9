# Needs Python 3.15+ and Node 26+. Each target first installs what it needs, into $(VENV).
PYTHON ?= python3
VENV ?= .venv

BIN := $(VENV)/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python \
	--constraints constraints.txt --build-constraints constraints.txt
HOOK_INPUTS := package-lock.json $(wildcard build_hook/*.*) $(shell find rules_core -name '*.py')

.PHONY: site serve test lint format reference bench lock chromium

site: $(VENV)/.project
	$(BIN)/python site_build.py
	@echo "To view the site and its PDFs, run 'make serve', or serve site/ from any web server."

serve: $(VENV)/.project
	$(BIN)/rulewright serve

test: chromium
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npm run --silent format

# Run after changing the format, a macro or a phrase.
reference: $(VENV)/.project
	$(BIN)/python -m scripts.reference

bench: $(VENV)/.bench chromium
	$(BIN)/python -m benchmarks $(CORPUS)

# Run after editing pyproject.toml or package.json. `make lock UPGRADE=1` also moves the Python pins on.
lock: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --group bench $(if $(UPGRADE),--upgrade) \
		--universal --python-version 3.15 --no-annotate \
		--custom-compile-command "make lock" --output-file constraints.txt
	npm install --package-lock-only

chromium: $(VENV)/.dev
	$(BIN)/python -m tests.chromium

$(BIN)/uv:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv

$(VENV)/.project: pyproject.toml constraints.txt $(HOOK_INPUTS) | $(BIN)/uv
	$(INSTALL) --reinstall-package rulewright --editable .
	$(BIN)/python -m compileall -q rules_core macros rulewright
	touch $@

$(VENV)/.dev: $(VENV)/.project node_modules/.bin/tsc
	$(INSTALL) --group dev
	touch $@

$(VENV)/.bench: $(VENV)/.dev
	$(INSTALL) --group bench
	touch $@

node_modules/.bin/tsc: package-lock.json
	npm ci
	touch $@
