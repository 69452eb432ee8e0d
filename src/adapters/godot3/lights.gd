# Our lights as Godot's. It fits its own shadow maps, so only their reach and their biases are handed over.
extends Reference

const ENDLESS_RANGE = 4096.0  # Godot's lamps all have a range, and this is the most that its editor offers
const FILTER_WIDTH = 4  # in texels: its PCF5, with bilinear taps
const STEEPEST_SLOPE = 4  # of the surfaces that are to be kept from shadowing themselves


# Godot moves casters away from the light by bias + normal_bias × (1 − |N·L|), in units of the world.
static func set_biases(light, shadow, texel):
	light.shadow_bias = shadow.constant_bias + shadow.bias * texel
	var slanted = (shadow.normal_bias * FILTER_WIDTH + shadow.slope_bias) * texel
	light.set_param(Light.PARAM_SHADOW_NORMAL_BIAS, STEEPEST_SLOPE * slanted)
	if light is OmniLight:  # its cube map takes no account of the slant
		light.shadow_bias += 2.5 * slanted


# Godot fades its shadows out over the whole of its last split, so that one is given the depths over which ours fade.
static func set_splits(light, maps, camera):
	var last = maps.back()
	light.directional_shadow_max_distance = last.end
	light.directional_shadow_bias_split_scale = 1
	if maps.size() == 1 and last.fade_start >= last.end:
		light.directional_shadow_mode = DirectionalLight.SHADOW_ORTHOGONAL
		return
	var depth = min(last.end, camera.far) - camera.near
	var fade = min((last.fade_start - camera.near) / depth, 0.999)
	for i in 2:
		var share = (maps[i].end - camera.near) / depth if i + 1 < maps.size() else fade * (0.98 + 0.01 * i)
		light.set_param(Light.PARAM_SHADOW_SPLIT_1_OFFSET + i, share)
	light.directional_shadow_split_3 = fade


static func light_of(source, ours):
	var light = {"directional": DirectionalLight, "point": OmniLight, "spot": SpotLight}[ours.type].new()
	light.light_energy = max(ours.color.max(), 1e-30)
	light.light_color = source.srgb(ours.color, 1 / light.light_energy)
	if ours.shadow:
		light.shadow_enabled = true
		light.shadow_color = source.srgb([1, 1, 1], 1 - ours.shadow.strength)
	var forward = source.vector(ours.direction)
	light.transform = Transform().looking_at(forward, Vector3.UP if abs(forward.y) < 0.999 else Vector3.BACK)
	if ours.type == "directional":
		if ours.shadow:
			set_biases(light, ours.shadow, ours.shadow.maps[0].texel_size)
			set_splits(light, ours.shadow.maps, source.frame.camera)
		return light
	light.translation = source.vector(ours.position)
	light.set_param(Light.PARAM_RANGE, ours["range"] if ours["range"] else ENDLESS_RANGE)
	if ours.type == "spot":
		light.spot_angle = ours.outer_angle
	if ours.shadow:  # one bias must serve all depths, so it is sized for the middle ones
		set_biases(light, ours.shadow, ours.shadow.maps[0].texel_size * min(light.get_param(Light.PARAM_RANGE), 8) / 2)
	return light
