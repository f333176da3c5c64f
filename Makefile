PYTHON ?= python3
DEV = $(PYTHON) bootstrap.py --dev

.PHONY: demo test lint bench

# make demo PORT=8080
demo:
	@$(PYTHON) bootstrap.py
	@exec .venv/bin/saldo demo $(if $(PORT),--port $(PORT))

# A worker takes a stretch of neighbouring tests, which share fixtures, and helps another when it runs out.
test:
	$(DEV) pytest -n logical --maxprocesses 4 --dist worksteal

lint:
	$(DEV) ruff check
	$(DEV) ruff format --check
	$(DEV) mypy
	$(DEV) lint-imports

# make bench ARGS="100k 1m 10m --keep ../books"; ARGS=--help lists the options
bench:
	$(DEV) python -m tests.bench $(ARGS)
