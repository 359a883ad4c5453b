extends CharacterBody3D

@onready var target: HunchTarget3D = $HunchTarget3D


func _ready() -> void:
	target.caught.connect(func(_guard: Node3D) -> void: print("Caught!"))


func _physics_process(delta: float) -> void:
	var is_sneaking := Input.is_key_pressed(KEY_SHIFT)
	var keys := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	keys *= 1.5 if is_sneaking else 4.0
	target.stance = Hunch.STANCE_CROUCHING if is_sneaking else Hunch.STANCE_STANDING
	velocity = Vector3(keys.x, velocity.y, keys.y) + get_gravity() * delta
	move_and_slide()
