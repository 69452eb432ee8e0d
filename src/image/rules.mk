PACKAGES += libastcenc-dev libtiff-dev libwebp-dev libzstd-dev
OPENED += OpenEXRCore astcenc tiff webp zstd
MODULES += OpenEXR astcenc libtiff-4 libwebp libzstd stb

# Debian builds stb into a library. Most systems ship its headers alone.
STB := $(call pkg_config,--libs,stb)
LDLIBS += $(STB)
$(BUILD)/core.a: $(if $(filter -l%,$(STB)),,$(BUILD)/stb_image.o)

$(BUILD)/stb_image.o: $(BUILD)/compiler
	$(call begin,compile)
	printf '%s\n' '#include <math.h>' '#include "math/portable.h"' '#define pow portable_pow' '#include <stb/stb_image.h>' | \
		$(COMPILE) -w -DSTB_IMAGE_IMPLEMENTATION -xc -c - -o $@

# stb's JPEG writer shifts bits out of an int.
$(BUILD)/plain/src/image/formats/jpeg.o $(BUILD)/plain/tests/unit/test_quick_decoders.o: COMPILE += -fwrapv

# astcenc's functions are C's, but its header is C++. This is the installed header, with the names that C needs.
ASTCENC_HEADER := $(BUILD)/generated/astcenc_in_c.h

$(ASTCENC_HEADER): $(BUILD)/compiler $(LIBRARIES_HEADER)
	mkdir -p $(@D)
	sed -E -e '1i #pragma GCC system_header\n#include <stdbool.h>' -e 's/<c(std[a-z]+)>/<\1.h>/' -e 's/extern "C"//' \
		-e 's/^(struct|enum) (astcenc_[a-z_]+)/typedef \1 \2 \2;\n&/' \
		$$($(CC) $(MODULE_FLAGS) $(CPPFLAGS) -include astcenc.h -xc -M -MG /dev/null | grep -o '[^ ]*astcenc\.h') > $@

$(BUILD)/plain/src/image/gpu/astc.o $(BUILD)/tidy/src/image/gpu/astc.ok: $(ASTCENC_HEADER)
