class_name Speech
extends Control
## The speech bubble. There is only one, so lines never overlap, and speakers take turns.

signal said(speaker: Watchman, text: String)

## A line is up for this long, and for longer by each letter. No cue outlasts the squad's `cue_gap`.
const BASE_TIME: float = 1.3
const LETTER_TIME: float = 0.045

## A cry cuts a lesser line short, but only once that has been up for long enough to read.
const LEAST_TIME: float = 0.8

## A line that has waited this long is dropped, since it may no longer be true.
const PATIENCE: float = 2.5

## Nobody repeats a line within this time.
const ECHO_TIME: float = 8.0

const FONT_SIZE: int = 20
const PADDING: Vector2 = Vector2(12.0, 6.0)
const TAIL: float = 14.0
const PAPER: Color = Color("f4efe2")
const INK: Color = Color("22202a")
const CRY_INK: Color = Color("b3261e")

## The bubble keeps out of these margins, where the HUD is: left, top, right and bottom.
const MARGINS: Vector4 = Vector4(12.0, 84.0, 12.0, 110.0)


class Line:
	var speaker: Watchman
	var text: String
	var rank: Lines.Rank
	var time: float


## The bubble keeps clear of the thief.
@export var thief: Thief

var current: Line

var _waiting: Array[Line] = []
var _clock: float = 0.0
var _last_said: Dictionary = {}
var _style: StyleBoxFlat = StyleBoxFlat.new()


func _ready() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	_style.bg_color = PAPER
	_style.set_corner_radius_all(10)


func _process(delta: float) -> void:
	queue_redraw()
	if get_tree().paused:
		return
	_clock += delta
	_waiting.assign(_waiting.filter(_is_fresh))
	if current and (_is_over(current) or current.speaker.is_down()):
		current = null
	if not current and _waiting:
		var next: Line = _waiting.pop_front()
		_begin(next)


## Queues a line behind all those of its own rank or a higher one.
func say(speaker: Watchman, text: String, rank: Lines.Rank) -> void:
	var line: Line = _line(speaker, text, rank)
	if rank == Lines.Rank.CRY:
		# What he has just seen puts an end to his own doubts and plans.
		var stands: Callable = func(other: Line) -> bool:
			return other.speaker != speaker or other.rank == rank
		_waiting.assign(_waiting.filter(stands))
		current = current if current and stands.call(current) else null
	var ahead: Array = _waiting.filter(func(other: Line) -> bool: return other.rank >= rank)
	_waiting.insert(ahead.size(), line)


## Drops every other line for this one, as when the game ends.
func say_last(speaker: Watchman, text: String) -> void:
	hush()
	_begin(_line(speaker, text, Lines.Rank.CRY))


## Drops the lines that a speaker has yet to say.
func withdraw(speaker: Watchman) -> void:
	_waiting.assign(_waiting.filter(func(line: Line) -> bool: return line.speaker != speaker))


func hush() -> void:
	_waiting.clear()
	current = null


func _line(speaker: Watchman, text: String, rank: Lines.Rank) -> Line:
	var line: Line = Line.new()
	line.speaker = speaker
	line.text = text
	line.rank = rank
	line.time = _clock
	return line


func _begin(line: Line) -> void:
	current = line
	line.time = _clock
	_last_said[line.text] = _clock
	said.emit(line.speaker, line.text)


func _is_fresh(line: Line) -> bool:
	var is_echo: bool = _clock - _last_said.get(line.text, -INF) < ECHO_TIME
	return _clock - line.time < PATIENCE and not is_echo and not line.speaker.is_down()


func _is_over(line: Line) -> bool:
	var is_cut: bool = (
		_waiting and _waiting[0].rank == Lines.Rank.CRY and line.rank < Lines.Rank.CRY
	)
	var length: float = LEAST_TIME if is_cut else BASE_TIME + LETTER_TIME * line.text.length()
	return _clock - line.time > length


func _draw() -> void:
	if not current:
		return
	var camera: Camera3D = get_viewport().get_camera_3d()
	var feet: Vector3 = current.speaker.global_position
	var rise: float = feet.y - thief.global_position.y
	var is_elsewhere: bool = absf(rise) > House.STOREY * 0.6
	var text: String = current.text
	if is_elsewhere:
		text = "(%s) %s" % ["Upstairs" if rise > 0.0 else "Downstairs", text]
	var font: Font = get_theme_default_font()
	var extent: Vector2 = font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE)
	extent += 2.0 * PADDING

	var tip: Vector2 = camera.unproject_position(feet + Vector3.UP * 2.9)
	var bubble: Rect2 = _on_screen(tip - Vector2(extent.x / 2.0, extent.y + TAIL), extent)
	var head: Vector2 = camera.unproject_position(feet + Vector3.UP * 1.6)
	var player: Vector2 = camera.unproject_position(thief.global_position + Vector3.UP)
	if bubble.grow(45.0).has_point(player) or bubble.grow(10.0).has_point(head):
		tip = camera.unproject_position(feet) + Vector2.DOWN * TAIL
		bubble = _on_screen(tip + Vector2(-extent.x / 2.0, TAIL), extent)

	if not is_elsewhere:
		var root: Vector2 = tip.clamp(bubble.position + PADDING * 2, bubble.end - PADDING * 2)
		var tail: Vector2 = (tip - root).limit_length(2.0 * TAIL)
		var side: Vector2 = tail.orthogonal().normalized() * 9.0
		draw_primitive([root - side, root + side, root + tail], [PAPER], [])
	draw_style_box(_style, bubble)
	var start: Vector2 = bubble.position + PADDING + Vector2.DOWN * font.get_ascent(FONT_SIZE)
	var ink: Color = CRY_INK if current.rank == Lines.Rank.CRY else INK
	draw_string(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE, ink)


func _on_screen(corner: Vector2, extent: Vector2) -> Rect2:
	var last: Vector2 = get_viewport_rect().size - Vector2(MARGINS.z, MARGINS.w) - extent
	return Rect2(corner.clamp(Vector2(MARGINS.x, MARGINS.y), last), extent)
