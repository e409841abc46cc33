PYTHON ?= python3
PIPELINE := pipelines/ko_korqa
WEIGHTS := $(wildcard $(PIPELINE)/ko_korqa/*/*/manifest.json)

# These reach the demo as they were typed: neither make nor the shell expands them.
unexport FILE QUESTION
MAKEOVERRIDES :=
export DEMO_FILE := $(value FILE)
export DEMO_QUESTION := $(value QUESTION)

.PHONY: demo test lint

demo: .venv-demo/installed
	@.venv-demo/bin/python scripts/demo.py --file="$$DEMO_FILE" --question="$$DEMO_QUESTION"

test: .venv/installed
	OMP_NUM_THREADS=1 .venv/bin/python -m pytest --numprocesses 2 --dist loadfile

lint: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

.venv-demo/installed: setup.cfg $(WEIGHTS)
	@echo "Installing into .venv-demo, once."
	@$(PYTHON) -m venv .venv-demo
	@.venv-demo/bin/python -m pip install --quiet --editable ".[files]"
	@.venv-demo/bin/python -m pip install --quiet ./$(PIPELINE)
	@touch $@

.venv/installed: setup.cfg $(WEIGHTS)
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet torch==2.13.0
	.venv/bin/python -m pip install --quiet --editable ".[train,plot,files,serve,ray,dev]"
	.venv/bin/python -m pip install --quiet ./$(PIPELINE)
	command -v chromium || .venv/bin/python -m playwright install chromium
	touch $@
