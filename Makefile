PYTHON ?= python3
BIN = .venv/bin

run: .venv/.run  ## Set up if need be, and serve. Pass options with ARGS="--port 8001".
	$(BIN)/yahtzee serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n 2 $(ARGS)

test-postgresql: .venv/.dev  ## The same on PostgreSQL, less the tests that choose their own database.
	$(BIN)/python -m tests.support.services $(BIN)/pytest -n 2 --ignore tests/operations $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

messages: .venv/.dev  ## Bring the .po files up to date with the code.
	$(BIN)/python -m tools.messages

screenshots: .venv/.dev  ## Retake the pictures in docs/images/.
	$(BIN)/python -m tests.browser.screenshots

pins: .venv/.dev  ## Pin what pyproject.toml asks for. ARGS=--upgrade takes newer versions.
	$(PIN) pyproject.toml -o requirements.txt $(ARGS)
	$(PIN) pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt $(ARGS)

PIN = $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.venv/.run: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

.venv/.dev: .venv/.run requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

.PHONY: run test test-postgresql lint messages screenshots pins
