# Reads an export (docs/export.md) into Godot's own types.
extends Reference

const COMPONENTS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
const UNSIGNED_SHORT = 5123

var folder
var frame
var gltf
var buffer
var textures = {}


func _init(path):
	folder = path
	frame = parse_json(bytes("frame.json").get_string_from_utf8())
	gltf = parse_json(bytes("scene.gltf").get_string_from_utf8())
	buffer = bytes("scene.bin") if gltf.has("buffers") else null


func bytes(name, offset = 0):
	var file = File.new()
	file.open(folder.plus_file(name), File.READ)
	file.seek(offset)
	return file.get_buffer(file.get_len() - offset)


static func vector(list, at = 0):
	return Vector3(list[at], list[at + 1], list[at + 2])


static func transform(matrix, at = 0):
	return Transform(vector(matrix, at), vector(matrix, at + 4), vector(matrix, at + 8), vector(matrix, at + 12))


# Godot takes every colour of a light or material as sRGB, and decodes it.
static func srgb(list, gain = 1.0):
	var color = Color(0, 0, 0, list[3] if list.size() > 3 else 1.0)
	for i in 3:
		var linear = list[i] * gain
		color[i] = 12.92 * linear if linear < 0.0031308 else 1.055 * pow(linear, 1 / 2.4) - 0.055
	return color


func has_shadows():
	for light in frame.lights:
		if light.get("shadow"):
			return true
	return false


func components(accessor):
	return COMPONENTS[gltf.accessors[accessor].type]


# As one of Godot's packed arrays, whose items have `width` components.
func array(index, type, width = 1):
	var accessor = gltf.accessors[index]
	var view = gltf.bufferViews[accessor.bufferView]
	var start = view.byteOffset + accessor.get("byteOffset", 0)
	var count = int(accessor.count) * components(index)
	var stream = StreamPeerBuffer.new()
	if accessor.componentType == UNSIGNED_SHORT:
		stream.data_array = buffer.subarray(start, start + 2 * count - 1)
		var numbers = PoolIntArray()
		for _i in count:
			numbers.append(stream.get_u16())
		return numbers
	# With this header the bytes are what Godot itself would have stored.
	stream.put_u32(type)
	stream.put_u32(count / width)
	stream.put_data(buffer.subarray(start, start + 4 * count - 1))
	return bytes2var(stream.data_array)


func image(index):
	var entry = frame.textures[index]
	var result = Image.new()
	var format = Image.FORMAT_RGBAF if entry.format == "rgba32f" else Image.FORMAT_RGBA8
	result.create_from_data(entry.width, entry.height, entry.levels > 1, format, bytes(entry.file, entry.offset))
	return result


# With our mip levels. Null for no map.
func texture(map):
	if not map:
		return null
	var mipmapped = Texture.FLAG_FILTER | Texture.FLAG_MIPMAPS
	var filters = {"nearest": 0, "bilinear": Texture.FLAG_FILTER, "trilinear": mipmapped, "anisotropic": mipmapped | Texture.FLAG_ANISOTROPIC_FILTER}
	var wraps = {"clamp": 0, "repeat": Texture.FLAG_REPEAT, "mirror": Texture.FLAG_REPEAT | Texture.FLAG_MIRRORED_REPEAT}
	var flags = filters[map.filter] | wraps[map.wrap_u]
	var key = "%d %d" % [map.texture, flags]
	if not textures.has(key):
		textures[key] = ImageTexture.new()
		textures[key].create_from_image(image(map.texture), flags)
	return textures[key]


# The nodes that hold a mesh, in the order of drawing. Each is {node, place}, with its transform in the world.
func draws():
	var found = []
	var places = node_places()
	for index in gltf.get("nodes", []).size():
		if gltf.nodes[index].has("mesh"):
			found.append({"node": gltf.nodes[index], "place": places[index], "places": places})
	return found


func node_places():
	var places = {}
	var waiting = gltf.scenes[0].get("nodes", []).duplicate()
	while not waiting.empty():
		var index = int(waiting.pop_back())
		var node = gltf.nodes[index]
		places[index] = places.get(index, Transform()) * (transform(node.matrix) if node.has("matrix") else Transform())
		for child in node.get("children", []):
			places[int(child)] = places[index]
			waiting.append(child)
	return places
