# make bench [SEED=N] [ROUNDS=N] [ONLY='frames town'] [BEFORE=PROGRAM] [PEER=PROGRAM] [MODELS=FOLDER]; see docs/speed.md.
SEED ?= 1
ROUNDS ?= 3
BENCH_FOLDER = $(BUILD)/bench/seed-$(SEED)

$(BUILD)/bench/workloads: $(call objects,plain,$(wildcard tests/bench/workloads/*.c)) $(BUILD)/core.a
	$(call begin,link)
	$(LINK) $^ $(LDLIBS) -o $@

$(BUILD)/bench/run: $(call objects,plain,$(wildcard tests/bench/*.c)) $(BUILD)/core.a
	$(call begin,link)
	$(LINK) $^ $(LDLIBS) -o $@

$(BUILD)/bench/wall: tests/bench/wall/main.c $(BUILD)/backend.a
	$(call begin,link)
	$(BACKEND_CC) -Itests $^ $(BACKEND_LIBRARIES) -o $@

.PHONY: bench bench-scenes
bench-scenes: $(BUILD)/bench/workloads
	$< $(SEED) $(BENCH_FOLDER)
	for scene in tests/bench/scenes/*.json; do \
		sed -E 's/"seed": [0-9]+/&$(SEED)/g' $$scene > $(BENCH_FOLDER)/$${scene##*/}; \
	done
	sed -E 's/"image": .*/"image": {"width": 1920, "height": 1080},/' scenes/showpiece.json > $(BENCH_FOLDER)/showpiece.json
	cp tests/bench/scenes/*.glsl src/starter/files/pbr.glsl $(BENCH_FOLDER)

bench: bench-scenes $(BUILD)/bench/run $(BUILD)/bench/wall $(BUILD)/touchstone $(BUILD)/gl-backend
	MODELS='$(MODELS)' $(BUILD)/bench/run $(BUILD) $(BENCH_FOLDER) $(ROUNDS) $(ONLY)
