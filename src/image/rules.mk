PACKAGES += libastcenc-dev libtiff-dev libwebp-dev libzstd-dev
OPENED += OpenEXRCore astcenc tiff webp zstd

# astcenc's functions are C's, but its header is C++. This is the installed header, with the names that C needs.
ASTCENC_HEADER := $(BUILD)/generated/astcenc_in_c.h

$(ASTCENC_HEADER): $(BUILD)/compiler
	mkdir -p $(@D)
	sed -E -e '1i #pragma GCC system_header\n#include <stdbool.h>' -e 's/<c(std[a-z]+)>/<\1.h>/' \
		-e 's/^(struct|enum) (astcenc_[a-z_]+)/typedef \1 \2 \2;\n&/' \
		$$($(CC) $(CPPFLAGS) -include astcenc.h -xc -M -MG /dev/null | grep -o '[^ ]*astcenc\.h') > $@

$(BUILD)/plain/src/image/gpu/astc.o $(BUILD)/tidy/src/image/gpu/astc.ok: $(ASTCENC_HEADER)
