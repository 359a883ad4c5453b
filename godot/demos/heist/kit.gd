@tool
class_name Kit
## The primitives that all the heist's art is made from.

## The physics layers.
const WALLS: int = 1
const PEOPLE: int = 2

static var _paints: Dictionary = {}


## A material. With `glow` it shines by itself.
static func paint(color: Color, glow: float = 0.0) -> StandardMaterial3D:
	var key: Array = [color, glow]
	if not _paints.has(key):
		var material: StandardMaterial3D = StandardMaterial3D.new()
		material.albedo_color = color
		material.roughness = 0.85
		material.emission_enabled = glow > 0.0
		material.emission = color
		material.emission_energy_multiplier = glow
		_paints[key] = material
	return _paints[key]


static func put(
	parent: Node3D, mesh: Mesh, centre: Vector3, color: Color, glow: float = 0.0
) -> MeshInstance3D:
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = paint(color, glow)
	instance.position = centre
	if glow > 0.0:
		instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	parent.add_child(instance)
	return instance


## A box that stands on `foot`.
static func box(
	parent: Node3D, foot: Vector3, size: Vector3, color: Color, glow: float = 0.0
) -> MeshInstance3D:
	var mesh: BoxMesh = BoxMesh.new()
	mesh.size = size
	return put(parent, mesh, foot + Vector3.UP * size.y / 2.0, color, glow)


## A cylinder or a cone that stands on `foot`. Its size is its lower radius, height and upper
## radius.
static func cone(
	parent: Node3D, foot: Vector3, size: Vector3, color: Color, glow: float = 0.0
) -> MeshInstance3D:
	var mesh: CylinderMesh = CylinderMesh.new()
	mesh.bottom_radius = size.x
	mesh.height = size.y
	mesh.top_radius = size.z
	mesh.radial_segments = 16
	mesh.rings = 0
	return put(parent, mesh, foot + Vector3.UP * size.y / 2.0, color, glow)


static func ball(
	parent: Node3D, centre: Vector3, radius: float, color: Color, glow: float = 0.0
) -> MeshInstance3D:
	var mesh: SphereMesh = SphereMesh.new()
	mesh.radius = radius
	mesh.height = 2.0 * radius
	mesh.radial_segments = 16
	mesh.rings = 8
	return put(parent, mesh, centre, color, glow)


## An unseen box that stops bodies, and that Hunch bakes as a wall.
static func solid(parent: Node3D, foot: Vector3, size: Vector3) -> CollisionShape3D:
	var shape: BoxShape3D = BoxShape3D.new()
	shape.size = size
	return obstacle(parent, shape, foot + Vector3.UP * size.y / 2.0)


static func obstacle(parent: Node3D, shape: Shape3D, centre: Vector3) -> CollisionShape3D:
	var body: StaticBody3D = StaticBody3D.new()
	var collision: CollisionShape3D = CollisionShape3D.new()
	collision.shape = shape
	body.position = centre
	body.add_child(collision)
	parent.add_child(body)
	return collision
