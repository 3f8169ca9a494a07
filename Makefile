PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test install test-tools

demo: install
	$(BIN)/uavwatch demo

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

install: .venv/installed

test-tools:
	bash .ci/install-test-tools

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python test-tools
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
