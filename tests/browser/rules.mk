# The pages' JavaScript: its checks, and tests in a real browser. Building the program needs none of this.
.PHONY: lint-js test-browser bench-preview
NODE_MODULES := tests/browser/node_modules
BROWSERS ?= chromium firefox
BROWSER_TESTS ?= tests/browser/*.test.js
BROWSER_RUN = TOUCHSTONE=$(abspath $(BUILD)/touchstone) node

$(NODE_MODULES)/.package-lock.json: tests/browser/package-lock.json
	cd tests/browser && npm ci --ignore-scripts

lint-js: $(NODE_MODULES)/.package-lock.json
	$(NODE_MODULES)/.bin/eslint --config tests/browser/eslint.config.js --max-warnings 0 src tests
	$(NODE_MODULES)/.bin/tsc --project tests/browser

test-browser: $(BUILD)/touchstone $(NODE_MODULES)/.package-lock.json
	set -e; for browser in $(BROWSERS); do echo "In $$browser:"; \
		BROWSER=$$browser $(BROWSER_RUN) --test --test-concurrency=2 --test-reporter=spec $(BROWSER_TESTS); done

bench-preview: $(BUILD)/touchstone $(NODE_MODULES)/.package-lock.json
	$(BROWSER_RUN) tests/browser/latency.js
	$(BROWSER_RUN) tests/browser/report_latency.js
