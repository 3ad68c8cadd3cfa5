# `make run ARGS="--port 9000"` and `make test ARGS="-k feed"` pass options on.
PYTHON ?= python3
BIN := .venv/bin
# More than two cores' worth, since a test often waits for a server or a deadline.
WORKERS ?= 3

.PHONY: help run test test-fast test-upgrade release-fixture lint format dev chromium node-packages

help:
	@echo "make run              set up, then serve on port 8080"
	@echo "make test             set up, then run the unit, integration and end-to-end tests"
	@echo "make test-fast        run the unit tests alone, which need no server"
	@echo "make test-upgrade     run this code beside the last release, and on its oldest dependencies"
	@echo "make release-fixture  record what a release stores and offers: FORMAT=2 COMMIT=HEAD"
	@echo "make lint             check the Python's style, types and import rules"
	@echo "make format           format the Python"

run: .venv/.installed
	@exec $(BIN)/parlour up $(ARGS)

test: dev chromium node-packages
	$(BIN)/pytest --numprocesses=$(WORKERS) --dist=loadfile --no-loadscope-reorder $(ARGS)

test-fast: dev
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal tests/unit $(ARGS)

test-upgrade: dev
	$(BIN)/pytest -m installs tests/e2e/releases $(ARGS)

release-fixture: dev
	$(BIN)/python -m tests.releases.record $(FORMAT) $(COMMIT)

lint: dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: dev
	$(BIN)/ruff format

dev: .venv/.installed-dev

chromium:
	@deploy/get-chromium || true

node-packages:
	@npm ls >/dev/null 2>&1 || npm install --silent --no-package-lock --no-audit --no-fund || \
		echo "npm is missing or failed: THE ACCESSIBILITY AUDITS AND THE JAVASCRIPT CLIENT'S TESTS WILL NOT RUN." >&2

# The target is pip, not python: a `venv` that fails for want of ensurepip leaves a python behind.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Parlour needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) -V 2>/dev/null || echo missing)."; \
		echo "Install one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; } >&2
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
		echo "$(PYTHON) cannot make virtual environments. On Debian or Ubuntu, run:"; \
		$(PYTHON) -c 'import sys; print("  sudo apt-get install python%d.%d-venv" % sys.version_info[:2])'; \
		exit 1; } >&2
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.installed
