class_name Lines
## The words for Hunch's events, clues, chores and cues.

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

## The servant has only these.
const SERVANT_EVENTS: Dictionary = {
	Hunch.EVENT_GLIMPSED: [Rank.NEWS, "Is someone there?"],
	Hunch.EVENT_HEARD: [Rank.NEWS, "Oh! What was that?"],
	Hunch.EVENT_SPOTTED: [Rank.CRY, "A thief! I must get help!"],
}

## The rank and the line for each kind of clue. A line takes the name of its room or its prize.
const CLUES: Dictionary = {
	Hunch.CLUE_DOOR: [Rank.NEWS, "Who left this door open?"],
	Hunch.CLUE_LAMP: [Rank.NEWS, "The lamp is out in %s."],
	Hunch.CLUE_PRIZE: [Rank.CRY, "%s is gone!"],
	Hunch.CLUE_EMPTY_POST: [Rank.NEWS, "Nobody is watching %s."],
	Hunch.CLUE_STUNNED_MATE: [Rank.CRY, "Man down in %s!"],
}

## Shutting a door is too common to talk about.
const CHORES: Dictionary = {
	Hunch.CHORE_LIGHT_LAMP: "There, that's better.",
	Hunch.CHORE_WAKE_MATE: "Wake up! Who did this?",
}

const REPORT: String = "Help! Quick, in %s!"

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
	var line: String = CUES[kind][0 if room else 1]
	return fill(line, room)


## Puts a name into a line that has a gap for one.
static func fill(pattern: String, subject: String) -> String:
	var line: String = pattern.replace("%s", subject if subject else "here")
	return line[0].to_upper() + line.substr(1)
