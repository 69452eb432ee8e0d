# The Windows build's tests, under Wine. The first half runs in the Linux build, and the second in mingw-w64's.
ifeq ($(SYSTEM),linux)
.PHONY: wine test-windows test-windows-all bench-windows
IN_WINE = sh tests/windows/wine.sh $(abspath $(WINDOWS))/wine

wine: windows
	sh src/install/apt.sh wine wine64 unzip curl

# What CI runs: the zip, and the tests of all that differs between the systems.
WINDOWS_CORE := windows/% $(addprefix unit/test_,file gpu_textures image_files json library picture_formats shader_cache) \
	$(addprefix cli/test_,overwrite render test)

test-windows: wine $(BUILD)/touchstone
	+$(MAKE_WINDOWS) test-programs ONLY='$(WINDOWS_CORE)'
	$(IN_WINE) sh tests/windows/zip.sh $(WINDOWS)/touchstone-$(VERSION)-windows.zip $(BUILD)/touchstone
	+$(IN_WINE) $(MAKE_WINDOWS) test-in-wine ONLY='$(WINDOWS_CORE)'

test-windows-all: wine $(NODE_MODULES)/.package-lock.json
	+$(IN_WINE) $(MAKE_WINDOWS) test-in-wine
	TOUCHSTONE_COMMAND='wine $(abspath $(WINDOWS))/touchstone.exe' TOUCHSTONE_SHELL='wine cmd' WINEPATH='$(abspath $(WINDOWS))' \
		$(IN_WINE) $(MAKE) test-browser BROWSERS=chromium

bench-windows: wine bench-scenes $(BUILD)/touchstone
	+$(MAKE_WINDOWS) $(WINDOWS)/compiler-folder/gcc.exe
	$(IN_WINE) sh tests/windows/bench.sh $(ROUNDS) $(BUILD)/touchstone $(WINDOWS)/touchstone.exe \
		$(WINDOWS)/compiler-folder $(WINDOWS_SCENES)

WINDOWS_SCENES = scenes/showpiece.json
else
.PHONY: test-programs test-in-wine
CHOSEN_TESTS := $(filter $(patsubst %,$(BUILD)/tests/%.exe,$(or $(ONLY),unit/% cli/% windows/%)),$(TESTS))
# Pseudo consoles came with Windows 10, 1809.
$(BUILD)/plain/tests/%.o: CPPFLAGS += -include tests/support/windows/posix.h -DNTDDI_VERSION=0x0A000006

$(BUILD)/compiler-folder/gcc.exe: $(BUILD)/plain/tests/windows/gcc.o
	$(call begin,link)
	$(LINK) $^ -o $@

$(BUILD)/puppet.exe: $(BUILD)/plain/tests/windows/puppet.o $(BUILD)/core.a
	$(call begin,link)
	$(LINK) $^ $(LDLIBS) -o $@

# A program finds its libraries beside itself.
test-programs: $(CHOSEN_TESTS) $(addprefix $(BUILD)/,touchstone.exe puppet.exe compiler-folder/gcc.exe)
	for folder in $(sort $(dir $(CHOSEN_TESTS))); do ln -f $(COMPANIONS) $$folder; done

test-in-wine: test-programs
	EMULATOR=wine WINEPATH="$$(winepath --windows $(BUILD)/compiler-folder)" \
		sh tests/support/run_all.sh $(JOBS) $(CHOSEN_TESTS)
endif
