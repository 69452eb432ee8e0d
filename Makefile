# `make help` lists the targets. A folder adds its own libraries, packages and rules in a rules.mk.
BUILD ?= build
JOBS ?= $(shell nproc)
CFLAGS ?= -O2
OBJCOPY ?= $(CROSS)objcopy
PKG_CONFIG ?= $(CROSS)pkg-config
ifdef CROSS
CC := $(CROSS)gcc
AR := $(CROSS)ar
endif

# What `deps` installs and `clean` removes changes how the rest is built, so such a command takes its goals in turn.
ifneq ($(and $(filter deps clean,$(MAKECMDGOALS)),$(word 2,$(MAKECMDGOALS))),)
.PHONY: $(MAKECMDGOALS) in-turn
$(MAKECMDGOALS): in-turn
	@:
in-turn:
	@set -e; for goal in $(MAKECMDGOALS); do MAKELEVEL=0 $(MAKE) $$goal; done
else

MAKEFLAGS += --no-builtin-rules --no-print-directory $(if $(filter 0,$(MAKELEVEL)),--jobs=$(JOBS))
.PHONY: all demo deps clean help docs docs-images FORCE
.SECONDARY:
.DELETE_ON_ERROR:
ifndef VERBOSE
.SILENT:
endif

all: $(BUILD)/touchstone

# Every machine must give the same bits: no fused multiply-add, which gcc's vectoriser forms whatever the first flag says.
EXACT := -ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize -fno-math-errno
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wno-psabi -Wno-missing-field-initializers
LANGUAGE = -std=c11 -D_GNU_SOURCE -Isrc -Itests -I$(BUILD)/generated -fopenmp $(MODULE_FLAGS) $(CPPFLAGS)
COMPILE = $(CC) $(LANGUAGE) -fPIC -fvisibility=hidden $(WARNINGS) $(CFLAGS) $(EXACT) -MMD -MP

# $(call pkg_config,OPTION,MODULES). A library that pkg-config does not know is sought where the compiler looks by itself.
pkg_config = $(shell for module in $(2); do $(PKG_CONFIG) $(1) $$module 2>/dev/null; done)
link_flags = $(or $(call pkg_config,--libs,$(1)),-l$(1:lib%=%))
MODULES := libcjson libdeflate
LDLIBS := $(foreach module,$(MODULES),$(call link_flags,$(module))) -lm
LINK = $(CC) -fopenmp -Wl,--as-needed $(CFLAGS) $(LDFLAGS)
PACKAGES := gcc libc6-dev binutils pkg-config libcjson-dev libstb-dev libdeflate-dev libopenexr-dev \
	libmeshoptimizer-dev libcivetweb-dev libcmocka-dev

MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
SYSTEM := $(if $(findstring mingw,$(MACHINE)),windows,linux)
OTHER_SYSTEM := $(filter-out $(SYSTEM),linux windows)
EXE := $(if $(filter windows,$(SYSTEM)),.exe)
ISAS := baseline $(if $(findstring x86_64,$(MACHINE)),avx2 avx512)
# Tuned for no processor, gcc clears and copies structs of vectors with slow string instructions.
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt -mtune=skylake-avx512
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512vl -mavx512dq -mavx512bw

# A quicker build, for checks: the one instruction set that ONLY_ISA names takes the baseline's place.
ifneq ($(filter $(ONLY_ISA),$(ISAS)),)
ISAS := baseline
ISA_FLAGS_baseline := $(ISA_FLAGS_$(ONLY_ISA))
LANGUAGE += -DONLY_ISA
endif

