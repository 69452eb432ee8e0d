# What only Godot's adapter draws, and two of Godot's own bugs, which must fail until what sets them off is taken away.
.PHONY: test-godot3
test-engines: $(if $(filter godot3,$(ENGINES)),test-godot3)
GODOT_BUGS = $(BUILD)/touchstone test tests/engines/godot3/bugs --engine godot3

test-godot3: $(BUILD)/touchstone
	sh tests/engines/judge.sh $< godot3 tests/engines/godot3/scenes
	$(GODOT_BUGS) | grep -x '2 failed'
	$(GODOT_BUGS) --filter two_suns --set ambient=0 --set background=0
	$(GODOT_BUGS) --filter mirrored --set materials.clay.double_sided=false
