PYTHON ?= python3
BIN = .venv/bin
# Twice two cores, since many tests wait for a server or a browser. By file and in order, so that
# the short ones come last.
SHARED = -n 4 --dist loadfile --no-loadscope-reorder
# Or every test run, and every server that it starts, would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

run: .venv/.run  ## Set up if need be, and serve. Pass options with ARGS="--port 8001".
	$(BIN)/yahtzee serve $(ARGS)

test: .venv/.dev  ## ARGS=--cov adds the share of lines and branches that run in the tests' own process.
	$(BIN)/pytest $(SHARED) -m "not long" $(ARGS)

test-long: .venv/.dev  ## Whole evenings, several workers, a proxy, and the audit of every screen.
	$(BIN)/pytest -n 3 --dist worksteal -m long $(ARGS)

quick: .venv/.dev  ## For everyday work: rules and rooms, with no server or browser.
	$(BIN)/pytest -n 2 --dist worksteal -m "not slow" games \
		$(addprefix tests/,engine common state screens live rooms) $(ARGS)

test-postgresql: .venv/.dev  ## Those that touch the database, on PostgreSQL.
	$(BIN)/python -m tests.support.services $(BIN)/pytest $(SHARED) -m "database and not long" $(ARGS)

test-browsers: .venv/.dev  ## In WebKit and Firefox. PICTURES=folder keeps screenshots.
	$(BIN)/pytest -n 2 --dist loadgroup tests/other_browsers $(ARGS)

soak: .venv/.dev  ## Games through a thousand faults. Run it alone: it also times how pages catch up.
	$(BIN)/python -m tools.soak $(ARGS)

windows: .venv/.dev  ## Build dist/Yahtzee-windows.zip.
	$(BIN)/python -m tools.windows

test-windows: windows  ## Try the zip under Wine.
	$(BIN)/pytest tests/windows $(ARGS)

lowest: .venv/.dev  ## Play on the oldest libraries, databases and Redis that are allowed.
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile --quiet --resolution lowest-direct --extra postgresql pyproject.toml \
		-o $(LOWEST)/pins.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST) -r $(LOWEST)/pins.txt -e ".[dev]"
	$(BIN)/python -m tools.oldest $(LOWEST)/bin/pytest -n 3 tests/club/roster \
		$(addprefix tests/operations/test_,private_parts.py rude_clients.py workers.py) \
		$(addprefix tests/operations/test_,outages.py stopping.py)

LOWEST = .venv/lowest

newest: .venv/.dev  ## Set up the newest Python, for `make test BIN=.venv/newest/bin`.
	$(BIN)/python -m tools.newest $(NEWEST)
	$(BIN)/uv pip install --quiet --python $(NEWEST)/bin/python -r requirements-dev.txt -e .

NEWEST = $(CURDIR)/.venv/newest

wheels: .venv/.dev  ## Check that Windows and Macs can install it with no compiler.
	$(BIN)/python -m tools.wheels

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	! git grep -nE '^.{201}' -- templates | grep -vE '_\(.[^"]{130}'  # only a sentence may be longer
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

lint-static: tools/lint/node_modules  ## Hold scripts and styles to the oldest browsers. Needs npm.
	npm --prefix tools/lint run --silent lint

messages: .venv/.dev  ## Bring the .po files up to date with the code.
	$(BIN)/python -m tools.messages

screenshots: .venv/.dev  ## Retake the pictures in docs/images/.
	$(BIN)/python -m tests.browser.screenshots
	$(BIN)/python -m tests.launcher.screenshots

pins: .venv/.dev  ## Pin what pyproject.toml asks for. ARGS=--upgrade takes newer versions.
	$(PIN) pyproject.toml --extra postgresql -o requirements.txt $(ARGS)
	$(PIN) pyproject.toml --all-extras -c requirements.txt -o requirements-dev.txt $(ARGS)

PIN = $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.venv/.run: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

.venv/.dev: .venv/.run requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

tools/lint/node_modules: tools/lint/package-lock.json
	npm --prefix tools/lint ci --ignore-scripts --no-audit --no-fund
	touch $@

.PHONY: run test test-long quick test-postgresql test-browsers windows test-windows lowest wheels
.PHONY: newest soak lint lint-static messages screenshots pins
