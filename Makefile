# Each target makes its own environment in .venv. Set PYTHON to choose the interpreter.
PYTHON ?= python3
RULESET ?= rulesets/cash.yaml
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run web test lint bench bench-quick

run: $(VENV)/installed
	$(BIN)/lrc run $(RULESET)

web: $(VENV)/installed-web
	$(BIN)/lrc web

test: $(VENV)/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(TESTS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/installed-dev
	$(BIN)/python tests/benchmarks/bench.py $(PARTS)

bench-quick: $(VENV)/installed
	$(BIN)/python tests/benchmarks/bench.py --quick $(PARTS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/installed-web: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[web]'
	touch $@ $(VENV)/installed

$(VENV)/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/installed
