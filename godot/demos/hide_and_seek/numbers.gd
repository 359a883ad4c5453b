class_name Numbers
extends Node2D
## Writes each tile's probability on it.

enum Style { NONE, PERCENT, LOG }

const FONT_SIZE: int = 11

@export var world: HunchWorld2D

var style: Style = Style.NONE


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if style == Style.NONE:
		return
	var places: PackedVector2Array = world.get_node_positions()
	var belief: PackedFloat32Array = world.get_belief()
	for node: int in belief.size():
		var corner: Vector2 = to_local(places[node]) + Vector2(-Board.TILE / 2.0, 4.0)
		var color: Color = Color(1, 1, 1, clampf(0.45 + 60.0 * belief[node], 0.0, 1.0))
		var text: String = label(belief[node])
		draw_string(
			ThemeDB.fallback_font,
			corner,
			text,
			HORIZONTAL_ALIGNMENT_CENTER,
			Board.TILE,
			FONT_SIZE,
			color
		)


## A percentage, or a power of ten. A tile that is ruled out gets nothing.
func label(probability: float) -> String:
	if style == Style.LOG:
		return "%.1f" % (log(probability) / log(10.0)) if probability > 0.0 else ""
	if probability < 0.0005:
		return ""
	return ("%.0f" if probability >= 0.1 else "%.1f") % (100.0 * probability)
