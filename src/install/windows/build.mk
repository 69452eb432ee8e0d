# What differs when the compiler is mingw-w64's. rules.mk has built the libraries by now.
.PHONY: zip
BUILT := $(BUILD)/libraries

# gcc does not align the stack for AVX here, so no move may count on it. With the small model, an object holds no shared
# stubs, which could not be made local with the rest of a kernel's names.
COMPILE += -Wa,-muse-unaligned-vector-move -mcmodel=small
CPPFLAGS += -D_WIN32_WINNT=0x0A00 -D__USE_MINGW_ANSI_STDIO -DCJSON_HIDE_SYMBOLS -include src/base/windows/libc.h \
	-isystem src/base/windows/include -isystem $(BUILT)/include
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -static -L$(BUILT)/lib -Wl,--stack,0x800000,--undefined=localeconv
LDLIBS := -lcjson -lstb -ldeflate -lbcrypt -lole32

$(LIBRARIES_HEADER): FORCE
	mkdir -p $(@D)
	printf '#define LIBRARY_%s .file = "lib%s.dll", ""\n' $(foreach name,$(sort $(OPENED)),$(name) $(name)) > $@.new
	cmp -s $@.new $@ || cp $@.new $@

COMPANIONS := $(addprefix $(BUILD)/,$(OPENED:%=lib%.dll) glslangValidator.exe)
$(COMPANIONS): $(BUILD)/%: $(BUILT)/bin/%
	cp $< $@

$(BUILD)/resources.o: src/install/windows/touchstone.rc src/install/windows/touchstone.manifest src/base/version.h
	$(CROSS)windres -Isrc -Isrc/install/windows -DNUMBERS=$$(echo $(VERSION) | tr . ,) $< $@

$(BUILD)/touchstone.exe: $(BUILD)/resources.o | $(COMPANIONS)

$(BUILD)/touchstone.def: src/api/touchstone.h
	{ echo 'LIBRARY touchstone.dll'; echo EXPORTS; sed -n 's/^[^/]*[ *]\(touchstone_[a-z_]*\)(.*/\1/p' $<; } > $@

$(BUILD)/touchstone.dll: $(call objects,plain,$(wildcard src/api/*.c)) $(BUILD)/touchstone.def $(BUILD)/core.a | $(COMPANIONS)
	$(call begin,link)
	$(LINK) -shared $^ $(LDLIBS) -Wl,--out-implib,$(BUILD)/touchstone.lib -o $@

ZIPPED := touchstone-$(VERSION)-windows
zip: $(BUILD)/touchstone.exe $(BUILD)/touchstone.dll
	rm -rf $(BUILD)/$(ZIPPED) $(BUILD)/$(ZIPPED).zip
	mkdir -p $(addprefix $(BUILD)/$(ZIPPED)/,include lib)
	for file in $(^F); do $(CROSS)strip $(BUILD)/$$file -o $(BUILD)/$(ZIPPED)/$$file || exit 1; done
	cp -R $(COMPANIONS) $(BUILT)/licences scenes docs README.md CHANGELOG.md $(BUILD)/$(ZIPPED)
	rm -f $(BUILD)/$(ZIPPED)/docs/images/*.mk
	cp src/api/touchstone.h src/program/touchstone.glsl src/program/touchstone.hlsl $(BUILD)/$(ZIPPED)/include
	cp $(BUILD)/touchstone.lib $(BUILD)/touchstone.def $(BUILD)/$(ZIPPED)/lib
	tar -C src --exclude node_modules --exclude rules.mk --exclude '*.d.ts' --exclude start.sh -cf - adapters | \
		tar -C $(BUILD)/$(ZIPPED) --no-same-owner -xf -
	cd $(BUILD) && zip -qrX $(ZIPPED).zip $(ZIPPED)
	echo 'Made $(BUILD)/$(ZIPPED).zip.'
