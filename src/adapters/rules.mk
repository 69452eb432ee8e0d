# The adapters of real engines. Only the web engines need anything fetched.
# playwright-core is held at the last release that runs on Debian 12's Node 18.
.PHONY: engines
ENGINE_MODULES := src/adapters/node_modules/.package-lock.json

$(ENGINE_MODULES): src/adapters/package-lock.json
	cd src/adapters && npm ci --ignore-scripts --no-audit --no-fund

engines:
	command -v npm > /dev/null || sh src/install/apt.sh nodejs npm
	command -v "$${CHROMIUM:-chromium}" > /dev/null || sh src/install/apt.sh chromium
	$(MAKE) $(ENGINE_MODULES)
