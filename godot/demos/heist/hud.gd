class_name Hud
extends CanvasLayer
## The loot, the alarm, the light gem, the keys, and how the game ended.

const KEYS: String = (
	"WASD  move      Shift  run      C  sneak      E  use      Click  throw      "
	+ "P  what guards think      F5 / F9  save / load      R  restart"
)

## By phase.
const ALARMS: Array[String] = ["All quiet", "Caution", "Searching", "Alarm!"]
const ALARM_COLORS: Array[Color] = [
	Color("7f9bd6"), Color("ffe2a0"), Color("ffa033"), Color("ff5544")
]

var alarm: Label

var _goal: Label
var _gem: Label
var _prompt: Label
var _ending: Label


func _ready() -> void:
	_goal = _label(20, HORIZONTAL_ALIGNMENT_LEFT, VERTICAL_ALIGNMENT_TOP, Treasure.GOLD)
	alarm = _label(28, HORIZONTAL_ALIGNMENT_CENTER, VERTICAL_ALIGNMENT_TOP, Color.WHITE)
	_gem = _label(20, HORIZONTAL_ALIGNMENT_RIGHT, VERTICAL_ALIGNMENT_TOP, Color.WHITE)
	_prompt = _label(22, HORIZONTAL_ALIGNMENT_CENTER, VERTICAL_ALIGNMENT_BOTTOM, Color.WHITE)
	_prompt.offset_bottom = -70.0
	_ending = _label(48, HORIZONTAL_ALIGNMENT_CENTER, VERTICAL_ALIGNMENT_CENTER, Color.WHITE)
	_ending.offset_bottom = -260.0
	_label(14, HORIZONTAL_ALIGNMENT_CENTER, VERTICAL_ALIGNMENT_BOTTOM, Color("aab4c8")).text = KEYS


func show_game(game: Heist) -> void:
	var thief: Thief = game.thief
	var loot: int = game.count_loot()
	_goal.text = "Treasures  %d / %d" % [loot, game.treasures.size()]
	if loot == game.treasures.size():
		_goal.text = "Get back to the garden gate!"
	_goal.text += "\nBottles  %d" % thief.bottles
	if thief.has_key:
		_goal.text += "\nThe vault's key"
	var phase: int = game.world.get_phase()
	alarm.text = ALARMS[phase]
	if phase != Hunch.PHASE_CALM:
		alarm.text += "  %d s" % ceili(game.world.get_phase_time_left())
	alarm.modulate = ALARM_COLORS[phase]
	var is_lit: bool = game.light_on_thief > 0.4
	_gem.text = "Hidden" if thief.is_hidden() else "In the light" if is_lit else "In shadow"
	if thief.wears_livery:
		var is_passing: bool = thief.target.suspicion == 0.0 and not thief.is_trespassing()
		_gem.text += "\nPassing as a servant" if is_passing else "\nNo servant would do this"
	_gem.modulate = Lamp.COLOR if is_lit and not thief.is_hidden() else Color("7f9bd6")
	var prompt: String = thief.prompt()
	_prompt.text = "E   " + prompt if prompt else ""
	_ending.text = ["", "A clean getaway!", "Caught!", "Shot!"][game.outcome]
	if _ending.text:
		_prompt.text = "R   Play again"


func _label(size: int, across: HorizontalAlignment, down: VerticalAlignment, color: Color) -> Label:
	var label: Label = Label.new()
	label.label_settings = LabelSettings.new()
	label.label_settings.font_size = size
	label.label_settings.font_color = color
	label.label_settings.outline_size = 6
	label.label_settings.outline_color = Color(0.0, 0.0, 0.0, 0.8)
	label.horizontal_alignment = across
	label.vertical_alignment = down
	add_child(label)
	label.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT, Control.PRESET_MODE_MINSIZE, 20)
	return label
