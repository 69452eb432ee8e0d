# A folder names the libraries that it opens when needed (os.h) in OPENED, as it would after -l.
OPENED += civetweb meshoptimizer
MODULES += civetweb meshoptimizer
LIBRARIES_HEADER := $(BUILD)/generated/libraries.h
LIBRARY_FINDER = $(CC) $(patsubst -L%,-B%,$(filter -L%,$(LDFLAGS)) $(call pkg_config,--libs-only-L,$(MODULES)))

ifeq ($(SYSTEM),linux)
# Where GNU's libiconv is installed, its header hides the C library's.
LDLIBS += $(if $(wildcard $(shell $(LIBRARY_FINDER) -print-file-name=libiconv.so 2>/dev/null)),-liconv)

# Looked up in every build, so that what is compiled against a library follows its upgrade.
$(BUILD)/generated/libraries.list: FORCE
	mkdir -p $(@D)
	sh src/base/libraries.sh --files '$(LIBRARY_FINDER)' $(sort $(OPENED)) > $@.new
	cmp -s $@.new $@ || cp $@.new $@

$(LIBRARIES_HEADER): src/base/libraries.sh $(BUILD)/generated/libraries.list
	sh $< < $(word 2,$^) > $@
endif

LIBRARY_USERS := $(filter src/%,$(CORE_SOURCES)) $(TEST_SOURCES)
$(call objects,plain,$(LIBRARY_USERS)) $(LIBRARY_USERS:%.c=$(BUILD)/tidy/%.ok): | $(LIBRARIES_HEADER)
