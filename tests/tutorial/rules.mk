.PHONY: test-tutorial docs-images-judging
test-engines: test-tutorial
test-tutorial: $(BUILD)/touchstone $(BUILD)/gl-backend $(ENGINE_MODULES)
	sh tests/tutorial/follow.sh $(BUILD)

docs-images:: docs-images-judging
docs-images-judging: test-tutorial
	chromium 2>/dev/null --headless --no-sandbox --hide-scrollbars --timeout=2000 --window-size=1120,860 \
		--screenshot=docs/images/report.png file://$(abspath $(BUILD))/tutorial/report/index.html
	cp $(BUILD)/tutorial/marks.png docs/images/lint.png
	cd $(BUILD)/tutorial && ../touchstone render scenes/yard.json --pass tolerance -o tolerance.png
	convert -strip $(BUILD)/tutorial/reference.png $(BUILD)/tutorial/tolerance.png +append docs/images/tolerance.png
