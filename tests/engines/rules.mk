# The real engines, as they ship, on our own scenes. An engine's folder adds its own checks.
.PHONY: test-engines test-ladder
ENGINES ?= three babylon godot3
LADDER ?= ../shared/engines/scenes

test-engines: $(ENGINES:%=test-engine-%)

test-engine-%: $(BUILD)/touchstone $(ENGINE_MODULES)
	sh tests/engines/judge.sh $< $* tests/engines/scenes

# Scenes that are not ours to hand out. Godot is left out, since its sky has a bug (docs/real-engines.md).
test-ladder: $(BUILD)/touchstone $(ENGINE_MODULES)
	if [ -d '$(LADDER)' ]; then set -e; for engine in $(filter-out godot3,$(ENGINES)); do $< test '$(LADDER)' --engine $$engine; done; \
	else echo 'skipped: there are no scenes in $(LADDER), which LADDER names'; fi

-include $(wildcard tests/engines/*/rules.mk)
