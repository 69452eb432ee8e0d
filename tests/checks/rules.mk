# Checks of the code as a whole, and of other builds of it.
.PHONY: lint lint-format lint-layers lint-circles lint-links lint-checks lint-tidy lint-deep format test-exact
C_FILES := $(sort $(shell find src tests -name node_modules -prune -o -name '*.[ch]' -print))
LINUX_FILES := $(foreach file,$(C_FILES),$(if $(findstring /windows/,$(file)),,$(file)))

lint: lint-format lint-layers lint-circles lint-links lint-checks lint-tidy

format:
	clang-format -i $(C_FILES)

lint-format:
	clang-format --dry-run --Werror $(C_FILES)

lint-layers:
	sh tests/checks/layers.sh

lint-circles: $(call objects,plain,$(CORE_SOURCES) $(CLI_SOURCES)) $(call objects,baseline,$(KERNEL_SOURCES))
	sh tests/checks/circles.sh $^

lint-links:
	sh tests/checks/links.sh

lint-checks:
	CC='$(CC)' sh tests/checks/planted.sh

lint-tidy: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(LINUX_FILES)))

# How many steps the analyser takes along a function's paths. lint-deep takes its default, and several times as long.
TIDY_STEPS ?= 10000
lint-deep:
	$(MAKE) lint-tidy BUILD=$(BUILD)/deep TIDY_STEPS=225000

$(BUILD)/tidy/%.ok: %.c .clang-tidy $(filter %.h,$(C_FILES))
	$(call begin,check)
	clang-tidy --quiet $< -- $(LANGUAGE) -Isrc/api $(if $(filter %.simd.c,$<),$(ISA_FLAGS_$(lastword $(ISAS)))) \
		-Xclang -analyzer-config -Xclang max-nodes=$(TIDY_STEPS) > $@.log 2>&1 || { cat $@.log; exit 1; }
	touch $@

test-exact: $(BUILD)/touchstone
	sh tests/checks/exact.sh $< $(CROSS)

.PHONY: test-sanitizers test-clang test-arm test-install test-slurm test-debian12 test-debian13 test-conda

test-sanitizers:
	ASAN_OPTIONS=allocator_may_return_null=1:abort_on_error=1 UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1 \
		$(MAKE) test BUILD=$(BUILD)/sanitizers \
		CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'

test-clang: $(BUILD)/touchstone
	$(MAKE) test-exact BUILD=$(BUILD)/clang CC=clang
	sh tests/checks/same_bits.sh $< $(BUILD)/clang/touchstone

ARM_ROOT := $(BUILD)/arm-libraries
ARM_PROGRAM := qemu-aarch64 -L $(ARM_ROOT) $(BUILD)/arm/touchstone

$(ARM_ROOT)/unpacked: tests/checks/arm_libraries.sh
	sh $< $(@D) && touch $@

# Emulated floating point is a hundred times slower, so ARM_GOLDENS may hold a --filter.
test-arm: $(BUILD)/touchstone $(ARM_ROOT)/unpacked
	sh src/install/apt.sh gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
	$(MAKE) test-exact BUILD=$(BUILD)/arm CROSS=aarch64-linux-gnu- LDFLAGS='-L$(ARM_ROOT)/usr/lib/aarch64-linux-gnu' \
		CFLAGS='$(CFLAGS) -idirafter $(ARM_ROOT)/usr/include/aarch64-linux-gnu'
	sh tests/checks/same_bits.sh $< $(ARM_PROGRAM)
	$(ARM_PROGRAM) test $(ARM_GOLDENS)

test-install: all
	MAKE='$(MAKE)' CC='$(CC)' PACKAGE=$(BUILD)/touchstone_$(VERSION)_$$(dpkg --print-architecture).deb sh tests/checks/install.sh

test-slurm: $(BUILD)/touchstone
	bash tests/checks/slurm.sh $<

DEBIAN_12 := bookworm
DEBIAN_13 := trixie
test-debian12 test-debian13: test-debian%: $(BUILD)/touchstone
	sh src/install/apt.sh debootstrap
	JOBS=$(JOBS) sh tests/checks/fresh.sh $(BUILD)/debian$* $(DEBIAN_$*) $< $(wildcard ../shared/faults/systems/*/scene.json)

# The tests with gcc, and then the same floats from that build and from clang's as from this system's.
CONDA := $(BUILD)/conda
IN_CONDA := sh tests/checks/conda.sh $(CONDA)
test-conda: $(BUILD)/touchstone
	$(IN_CONDA) $(MAKE) test test-exact BUILD=$(CONDA)/gcc CC=gcc
	$(IN_CONDA) sh tests/checks/same_bits.sh $< $(CONDA)/gcc/touchstone
	$(IN_CONDA) $(MAKE) test-exact BUILD=$(CONDA)/clang CC=clang
	$(IN_CONDA) sh tests/checks/same_bits.sh $< $(CONDA)/clang/touchstone
