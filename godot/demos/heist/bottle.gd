class_name Bottle
extends RigidBody3D
## A thrown bottle. Guards hear it smash, and go to look.

const FLIGHT_TIME: float = 0.7
const COLOR: Color = Color("7fd6a0")


func _init() -> void:
	collision_layer = 0
	collision_mask = Kit.WALLS
	contact_monitor = true
	max_contacts_reported = 1
	continuous_cd = true
	var collision: CollisionShape3D = CollisionShape3D.new()
	var shape: SphereShape3D = SphereShape3D.new()
	shape.radius = 0.15
	collision.shape = shape
	add_child(collision)
	Kit.cone(self, Vector3.DOWN * 0.15, Vector3(0.08, 0.22, 0.08), COLOR, 0.8)
	Kit.cone(self, Vector3.UP * 0.07, Vector3(0.08, 0.16, 0.02), COLOR, 0.8)
	body_entered.connect(_smash, CONNECT_ONE_SHOT)


func throw(from: Vector3, to: Vector3) -> void:
	var gravity: float = ProjectSettings.get_setting("physics/3d/default_gravity")
	global_position = from
	linear_velocity = (to - from) / FLIGHT_TIME + Vector3.UP * gravity * FLIGHT_TIME / 2.0
	angular_velocity = Vector3(9.0, 0.0, 5.0)


func _smash(_body: Node) -> void:
	var noise: HunchNoise3D = HunchNoise3D.new()
	get_parent().add_child(noise)
	# A fast body is a little way into whatever it has hit.
	noise.global_position = global_position + Vector3.UP * 0.1
	noise.make_noise()

	var ring: TorusMesh = TorusMesh.new()
	ring.inner_radius = 0.96
	var ripple: MeshInstance3D = Kit.put(noise, ring, Vector3.ZERO, COLOR, 1.0)
	var tween: Tween = noise.create_tween()
	tween.tween_property(ripple, "scale", Vector3(3.0, 0.1, 3.0), 0.5).from(Vector3.ONE * 0.1)
	tween.tween_callback(noise.queue_free)
	queue_free()
