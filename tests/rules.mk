# Each tests/*/test_*.c is a cmocka program; a test_*.simd.c is built for every instruction set.
# tests/linux and tests/windows hold what only one system can show.
TEST_SOURCES := $(filter-out tests/$(OTHER_SYSTEM)/%,$(sort $(wildcard tests/*/test_*.c)))
KERNEL_TESTS := $(patsubst %.simd.c,$(BUILD)/%,$(filter %.simd.c,$(TEST_SOURCES)))
TESTS := $(patsubst %.c,$(BUILD)/%,$(filter-out %.simd.c,$(TEST_SOURCES))) $(foreach isa,$(ISAS),$(KERNEL_TESTS:=.$(isa)))
TESTS := $(TESTS:=$(EXE))
TEST_LIBRARIES := $(BUILD)/support.a $(BUILD)/core.a
MODULES += cmocka
CMOCKA := $(call link_flags,cmocka)

$(BUILD)/support.a: $(call objects,plain,$(wildcard tests/support/*.c tests/support/$(SYSTEM)/*.c))
	rm -f $@ && $(AR) rcs $@ $^

define link_test
$(call begin,link)
$(LINK) $^ $(LDLIBS) $(CMOCKA) -o $@
endef

define kernel_test_rule
$(BUILD)/tests/%.$(1)$(EXE): $(BUILD)/$(1)/tests/%.simd.o $(call objects,$(1),$(KERNEL_SOURCES)) $(TEST_LIBRARIES)
	$$(link_test)
endef
$(foreach isa,$(ISAS),$(eval $(call kernel_test_rule,$(isa))))

$(BUILD)/tests/%$(EXE): $(BUILD)/plain/tests/%.o $(TEST_LIBRARIES)
	$(link_test)

$(filter $(BUILD)/tests/cli/% $(BUILD)/tests/$(SYSTEM)/%,$(TESTS)): | $(BUILD)/touchstone$(EXE)

# No check fills the user's own cache.
test-%: export XDG_CACHE_HOME = $(abspath $(BUILD))/cache

.PHONY: test
test: $(TESTS) $(BUILD)/touchstone$(EXE)
	sh tests/support/run_all.sh $(JOBS) $(TESTS)
