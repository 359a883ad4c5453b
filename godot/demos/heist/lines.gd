class_name Lines
## The words for Hunch's events and cues.

## A line of a higher rank goes before those of a lower one.
enum Rank { MUTTER, PLAN, NEWS, CRY }

## The rank and then the lines, for each kind of event.
const EVENTS: Dictionary = {
	Hunch.EVENT_GLIMPSED: [Rank.NEWS, "Hm? Who's there?", "Did something move?"],
	Hunch.EVENT_HEARD: [Rank.NEWS, "What was that?", "I heard something."],
	Hunch.EVENT_SPOTTED: [Rank.CRY, "Thief! Stop!", "There he is!"],
	Hunch.EVENT_LOST: [Rank.MUTTER, "Where did he go?", "He can't have gone far."],
	Hunch.EVENT_CLEARED_SPOT: [Rank.MUTTER, "Only coats.", "Not in this wardrobe."],
	Hunch.EVENT_BAFFLED: [Rank.MUTTER, "Vanished into thin air..."],
	Hunch.EVENT_GAVE_UP: [Rank.MUTTER, "Back to my rounds.", "Nothing. I'll keep an eye out."],
	Hunch.EVENT_SUSPECTS_THROWER: [Rank.CRY, "Someone is throwing those!"],
	Hunch.EVENT_DISMISSED_NOISE: [Rank.NEWS, "That noise again. It's nothing."],
}

## For each kind of cue, a line about a named room, and one for a place that has no name.
const CUES: Dictionary = {
	Hunch.CUE_CLEAR: ["%s is clear.", "Nobody here."],
	Hunch.CUE_CHECKING: ["I'll check %s.", "I'll look over there."],
	Hunch.CUE_SUSPECTS: ["He must be in %s!", "He must be close!"],
	Hunch.CUE_GOING_ROUND: ["I'll go round by %s!", "I'll go round!"],
	Hunch.CUE_HOLDING: ["I'll hold %s.", "I'll hold the way out."],
	Hunch.CUE_REMEMBERS: ["%s again, I'll bet.", "The same place again, I'll bet."],
}


static func for_cue(kind: int, room: String) -> String:
	var line: String = CUES[kind][0] % room if room else CUES[kind][1]
	return line[0].to_upper() + line.substr(1)
