# Our materials as SpatialMaterials. What is not set here keeps Godot's default.
extends Reference

const CHANNELS = {"red": 0, "green": 1, "blue": 2, "alpha": 3}


# A map's whole transform, with the material's tiling. `flip_v` turns v round before and after.
static func uv_transform(ours, map):
	var flip = Transform2D(Vector2(1, 0), Vector2(0, -1), Vector2(0, 1)) if ours.flip_v else Transform2D()
	var tiled = Transform2D(Vector2(ours.tiling[0], 0), Vector2(0, ours.tiling[1]), Vector2(ours.uv_offset[0], ours.uv_offset[1]))
	var own = map.transform
	return flip * Transform2D(Vector2(own[0], own[1]), Vector2(own[2], own[3]), Vector2(own[4], own[5])) * tiled * flip


static func is_blended(ours):
	return ours.alpha_mode in ["blend", "sorted"]


static func maps_of(ours):
	var maps = []
	for value in ours.values():
		if value is Dictionary and value.has("texture"):
			maps.append(value)
	return maps


# Godot has one tiling for all the maps of a UV set.
static func tiled_material(ours):
	var material = SpatialMaterial.new()
	for map in maps_of(ours):
		var uv = uv_transform(ours, map)
		material.set("uv%d_scale" % map.uv, Vector3(uv.x.x, uv.y.y, 1))
		material.set("uv%d_offset" % map.uv, Vector3(uv.origin.x, uv.origin.y, 0))
	return material


static func set_channel(source, material, key, map, usual):
	if map:
		material.set(key + "_texture", source.texture(map))
		material.set(key + "_texture_channel", CHANNELS.get(map.channel, CHANNELS[usual]))


static func add_lighting(source, ours, material):
	material.flags_ensure_correct_normals = true
	material.metallic = ours.metallic
	material.roughness = ours.roughness
	material.metallic_specular = 0.5 * sqrt(ours.specular)  # a dielectric then reflects 0.04 × `specular`
	set_channel(source, material, "roughness", ours.metallic_roughness_map, "green")
	set_channel(source, material, "metallic", ours.metallic_roughness_map, "blue")
	set_channel(source, material, "roughness", ours.roughness_map, "red")
	set_channel(source, material, "metallic", ours.metallic_map, "red")
	if ours.occlusion_map:
		material.ao_enabled = true
		material.ao_on_uv2 = ours.occlusion_map.uv == 2
		set_channel(source, material, "ao", ours.occlusion_map, "green" if ours.occlusion_map.rules == "unity" else "red")
	if ours.normal_map:
		material.normal_enabled = true
		material.normal_texture = source.texture(ours.normal_map)
		material.normal_scale = ours.normal_scale
	material.emission_enabled = true
	material.emission = source.srgb(ours.emission)
	if ours.emission_map:
		material.emission_operator = SpatialMaterial.EMISSION_OP_MULTIPLY
		material.emission_on_uv2 = ours.emission_map.uv == 2
		material.emission_texture = source.texture(ours.emission_map)


static func surface(source, ours, has_colors):
	var material = tiled_material(ours)
	material.albedo_color = source.srgb(ours.albedo)
	material.albedo_texture = source.texture(ours.albedo_map)
	material.vertex_color_use_as_albedo = has_colors
	material.flags_transparent = is_blended(ours)
	material.params_use_alpha_scissor = ours.alpha_mode == "mask"
	material.params_alpha_scissor_threshold = ours.alpha_cutoff
	material.params_cull_mode = SpatialMaterial.CULL_DISABLED if ours.double_sided else SpatialMaterial.CULL_BACK
	material.flags_unshaded = ours.type == "unlit"
	if ours.type == "pbr":
		add_lighting(source, ours, material)
	return material


static func sprite(source, ours):
	var material = tiled_material(ours)
	material.flags_unshaded = true
	material.vertex_color_use_as_albedo = true
	material.albedo_texture = source.texture(ours.texture)
	material.flags_transparent = ours.blend[0] == "src_alpha"  # without it, Godot takes alpha as 1
	material.params_blend_mode = SpatialMaterial.BLEND_MODE_ADD if ours.blend[1] == "one" else SpatialMaterial.BLEND_MODE_MIX
	material.params_depth_draw_mode = SpatialMaterial.DEPTH_DRAW_DISABLED
	return material
