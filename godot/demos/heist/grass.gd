@tool
extends HunchScreen3D
## A bed of tall grass, which hides someone who crouches in it.

const TUFTS_PER_SQUARE_METRE: float = 9.0


func _ready() -> void:
	var blade: CylinderMesh = CylinderMesh.new()
	blade.top_radius = 0.0
	blade.bottom_radius = 0.07
	blade.height = size.y
	blade.radial_segments = 4
	blade.rings = 0
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	var bed: SurfaceTool = SurfaceTool.new()
	for tuft: int in roundi(size.x * size.z * TUFTS_PER_SQUARE_METRE):
		var place: Vector3 = Vector3(random.randf() - 0.5, 0.0, random.randf() - 0.5) * size
		var lean: Basis = Basis(Vector3.BACK, random.randf_range(-0.25, 0.25))
		bed.append_from(blade, 0, Transform3D(lean, place))
	Kit.put(self, bed.commit(), Vector3.ZERO, Color("6f9a4a"), 0.05)
