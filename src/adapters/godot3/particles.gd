# Each particle system as a MultiMesh of squares, which is how Godot draws its own CPUParticles.
extends Reference

const Materials = preload("materials.gd")


static func color(list, at = 0):
	return Color(list[at], list[at + 1], list[at + 2], list[at + 3])


# Where particle i starts in a field. One that is the same for all holds a single value.
static func start(list, i, width):
	return i * width if list.size() > width else 0


static func number(list, i):
	return list[start(list, i, 1)]


static func add_all(source, parent, facing, priority):
	for system in source.frame.particles:
		var ours = source.frame.materials[system.material]
		var squares = MultiMesh.new()
		squares.transform_format = MultiMesh.TRANSFORM_3D
		squares.color_format = MultiMesh.COLOR_FLOAT
		squares.mesh = QuadMesh.new()
		squares.instance_count = system.count
		for i in squares.instance_count:
			var turn = Basis(Vector3.BACK, deg2rad(number(system.rotation, i))).scaled(Vector3.ONE * number(system.size, i))
			squares.set_instance_transform(i, Transform(facing * turn, source.vector(system.position, start(system.position, i, 3))))
			var tint = color(ours.gradient_a).linear_interpolate(color(ours.gradient_b), number(system.age, i))
			squares.set_instance_color(i, tint * color(ours.speed_a) * color(system.color, start(system.color, i, 4)))
		var instance = MultiMeshInstance.new()
		instance.multimesh = squares
		instance.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
		instance.material_override = Materials.sprite(source, ours)
		instance.material_override.render_priority = priority
		priority += 1
		parent.add_child(instance)
