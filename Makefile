PYTHON ?= python3
BIN := .venv/bin

# Without a conda client to install PostgreSQL, a wheel brings it.
CONDA := $(shell command -v micromamba || command -v mamba || command -v conda)
POSTGRES := $(if $(CONDA),,[postgres])

.PHONY: demo test lint install browser

demo: install
	@$(BIN)/litsieve demo
	@printf "\nFor these, first put litsieve on your PATH: . $(BIN)/activate\n"

test: lint browser
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("litsieve needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@echo "Installing litsieve and its libraries. The first time, this takes a few minutes."
	$(BIN)/pip install --quiet --editable '.$(POSTGRES)'
	$(BIN)/python -m compileall -q src/litsieve
	@touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@

# The tests drive the chromium on the PATH, or else Playwright's own.
browser: .venv/dev-installed
	@command -v chromium >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && [ -f /etc/debian_version ] && ! grep -qi ubuntu /etc/os-release \
			&& apt-get update -qq && apt-get install -qq -y chromium; } \
		|| $(BIN)/playwright install chromium
