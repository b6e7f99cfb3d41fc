# Every target does its own set-up, in .venv, from Python 3.11+ and make.
#   make run ARGS="my-profile.json --seed 7"      make test ARGS="-k allergen"
#   make deploy STAGE=prod ARGS="-c snapStart=true"

BIN := .venv/bin
UV := .tools/uv/bin/uv
# Stamps: a set is installed again only when the dependencies change.
RUNTIME := .venv/.installed-runtime
CLOUD := .venv/.installed-cloud
DEV := .venv/.installed-dev
WEB := node_modules/.installed

# Programs that tests take from the system, each as NAME=the tests that need it.
TEST_TOOLS := node=tests/infra/cloud npm=tests/web chromium=tests/web
LEFT_OUT := .venv/.tests-left-out
CDK := npx --yes aws-cdk@2.1149.0 $(if $(STAGE),--context stage=$(STAGE))

export CDK_DISABLE_CLI_TELEMETRY := true
# CDK prints a banner about Node.js 20, on which it works.
export JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION := 20

.PHONY: run serve test lint test-setup lint-web web test-model eval-model train encoder bench stack lock bundles deploy cdk node

run: encoder
	@$(BIN)/platewise plan $(ARGS)

serve: encoder
	@$(BIN)/platewise serve $(ARGS)

test: $(DEV)
	@$(MAKE) --no-print-directory -j2 lint test-setup
	$(BIN)/pytest -n 2 --dist loadgroup $$(cat $(LEFT_OUT)) $(ARGS)
	@[ ! -s $(LEFT_OUT) ] || echo "Some tests did not run, for want of a tool:" $$(cat $(LEFT_OUT))

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# CI may not pass without the encoder; a laptop leaves out the tests that need it.
test-setup: $(DEV)
	@$(BIN)/python -m platewise_infra.encoder_setup $(if $(filter true,$(CI)),--required)
	@$(BIN)/python -m platewise_infra.cloud.bundles --this-machine
	@sh scripts/tools.sh $(TEST_TOOLS) > $(LEFT_OUT)
	@! command -v npm >/dev/null || $(MAKE) --no-print-directory lint-web

# FIX=1 also formats the files.
lint-web: $(WEB) $(DEV)
	node_modules/.bin/biome check --error-on-warnings $(if $(FIX),--write)
	@sh scripts/bundle-web.sh $(if $(FIX),,--check)
	node_modules/.bin/tsc

# The bundle is committed, so that running Platewise needs no Node.js.
web: $(WEB) $(DEV)
	@sh scripts/bundle-web.sh

# A real model, through Ollama. It downloads both, so CI does not run it.
test-model: $(DEV) encoder
	@sh scripts/test-model.sh $(ARGS)

# The conversation benchmark, on the provider that the environment or .env names. It costs a little.
eval-model: $(DEV) encoder
	@$(BIN)/python -m tests.benchmarks.bench_model --configured $(ARGS)

# Rebuilds the text reader's weights from its examples.
train: $(DEV)
	@$(BIN)/python -m platewise_infra.encoder_setup --required
	$(BIN)/python -m platewise_infra.reader_training $(ARGS)

# No stamp: the files are kept outside the checkout, and checking them takes a moment.
encoder: $(RUNTIME)
	@$(BIN)/python -m platewise_infra.encoder_setup

# A benchmark that misses its aim fails the target, but does not stop the others.
bench: $(DEV) encoder
	@status=0; for file in tests/benchmarks/bench_*.py; do \
		name=$$(basename "$$file" .py); echo "== $$name"; \
		$(BIN)/python -m "tests.benchmarks.$$name" || status=1; \
	done; exit $$status

stack: $(CLOUD) node
	@$(BIN)/python -m platewise_infra.cloud.describe

# Keeps the versions already locked; ARGS=--upgrade moves them on.
lock:
	@sh scripts/setup.sh installer
	$(UV) pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock $(ARGS)

bundles: $(CLOUD)
	@$(BIN)/python -m platewise_infra.cloud.bundles

deploy: $(CLOUD) node
	$(CDK) deploy $(ARGS)

# Any other CDK command: make cdk ARGS=bootstrap
cdk: $(CLOUD) node
	$(CDK) $(ARGS)

node:
	@sh scripts/tools.sh node

$(WEB): package.json package-lock.json
	@npm ci --loglevel=error
	@touch $@

$(RUNTIME): pyproject.toml requirements.lock
	@sh scripts/setup.sh runtime
	@touch $@

$(CLOUD) $(DEV): .venv/.installed-%: $(RUNTIME)
	@sh scripts/setup.sh $*
	@touch $@
