# The OpenGL ES back end (docs/gl-backend.md). It shares no code with touchstone, nor its care for exact bits.
PACKAGES += libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri spirv-cross

BACKEND_OBJECTS := $(patsubst tests/gpu/%.c,$(BUILD)/%.o,$(wildcard tests/gpu/backend/*.c))
BACKEND_CC = $(CC) -std=c11 -D_GNU_SOURCE $(WARNINGS) $(CFLAGS) -O3
BACKEND_LIBRARIES = $(LDFLAGS) -lEGL -lGLESv2 -lcjson -ldeflate -lm

$(BUILD)/backend/%.o: tests/gpu/backend/%.c $(wildcard tests/gpu/backend/*.h) $(BUILD)/compiler
	$(call begin,compile)
	$(BACKEND_CC) -c $< -o $@

$(BUILD)/backend.a: $(BACKEND_OBJECTS)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/gl-backend: $(BUILD)/backend.a
	$(call begin,link)
	$(BACKEND_CC) $< $(BACKEND_LIBRARIES) -o $@

$(BUILD)/seeded-bugs: $(call objects,plain,$(wildcard tests/gpu/bugs/*.c)) $(BUILD)/core.a
	$(call begin,link)
	$(LINK) $^ $(LDLIBS) -o $@

$(BUILD)/random-scenes: $(call objects,plain,$(wildcard tests/gpu/random/*.c)) $(BUILD)/core.a
	$(call begin,link)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: test-gpu test-shaders test-webgl test-random test-bugs plant-bugs
judge_backend = $(BUILD)/touchstone test $(1) --parallel --backend '$(BUILD)/gl-backend {export} --pass {pass} -o {out}'

test-gpu: $(BUILD)/touchstone $(BUILD)/gl-backend
	$(BUILD)/touchstone calibrate --backend '$(BUILD)/gl-backend {export} -o {out}' -o $(BUILD)/gl-device.json
	$(call judge_backend,tests/gpu/scenes)
	$(call judge_backend,scenes --size 384x216 --samples 1)
	tests/gpu/shaders/judge.sh $(BUILD) wall/stars.glsl wall/logistic.glsl wall/contours.glsl lit/glitter.glsl scene/ringed_lamp.glsl effect/grain.glsl particle/rings.glsl

# Users' shaders must pass as they are, and fail with their planted bugs.
SHADERS ?= $(patsubst tests/gpu/shaders/%,%,$(wildcard tests/gpu/shaders/*/*.glsl))
test-shaders: $(BUILD)/touchstone $(BUILD)/gl-backend
	tests/gpu/shaders/judge.sh $(BUILD) $(SHADERS)

# The unlit ones again, in Chromium. Two need more than WebGL2 has: a uniform's initialiser, and packUnorm4x8.
test-webgl: $(BUILD)/touchstone
	STEPS='export webgl judge' tests/gpu/shaders/judge.sh $(BUILD) $(filter-out %/homography.glsl %/packing.glsl,$(filter wall/%,$(SHADERS)))

# Scenes that nobody chose must pass, and visible changes to them must fail: make test-random SEED=5000 SCENES=1000
SEED ?= 1
SCENES ?= 40
test-random: $(BUILD)/touchstone $(BUILD)/gl-backend $(BUILD)/random-scenes
	rm -rf $(BUILD)/random $(BUILD)/random-misses
	$(BUILD)/random-scenes write $(BUILD)/random $(SEED) $(SCENES)
	$(call judge_backend,$(BUILD)/random)
	$(BUILD)/random-scenes change $(BUILD)/random-misses $(SEED) $(SCENES)

# A changed source comes before the archive, and so takes the place of the sound one.
plant-bugs: $(BUILD)/seeded-bugs $(BUILD)/backend.a
	$< $(BUILD) plant '$(BACKEND_CC) -O0 -w "$$1" $(BUILD)/backend.a $(BACKEND_LIBRARIES) -o "$$2"'

test-bugs: plant-bugs $(BUILD)/touchstone $(BUILD)/gl-backend
	$(BUILD)/seeded-bugs $(BUILD) judge

# Random blocks of every GPU format must pass as the back end's driver decodes them.
$(BUILD)/texture-scenes: $(call objects,plain,tests/gpu/textures/main.c) $(BUILD)/core.a
	$(call begin,link)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: test-textures
test-gpu: test-textures
test-textures: $(BUILD)/touchstone $(BUILD)/gl-backend $(BUILD)/texture-scenes
	rm -rf $(BUILD)/textures
	$(BUILD)/texture-scenes $(BUILD)/textures $(SEED)
	$(call judge_backend,$(BUILD)/textures)
