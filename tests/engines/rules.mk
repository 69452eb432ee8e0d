# The real engines, as they ship. test-engines is quick, and the others are slow. docs/real-engines.md has their figures.
.PHONY: test-engines test-ladder test-captures test-engine-bugs test-engine-random
ENGINES ?= three babylon godot3
WEB_ENGINES = $(filter-out godot3,$(ENGINES))
LADDER ?= ../shared/engines/scenes
ENGINE_NEEDS := $(BUILD)/touchstone $(ENGINE_MODULES)

test-engines: $(ENGINES:%=engine-scenes-%) $(WEB_ENGINES:%=engine-sample-%)
test-captures: $(WEB_ENGINES:%=engine-captures-%)
test-engine-bugs: $(WEB_ENGINES:%=engine-bugs-%)
test-engine-random: $(WEB_ENGINES:%=engine-random-%)

engine-scenes-%: $(ENGINE_NEEDS)
	sh tests/engines/judge.sh $< $* tests/engines/scenes

engine-sample-%: $(ENGINE_NEEDS)
	node tests/engines/lacks.js $< $*
	node tests/engines/capture.js $< $*/live.js $(BUILD)/captures/$* ordinary
	node tests/engines/plant.js $< $* skin_lacks_second_bone

engine-captures-%: $(ENGINE_NEEDS)
	node tests/engines/capture.js $< $*/live.js $(BUILD)/captures/$*
	if [ -d ../shared/data ]; then node tests/engines/capture.js $< $*/viewer.js $(BUILD)/captures/$*; \
	else echo 'skipped: the captures of models, since there is no ../shared/data'; fi

engine-bugs-%: $(ENGINE_NEEDS)
	node tests/engines/plant.js $< $* $(BUGS)

engine-random-%: $(ENGINE_NEEDS) $(BUILD)/random-scenes
	rm -rf $(BUILD)/random-$*
	$(BUILD)/random-scenes write $(BUILD)/random-$* $(SEED) $(SCENES) tests/engines/$*/features.json
	$< test $(BUILD)/random-$* --engine $* --timeout 300

# Scenes that are not ours to hand out. Godot is left out, since its sky has a bug (docs/real-engines.md).
test-ladder: $(ENGINE_NEEDS)
	if [ -d '$(LADDER)' ]; then set -e; for engine in $(WEB_ENGINES); do $< test '$(LADDER)' --engine $$engine; done; \
	else echo 'skipped: there are no scenes in $(LADDER), which LADDER names'; fi

-include $(wildcard tests/engines/*/rules.mk)
