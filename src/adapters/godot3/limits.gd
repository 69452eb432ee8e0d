# What Godot 3 cannot draw. Each function ends the sentence "Godot 3 ...", or gives "" if nothing is in the way.
extends Reference

const Materials = preload("materials.gd")
const Stage = preload("stage.gd")

const LAMPS_AN_OBJECT = 8  # of each type
const EXTENSIONS = ["KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_materials_specular"]
const BLENDS = [["one", "one"], ["src_alpha", "one"], ["src_alpha", "one_minus_src_alpha"]]


# The first excuse of a list of [condition, excuse].
static func first(excuses):
	for pair in excuses:
		if pair[0]:
			return pair[1]
	return ""


static func of_maps(ours, textures):
	var transforms = {}
	for map in Materials.maps_of(ours):
		var is_color = map in [ours.get("albedo_map"), ours.get("emission_map"), ours.get("texture")]
		var usual = "nearest" if map.filter == "nearest" else "linear"
		var uv = Materials.uv_transform(ours, map)
		var found = first([
			[map.wrap_u != map.wrap_v, "wraps a texture alike in u and v"],
			[uv.x.y != 0 or uv.y.x != 0, "cannot turn a texture"],
			[transforms.get(map.uv, uv) != uv, "has one tiling for all of a material's maps"],
			[map.uv == 2 and map != ours.get("occlusion_map") and map != ours.get("emission_map"), "reads only occlusion and emission by a second UV set"],
			[textures[map.texture].format == ("rgba8" if is_color else "srgb8_alpha8"), "takes colour maps as sRGB, and no others"],
			[map.mag_filter != usual or map.min_filter != usual or (map.mip_filter == "nearest" and not map.filter in ["nearest", "bilinear"]), "has no separate filters"],
			[map.signed, "takes no signed textures"],
			[map.green_down, "takes normal maps with green up"],
			[map.premultiply and ours.type != "particle", "takes textures with straight alpha"],
		])
		if found:
			return found
		transforms[map.uv] = uv
	return ""


static func of_surface(ours, in_gltf, textures):
	if not ours.type in ["pbr", "unlit"]:
		return "has no material like `%s`" % ours.type
	for extension in in_gltf.get("extensions", {}):
		if not extension in EXTENSIONS:
			return "has nothing like " + extension
	for key in in_gltf.get("extras", {}).get("inexact", []):
		if not key.ends_with("_map"):  # maps come from frame.json
			return "has no setting for this `%s`" % key
	var tint = ours.get("specular_color", [1, 1, 1])
	return first([
		[ours.get("opacity_map"), "has no opacity map"],
		[ours.get("specular_map") or ours.get("specular_color_map") or tint.min() != 1 or tint.max() != 1, "has one number for a dielectric's reflection"],
		[ours.get("occlusion_map") and ours.occlusion_strength != 1, "has no strength for occlusion"],
		[true, of_maps(ours, textures)],
	])


static func of_particles(ours, system, textures):
	for key in ["mask_map", "flipbook", "stretch", "soft", "lit", "gradient"]:
		if ours[key]:
			return "has no particle material with `%s`" % key
	return first([
		[not ours.blend in BLENDS, "cannot blend by %s" % [ours.blend]],
		[ours.speed_a != ours.speed_b, "cannot tint particles by their speed"],
		[ours.texture and (system.offset + ours.pan).max() + abs((system.offset + ours.pan).min()) != 0, "cannot shift a particle's texture"],
		[true, of_maps(ours, textures)],
	])


static func of_lights(frame):
	var counts = {"directional": 0, "point": 0, "spot": 0}
	for light in frame.lights:
		if not counts.has(light.type):
			return "has no %s light" % light.type
		if light.cookie:
			return "has no cookies for lights"
		counts[light.type] += 1
		if light.type == "directional" and light.shadow and frame.camera.orthographic:
			return "cannot set how far the sun's shadows reach in an orthographic view"
	return first([[max(counts.point, counts.spot) > LAMPS_AN_OBJECT, "lights an object by at most eight lamps of a type"]])


static func of_frame(frame, pass_name):
	var post = frame.post
	var shaders = {}
	for module in frame.shader_modules:
		shaders[module.name] = true
	var lens = frame.camera.projection
	var is_centred = lens[8] == 0 and lens[9] == 0 and lens[12] == 0 and lens[13] == 0
	return first([
		[not pass_name in ["color", "albedo"], "cannot show the %s pass" % pass_name],
		[shaders.size() > 1, "cannot run our shaders"],  # the one is the preset's
		[frame.gbuffer != "float", "has no G-buffer"],
		[frame.probes, "has reflection probes of another kind"],
		[frame.background[3] < 1, "loses alpha in its tone map"],
		[not Stage.SAMPLES.has(int(frame.image.samples)), "has 1 or 4 samples on llvmpipe"],
		[frame.image.samples > 1 and frame.image.shading != "center", "shades once a pixel, at its centre"],
		[not Stage.TONE_MAPS.has(post.tonemap), "has no `%s` tone map" % post.tonemap],
		[post.bloom or post.motion_blur or post.get("lut") or frame.camera.shutter, "has no bloom, blur or colour table like ours"],
		[frame.get("fog") and frame.fog.type != "linear", "has no exponential fog"],
		[frame.camera.mirrored or frame.environment and frame.environment.mirrored, "has no mirrored camera or sky"],
		[frame.camera.far == null or not is_centred or abs(lens[0] * frame.image.width / lens[5] / frame.image.height - 1) > 1e-5, "cannot take this projection"],
		[true, of_lights(frame)],
	])


static func excuse(source, pass_name):
	var materials = source.frame.materials
	var excuses = [of_frame(source.frame, pass_name)]
	var blended = source.frame.particles.size()
	for draw in source.draws():
		var primitive = source.gltf.meshes[draw.node.mesh].primitives[0]
		var is_blended = Materials.is_blended(materials[primitive.material])
		blended += int(is_blended)
		excuses.append(first([
			[primitive.get("mode", 4) != 4, "draws points and lines by rules of its own"],
			[primitive.attributes.has("JOINTS_1"), "takes four joints a vertex"],
			[is_blended and source.has_shadows() and materials[primitive.material].cast_shadow, "casts no shadow from a blended mesh"],
			[blended > 256, "can put at most 256 blended draws in order"],
			[true, of_surface(materials[primitive.material], source.gltf.materials[primitive.material], source.frame.textures)],
		]))
	for system in source.frame.particles:
		excuses.append(of_particles(materials[system.material], system, source.frame.textures))
	for found in excuses:
		if found != "":
			return found
	return ""
