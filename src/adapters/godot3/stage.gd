# A Viewport that holds one frame of an export, and draws it once.
extends Reference

const Lights = preload("lights.gd")
const Meshes = preload("meshes.gd")
const Particles = preload("particles.gd")

const TONE_MAPS = {
	"none": Environment.TONE_MAPPER_LINEAR,
	"reinhard": Environment.TONE_MAPPER_REINHARDT,
	"hable": Environment.TONE_MAPPER_FILMIC,
	"aces": Environment.TONE_MAPPER_ACES,
}
const SAMPLES = {1: Viewport.MSAA_DISABLED, 4: Viewport.MSAA_4X}


static func camera_of(source):
	var ours = source.frame.camera
	var camera = Camera.new()
	camera.transform = source.transform(ours.view).affine_inverse()
	var half_height = 1 / ours.projection[5]
	if ours.orthographic:
		camera.set_orthogonal(2 * half_height, ours.near, ours.far)
	else:
		camera.set_perspective(rad2deg(2 * atan(half_height)), ours.near, ours.far)
	return camera


static func add_sky(source, environment):
	var ours = source.frame.environment
	var light = Image.new()
	light.load(source.folder.plus_file(ours.panorama))
	var panorama = ImageTexture.new()
	panorama.create_from_image(light, Texture.FLAGS_DEFAULT)
	environment.background_sky = PanoramaSky.new()
	environment.background_sky.panorama = panorama
	environment.background_energy = ours.intensity
	# The middle of Godot's panorama looks along +Z, and of ours along +X.
	environment.background_sky_orientation = Basis(Vector3.UP, deg2rad(ours.rotation + 90))
	environment.background_mode = Environment.BG_COLOR_SKY
	if ours.backdrop != null:  # Godot has filtered the light by now, so the camera may be shown another picture
		var backdrop = source.image(ours.backdrop)
		backdrop.crop(backdrop.get_width() - 1, backdrop.get_height())
		panorama.create_from_image(backdrop, Texture.FLAG_FILTER | Texture.FLAG_REPEAT)
		environment.background_mode = Environment.BG_SKY


static func environment_of(source):
	var frame = source.frame
	var environment = Environment.new()
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = source.srgb(frame.background)
	environment.ambient_light_color = source.srgb(frame.ambient)
	environment.tonemap_mode = TONE_MAPS[frame.post.tonemap]
	environment.tonemap_exposure = pow(2, frame.post.exposure)
	if frame.environment:
		add_sky(source, environment)
	if frame.get("fog"):
		environment.fog_enabled = true
		environment.fog_color = source.srgb(frame.fog.color)
		environment.fog_depth_begin = frame.fog.near
		environment.fog_depth_end = frame.fog.far
	return environment


static func build(source, pass_name):
	var viewport = Viewport.new()
	viewport.size = Vector2(source.frame.image.width, source.frame.image.height)
	viewport.own_world = true
	viewport.render_target_update_mode = Viewport.UPDATE_ONCE
	var camera = camera_of(source)
	viewport.add_child(camera)
	viewport.msaa = SAMPLES[int(source.frame.image.samples)]
	var priority = Meshes.add_all(source, viewport, pass_name == "color")
	if pass_name == "albedo":
		viewport.debug_draw = Viewport.DEBUG_DRAW_UNSHADED
		camera.environment = Environment.new()
		camera.environment.background_mode = Environment.BG_COLOR
		return viewport
	camera.environment = environment_of(source)
	for light in source.frame.lights:
		viewport.add_child(Lights.light_of(source, light))
	if source.has_shadows():  # without an atlas for lamps, not even the sun casts a shadow
		viewport.shadow_atlas_size = ProjectSettings.get("rendering/quality/shadow_atlas/size")
	Particles.add_all(source, viewport, camera.transform.basis, priority)
	return viewport