SOURCES := $(sort $(shell find src -name node_modules -prune -o -name '*.c' -print))
SOURCES := $(filter-out src/base/$(OTHER_SYSTEM)/%,$(SOURCES))
KERNEL_SOURCES := $(filter %.simd.c,$(SOURCES))
CLI_SOURCES := $(filter src/cli/%,$(SOURCES))
CORE_SOURCES := $(filter-out $(KERNEL_SOURCES) $(CLI_SOURCES),$(SOURCES)) $(BUILD)/generated/embedded.c
objects = $(patsubst %.c,$(BUILD)/$(1)/%.o,$(2))
begin = mkdir -p $(@D); echo '  $(1) $(patsubst $(BUILD)/%,%,$@)'

# Keeps a text in a file that changes only when the text does, so that what depends on the file follows the text.
remember = mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@

$(BUILD)/compiler: FORCE
	$(call remember,$(strip $(CC) $(CFLAGS) $(LDFLAGS) $(EXACT) $(ONLY_ISA)))

$(BUILD)/plain/%.o: %.c $(BUILD)/compiler
	$(call begin,compile)
	$(COMPILE) -c $< -o $@

# A *.simd.c file is compiled once per instruction set. Each set's objects are joined and all their names made local,
# except the entry points named with ISA_NAME (lanes/isa.h), so the copies do not collide.
define isa_rules
$(BUILD)/$(1)/%.o: %.c $(BUILD)/compiler
	$$(call begin,compile)
	$$(COMPILE) $(ISA_FLAGS_$(1)) -c $$< -o $$@

$(BUILD)/kernels_$(1).o: $(call objects,$(1),$(KERNEL_SOURCES))
	$$(CC) -r -nostdlib $$^ -o $$@
	$$(OBJCOPY) --wildcard --keep-global-symbol='*_$(1)' $$@
endef
$(foreach isa,$(ISAS),$(eval $(call isa_rules,$(isa))))

$(BUILD)/core.a: $(if $(KERNEL_SOURCES),$(ISAS:%=$(BUILD)/kernels_%.o)) $(call objects,plain,$(CORE_SOURCES))
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/touchstone$(EXE): $(call objects,plain,$(CLI_SOURCES)) $(BUILD)/core.a
	$(call begin,link)
	$(LINK) $^ $(LDLIBS) -o $@

include tests/rules.mk
-include $(wildcard src/*/rules.mk tests/*/rules.mk docs/images/*.mk)
MODULE_FLAGS := $(patsubst -I%,-isystem %,$(filter-out -pthread,$(call pkg_config,--cflags,$(MODULES))))
-include $(shell find $(addprefix $(BUILD)/,plain $(ISAS)) -name '*.d' 2>/dev/null)

$(BUILD)/generated/embedded.list: FORCE
	$(call remember,$(sort $(EMBEDDED)))

$(BUILD)/generated/embedded.c: src/base/embed.sh $(BUILD)/generated/embedded.list $(EMBEDDED)
	sh $< $(sort $(EMBEDDED)) > $@

deps:
	sh src/install/apt.sh $(sort $(PACKAGES))

demo: $(BUILD)/touchstone
	$< render scenes/showpiece.json -o $(BUILD)/showpiece.png
	echo 'Open $(BUILD)/showpiece.png, or turn it about with: $< preview scenes/showpiece.json'

docs:: $(BUILD)/touchstone
	$< help --format markdown > docs/commands.md

docs-images::

clean:
	rm -rf $(BUILD)

help:
	echo 'make              build $(BUILD)/touchstone; VERBOSE=1 shows the commands'
	echo 'make deps         install the Debian packages that building and testing need'
	echo 'make demo         render the showpiece'
	echo 'make test         run the tests'
	echo 'make bench        time touchstone beside llvmpipe'
	echo 'make install      install below PREFIX (/usr/local), inside DESTDIR if given; also uninstall'
	echo 'make deb          build a Debian package'
	echo 'make windows      cross-build the program, the DLL and their zip for Windows'
	echo 'make docs         write the generated pages of the manual; docs-images draws its pictures'
	echo 'make lint         check layout, static analysis and the order of folders; format mends the layout'
	echo 'docs/install.md lists the further checks that CI runs.'

endif
