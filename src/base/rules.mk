# A folder names the libraries that it opens when needed (os.h) in OPENED, as it would after -l.
OPENED += civetweb meshoptimizer
LIBRARIES_HEADER := $(BUILD)/generated/libraries.h

ifeq ($(SYSTEM),linux)
$(BUILD)/generated/libraries.list: FORCE
	$(call remember,$(sort $(OPENED)))

$(LIBRARIES_HEADER): src/base/libraries.sh $(BUILD)/generated/libraries.list $(BUILD)/compiler
	sh $< '$(CC) $(patsubst -L%,-B%,$(filter -L%,$(LDFLAGS)))' $(sort $(OPENED)) > $@
endif

$(call objects,plain,$(filter src/%,$(CORE_SOURCES))) $(SOURCES:%.c=$(BUILD)/tidy/%.ok): | $(LIBRARIES_HEADER)
