# The libraries of the Windows build, and glslang, from Debian's source packages. rules.mk runs this as a makefile of its
# own, with OUT, CC and CXX. Of each library only what we call is compiled, which for most is the decoder.
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDEXPANSION:
HERE := src/install/windows
SOURCE := $(OUT)/source

# astcenc is Debian 13's. The rest are Debian 12's, as on Linux.
FROM_bookworm := cjson civetweb cmocka glslang imath libdeflate libjpeg-turbo libstb libwebp libzstd meshoptimizer \
	openexr tiff zlib
FROM_trixie := astc-encoder
SHIPPED := $(filter-out cmocka,$(FROM_bookworm) $(FROM_trixie))

LINKED := cjson stb deflate cmocka
OPENED := astcenc civetweb meshoptimizer OpenEXRCore tiff webp zstd
all: $(LINKED:%=$(OUT)/lib/lib%.a) $(OPENED:%=$(OUT)/bin/lib%.dll) $(OUT)/bin/glslangValidator.exe $(OUT)/licences

# Make reads this file again once these exist, and then finds the sources.
include $(SOURCE)/bookworm.mk $(SOURCE)/trixie.mk $(OUT)/include/headers.mk
$(SOURCE)/%.mk:
	echo '  fetch $(FROM_$*)'
	sh $(HERE)/source.sh $(SOURCE)/$* $* $(FROM_$*)
	cd $(SOURCE) && rm -rf $(FROM_$*) && mv $*/* . && rmdir $* && touch $*.mk

# Laid out as in /usr/include. The few that only configure a library, or only list SPIR-V's numbers, are the system's.
$(OUT)/include/headers.mk: $(SOURCE)/bookworm.mk $(SOURCE)/trixie.mk
	mkdir -p $(addprefix $(@D)/,cjson stb webp OpenEXR Imath)
	cd $(SOURCE) && cp astc-encoder/Source/astcenc.h civetweb/include/civetweb.h cmocka/include/cmocka.h \
		libdeflate/libdeflate.h libzstd/lib/zstd*.h meshoptimizer/src/meshoptimizer.h zlib/zlib.h zlib/zconf.h $(@D)
	cp $(SOURCE)/cjson/cJSON.h $(@D)/cjson
	cp $(SOURCE)/libstb/stb_image.h $(SOURCE)/libstb/stb_image_write.h $(@D)/stb
	cp $(SOURCE)/libwebp/src/webp/*.h $(@D)/webp
	cp $(SOURCE)/openexr/src/lib/OpenEXRCore/openexr*.h /usr/include/OpenEXR/*Config.h $(@D)/OpenEXR
	cp $(SOURCE)/imath/src/Imath/*.h $(@D)/Imath
	sed '/define IMATH_HALF_USE_LOOKUP_TABLE/d' /usr/include/Imath/ImathConfig.h > $(@D)/Imath/ImathConfig.h
	cp -R /usr/include/spirv $(@D)
	touch $@

in = $(wildcard $(addprefix $(SOURCE)/$(1)/,$(2)))
FILES_astcenc = $(call in,astc-encoder/Source,astcenc_*.cpp)
# Its decoder alone cannot tell which blocks are HDR.
FLAGS_astcenc := -DASTCENC_DYNAMIC_LIBRARY -DASTCENC_SSE=20 -ffp-contract=off
FILES_civetweb = $(call in,civetweb/src,civetweb.c)
FLAGS_civetweb := -DNO_SSL -DNO_CGI -DNO_FILES -DCIVETWEB_DLL_EXPORTS
NEEDS_civetweb := -lws2_32 -lwinpthread
FILES_cjson = $(call in,cjson,cJSON.c)
FLAGS_cjson := -DCJSON_HIDE_SYMBOLS
FILES_cmocka = $(call in,cmocka/src,cmocka.c)
FLAGS_cmocka := -DHAVE_SIGNAL_H -DHAVE_INTTYPES_H -DHAVE_MALLOC_H -I$(SOURCE)/cmocka/include
FILES_deflate = $(call in,libdeflate/lib,*.c x86/*.c)
FILES_meshoptimizer = $(call in,meshoptimizer/src,indexcodec.cpp vertexcodec.cpp vertexfilter.cpp)
FILES_OpenEXRCore = $(call in,openexr/src/lib/OpenEXRCore,*.c)
FLAGS_OpenEXRCore := -I$(OUT)/include/OpenEXR -I$(OUT)/include/Imath
NEEDS_OpenEXRCore := $(OUT)/lib/libz.a
FILES_stb = $(call in,libstb,stb_image.h stb_image_write.h)
FLAGS_stb := -xc -fwrapv -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION
FILES_webp = $(filter-out $(call in,libwebp/src,*/*enc* */cost* */ssim* */*mips* */*msa* */*neon*), \
	$(call in,libwebp/src,dec/*.c dsp/*.c utils/*.c))
FLAGS_webp := -I$(SOURCE)/libwebp
FILES_z = $(filter-out $(call in,zlib,gz*),$(call in,zlib,*.c))
FILES_zstd = $(call in,libzstd/lib,common/*.c decompress/*.c)
FLAGS_zstd := -DZSTD_DISABLE_ASM

objects = $(patsubst $(SOURCE)/%,$(OUT)/objects/$(1)/%.o,$(FILES_$(1)))
compiler = $(if $(filter %.cpp,$(1)),$(CXX),$(CC))
define object_rule
$(OUT)/objects/$(1)/%.o: $(SOURCE)/%
	mkdir -p $$(@D)
	$$(call compiler,$$<) -O2 -w -DNDEBUG -D__USE_MINGW_ANSI_STDIO -I$(OUT)/include $(FLAGS_$(1)) -c $$< -o $$@
endef
$(foreach name,$(LINKED) $(OPENED) z,$(eval $(call object_rule,$(name))))
.SECONDARY:

$(OUT)/lib/lib%.a: $$(call objects,$$*)
	mkdir -p $(@D); echo '  link $(@F)'
	rm -f $@ && x86_64-w64-mingw32-ar rcs $@ $^

$(OUT)/bin/libOpenEXRCore.dll: $(NEEDS_OpenEXRCore)
$(OUT)/bin/lib%.dll: $$(call objects,$$*)
	mkdir -p $(@D); echo '  link $(@F)'
	$(call compiler,$(FILES_$*)) -shared -static -s $(filter %.o,$^) $(NEEDS_$*) -o $@

# $(call cmake,PACKAGE,TARGET,OPTIONS), for those whose own build writes part of their code.
cmake = echo '  compile $(1)'; mkdir -p $(OUT)/objects $(@D); \
	{ CC='$(CC)' CXX='$(CXX)' cmake -S $(SOURCE)/$(1) -B $(OUT)/objects/$(1) -DCMAKE_SYSTEM_NAME=Windows \
		-DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_FIND_ROOT_PATH=$(OUT) -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
		-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_PREFIX_PATH=/ -DCMAKE_INSTALL_PREFIX=$(OUT) -DCMAKE_BUILD_TYPE=None $(3) && \
	$(MAKE) -C $(OUT)/objects/$(1) $(2); } > $(OUT)/objects/$(1).log 2>&1 || { cat $(OUT)/objects/$(1).log; exit 1; }

$(OUT)/lib/libjpeg.a:
	+$(call cmake,libjpeg-turbo,jpeg-static,-DCMAKE_C_FLAGS=-O1 -DENABLE_SHARED=0 -DWITH_SIMD=0 -DWITH_TURBOJPEG=0)
	cp $(call in,libjpeg-turbo,jpeglib.h jmorecfg.h jerror.h) $(OUT)/objects/libjpeg-turbo/jconfig.h $(OUT)/include
	cp $(OUT)/objects/libjpeg-turbo/libjpeg.a $@

$(OUT)/bin/libtiff.dll: $(OUT)/lib/libjpeg.a $(OUT)/lib/libz.a
	+$(call cmake,tiff,tiff,-DCMAKE_C_FLAGS=-O1 -DCMAKE_SHARED_LINKER_FLAGS='-static -s' \
		$(patsubst %,-D%=OFF,cxx libdeflate zstd webp tiff-tools tiff-tests tiff-contrib tiff-docs))
	cp $(call in,tiff/libtiff,tiff.h tiffio.h tiffvers.h) $(OUT)/objects/tiff/libtiff/tiffconf.h $(OUT)/include
	cp $(OUT)/objects/tiff/libtiff/libtiff.dll $@

$(OUT)/bin/glslangValidator.exe:
	+$(call cmake,glslang,glslangValidator,-DCMAKE_CXX_FLAGS='-O1 -DNDEBUG' -DCMAKE_EXE_LINKER_FLAGS='-static -s' \
		$(patsubst %,-D%=OFF,ENABLE_OPT ENABLE_CTEST ENABLE_SPVREMAPPER ENABLE_PCH BUILD_EXTERNAL))
	cp $(OUT)/objects/glslang/StandAlone/glslangValidator.exe $@

# Debian's copyright files, the common licences to which they refer, and those of the compiler's runtime.
$(OUT)/licences:
	rm -rf $@.new && mkdir -p $@.new
	for name in $(SHIPPED); do cp $(SOURCE)/$$name/debian/copyright $@.new/$$name.txt || exit 1; done
	cp /usr/share/doc/mingw-w64-common/copyright $@.new/mingw-w64.txt
	cp /usr/share/doc/gcc-mingw-w64-base/copyright $@.new/gcc.txt
	for name in $$(cat $@.new/* | grep -o 'common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' | sort -u); do \
		[ ! -e /usr/share/$$name ] || install -D -m 644 /usr/share/$$name $@.new/$$name.txt; done
	mv $@.new $@
