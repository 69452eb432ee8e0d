# Each fuzz_NAME.c is a libFuzzer target. `make fuzz-NAME` runs it under the sanitizers, starting from corpus/NAME and
# NAME.dict. A finding lands in corpus/NAME, and `make test` replays that folder.
FUZZ_SECONDS ?= 600
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_REPLAYS := $(patsubst tests/fuzz/corpus/%,$(BUILD)/tests/fuzz/replay_%$(EXE),$(wildcard $(FUZZ_NAMES:%=tests/fuzz/corpus/%)))

.PHONY: fuzz
fuzz: $(FUZZ_NAMES:%=fuzz-%)

fuzz-%: FORCE
	$(MAKE) $(FUZZ_BUILD)/fuzzer_$* BUILD=$(FUZZ_BUILD) CC=clang \
		CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	mkdir -p $(FUZZ_BUILD)/corpus/$* tests/fuzz/corpus/$*
	OMP_NUM_THREADS=1 ASAN_OPTIONS=allocator_may_return_null=1 $(FUZZ_BUILD)/fuzzer_$* -max_total_time=$(FUZZ_SECONDS) \
		-timeout=60 -rss_limit_mb=4096 -artifact_prefix=tests/fuzz/corpus/$*/ -report_slow_units=60 \
		$(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) $(FUZZ_FLAGS) $(FUZZ_BUILD)/corpus/$* tests/fuzz/corpus/$*

$(BUILD)/fuzzer_%: $(BUILD)/plain/tests/fuzz/fuzz_%.o $(BUILD)/core.a
	$(call begin,link)
	$(LINK) -fsanitize=fuzzer $^ $(LDLIBS) -o $@

$(BUILD)/tests/fuzz/replay_%$(EXE): $(BUILD)/plain/tests/fuzz/replay.o $(BUILD)/plain/tests/fuzz/fuzz_%.o $(TEST_LIBRARIES)
	$(link_test)

TESTS += $(FUZZ_REPLAYS)
test: $(FUZZ_REPLAYS)

# The words of the scene format come from its schema.
$(BUILD)/scene.dict: $(BUILD)/touchstone
	$< schema | grep -o '"[-a-z_0-9]\+"' | sort -u > $@

fuzz-scene fuzz-set: $(BUILD)/scene.dict
fuzz-scene fuzz-set: FUZZ_FLAGS += -dict=$(BUILD)/scene.dict
