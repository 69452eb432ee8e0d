PACKAGES += glslang-tools spirv-headers
MODULES += SPIRV-Headers

# Shaders are compiled behind the first two. Their machine code is made from the rest, with the build's own flags.
EMBEDDED += src/program/touchstone.glsl src/program/touchstone.hlsl \
	$(addprefix src/program/code/,operations.h formulas.h elementary.h) src/math/portable.h src/math/random.h \
	$(addprefix src/lanes/,lanes.h functions.h memory.h vector_masks.h baseline.h avx2.h avx512.h)

$(BUILD)/plain/src/program/run/native.o $(BUILD)/tidy/src/program/run/native.ok: CPPFLAGS += -DMACHINE='"$(MACHINE)"' \
	-DEXACT_FLAGS='"$(EXACT)"' -DBASELINE_FLAGS='"$(ISA_FLAGS_baseline)"' \
	-DAVX2_FLAGS='"$(ISA_FLAGS_avx2)"' -DAVX512_FLAGS='"$(ISA_FLAGS_avx512)"'
