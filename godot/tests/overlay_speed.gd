extends "speed_case.gd"
## Prints what the overlay costs on 10,000 nodes, beside the frame that it shows. No time is
## checked.

const FRAMES: int = 600
const NOTE: String = "NOTE %s, %d nodes: frame %.3f ms, overlay %.3f ms (%.1f frames)"


func _init() -> void:
	RenderingServer.render_loop_enabled = false


func test_the_overlay_on_ten_thousand_nodes(kind: String) -> void:
	start_hunt(kind, 9)
	var overlay: Node = rig.add("HunchOverlay")
	var frame_ms: float = 0
	var overlay_ms: float = 0
	for frame: int in FRAMES:
		frame_ms += await time_frame() / FRAMES
		var began: int = Time.get_ticks_usec()
		overlay.refresh()
		overlay_ms += (Time.get_ticks_usec() - began) / (1000.0 * FRAMES)
	check_still_hunting()
	var nodes: int = rig.world.level.get_node_count()
	check(nodes >= 10_000, "the level is too small")
	print(NOTE % [kind, nodes, frame_ms, overlay_ms, overlay_ms / frame_ms])
