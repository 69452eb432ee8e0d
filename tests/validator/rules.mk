# Exports of every shipped scene and sample model, through Khronos's glTF validator.
.PHONY: test-validator
MODELS ?= ../shared/data

tests/validator/node_modules/.package-lock.json: tests/validator/package-lock.json
	cd tests/validator && npm ci --ignore-scripts

test-validator: $(BUILD)/touchstone tests/validator/node_modules/.package-lock.json
	node tests/validator/validate.js $< $(BUILD)/validator '$(MODELS)'
