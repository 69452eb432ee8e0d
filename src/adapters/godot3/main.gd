# The back end of Godot 3: it answers touchstone's requests (docs/real-engines.md), one in each turn of the main loop.
extends SceneTree

const Export = preload("export.gd")
const Limits = preload("limits.gd")
const Stage = preload("stage.gd")

var request  # the one that is being drawn
var viewport


func _initialize():
	var version = Engine.get_version_info()
	var device = "Godot %d.%d.%d on %s" % [version.major, version.minor, version.patch, VisualServer.get_video_adapter_name()]
	print("@touchstone ready unposed ", to_json({"device": device}))


func _idle(_delta):
	if request:
		finish()
	# Godot cannot read a pipe itself. There is never more than one line in it.
	var lines = []
	OS.execute("head", ["-n", "1"], true, lines)
	if lines.empty() or lines[0].empty():
		return true
	request = parse_json(lines[0])
	var source = Export.new(request["export"])
	var excuse = Limits.excuse(source, request["pass"])
	viewport = Stage.build(source, request["pass"]) if excuse == "" else null
	if excuse:
		print("@touchstone skip Godot 3 ", excuse)
		request = null
	elif viewport:
		viewport = on_screen(viewport)
		root.add_child(viewport)
	else:  # an error in a script only ends its function
		quit(1)
	return false


# Shows the picture in an 8-bit target, as a window does. Reading Godot's own 10-bit target would round it down.
func on_screen(picture):
	var screen = Viewport.new()
	screen.size = picture.size
	screen.usage = Viewport.USAGE_2D
	screen.transparent_bg = true
	screen.render_target_update_mode = Viewport.UPDATE_ONCE
	var sprite = Sprite.new()
	sprite.centered = false
	sprite.texture = picture.get_texture()
	screen.add_child(picture)
	screen.add_child(sprite)
	return screen


func finish():
	var image = viewport.get_texture().get_data()
	var error = image.save_png(request.out)
	viewport.free()
	request = null
	if error:
		printerr("the picture could not be written: error ", error)
	print("@touchstone done")
