# The draws of an export as MeshInstances. Godot does the skinning and morphing.
extends Reference

const Materials = preload("materials.gd")

# glTF's name: Godot's slot, the type of array that it takes, and the components of an item.
const ATTRIBUTES = {
	"POSITION": [Mesh.ARRAY_VERTEX, TYPE_VECTOR3_ARRAY, 3],
	"NORMAL": [Mesh.ARRAY_NORMAL, TYPE_VECTOR3_ARRAY, 3],
	"TANGENT": [Mesh.ARRAY_TANGENT, TYPE_REAL_ARRAY, 1],
	"COLOR_0": [Mesh.ARRAY_COLOR, TYPE_COLOR_ARRAY, 4],
	"TEXCOORD_0": [Mesh.ARRAY_TEX_UV, TYPE_VECTOR2_ARRAY, 2],
	"TEXCOORD_1": [Mesh.ARRAY_TEX_UV2, TYPE_VECTOR2_ARRAY, 2],
	"JOINTS_0": [Mesh.ARRAY_BONES, TYPE_INT_ARRAY, 1],
	"WEIGHTS_0": [Mesh.ARRAY_WEIGHTS, TYPE_REAL_ARRAY, 1],
}
const CASTER_CULLS = {"both": SpatialMaterial.CULL_DISABLED, "front": SpatialMaterial.CULL_BACK, "back": SpatialMaterial.CULL_FRONT}
const UNCOMPRESSED = 0


static func arrays_of(source, attributes):
	var arrays = []
	arrays.resize(Mesh.ARRAY_MAX)
	for name in attributes:
		if ATTRIBUTES.has(name):
			arrays[ATTRIBUTES[name][0]] = source.array(attributes[name], ATTRIBUTES[name][1], ATTRIBUTES[name][2])
	return arrays


# Godot's blend shapes are whole meshes, where glTF's are differences.
static func morphed(base, differences):
	var shape = base.duplicate()
	shape[Mesh.ARRAY_INDEX] = null
	for slot in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL]:
		if differences[slot] and base[slot]:
			var moved = base[slot]
			for i in moved.size():
				moved[i] += differences[slot][i]
			shape[slot] = moved
	return shape


# Flat normals and MikkTSpace tangents, as Godot's importer would add them.
static func completed(mesh, lacks_normals, lacks_tangents):
	var builder = SurfaceTool.new()
	builder.create_from(mesh, 0)
	builder.deindex()
	if lacks_normals:
		builder.generate_normals()
	if lacks_tangents:
		builder.generate_tangents()
	return builder.commit(null, UNCOMPRESSED)


static func mesh_of(source, primitive):
	var arrays = arrays_of(source, primitive.attributes)
	var indices = source.array(primitive.indices, TYPE_INT_ARRAY)
	for i in range(0, indices.size(), 3):  # Godot's front faces run clockwise
		var second = indices[i + 1]
		indices[i + 1] = indices[i + 2]
		indices[i + 2] = second
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh = ArrayMesh.new()
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	var shapes = []
	for target in primitive.get("targets", []):
		mesh.add_blend_shape(str(shapes.size()))
		shapes.append(morphed(arrays, arrays_of(source, target)))
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, shapes, UNCOMPRESSED)
	var lacks_normals = not arrays[Mesh.ARRAY_NORMAL]
	var lacks_tangents = not arrays[Mesh.ARRAY_TANGENT] and source.frame.materials[primitive.material].get("normal_map") != null
	return completed(mesh, lacks_normals, lacks_tangents) if shapes.empty() and (lacks_normals or lacks_tangents) else mesh


# The joints alone place a skinned mesh, so the skeleton takes the draw's own transform off again.
static func skeleton_of(source, draw, instance):
	var entry = source.gltf.skins[draw.node.skin]
	var binds = source.array(entry.inverseBindMatrices, TYPE_REAL_ARRAY)
	var skeleton = Skeleton.new()
	instance.skin = Skin.new()
	for i in entry.joints.size():
		skeleton.add_bone(str(i))
		skeleton.set_bone_rest(i, draw.place.affine_inverse() * draw.places[int(entry.joints[i])])
		instance.skin.add_bind(i, source.transform(binds, 16 * i))
	return skeleton


# Our shadow maps hold cut-outs, and usually both faces. Godot's settings for those would change the mesh's own picture too.
static func caster_of(instance, faces):
	var caster = instance.duplicate()
	caster.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	caster.material_override = instance.material_override.duplicate()
	if caster.material_override.params_cull_mode != SpatialMaterial.CULL_DISABLED:
		caster.material_override.params_cull_mode = CASTER_CULLS[faces]
	if caster.material_override.params_use_alpha_scissor:
		caster.material_override.params_depth_draw_mode = SpatialMaterial.DEPTH_DRAW_ALPHA_OPAQUE_PREPASS
	return caster


# Returns the first render_priority that no blended mesh has.
static func add_all(source, parent, with_blended):
	var meshes = {}
	var materials = {}
	var priority = Material.RENDER_PRIORITY_MIN
	for draw in source.draws():
		var entry = source.gltf.meshes[draw.node.mesh]
		var primitive = entry.primitives[0]
		var ours = source.frame.materials[primitive.material]
		if not meshes.has(draw.node.mesh):
			meshes[draw.node.mesh] = mesh_of(source, primitive)
			materials[draw.node.mesh] = Materials.surface(source, ours, primitive.attributes.has("COLOR_0"))
		var instance = MeshInstance.new()
		instance.mesh = meshes[draw.node.mesh]
		instance.material_override = materials[draw.node.mesh]
		if Materials.is_blended(ours):  # in our order, where Godot would go by distance
			instance.material_override = instance.material_override.duplicate()
			instance.material_override.render_priority = priority
			instance.visible = with_blended
			priority += 1
		instance.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
		var weights = entry.get("weights", [])
		for i in weights.size():
			instance.set("blend_shapes/%d" % i, weights[i])
		var holder = skeleton_of(source, draw, instance) if draw.node.has("skin") else Spatial.new()
		holder.transform = draw.place
		holder.add_child(instance)
		if ours.cast_shadow and source.has_shadows():
			holder.add_child(caster_of(instance, source.frame.shadows.faces))
		parent.add_child(holder)
	return priority
