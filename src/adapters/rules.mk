# The adapters of real engines. Only the web engines need anything fetched.
.PHONY: engines
ENGINE_MODULES := src/adapters/node_modules/.package-lock.json

$(ENGINE_MODULES): src/adapters/package-lock.json
	cd src/adapters && npm ci --ignore-scripts --no-audit --no-fund

engines: $(ENGINE_MODULES)
