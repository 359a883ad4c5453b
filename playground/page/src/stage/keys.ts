// What the keyboard does.

import { edit, isEqualSplit, redo, setEqualSplit, undo } from "../editing";
import * as play from "../play";
import * as state from "../state";
import { tools } from "../tools";
import { camera } from "./camera";
import { latest } from "./loop";
import { finishStroke } from "./pointer";

type Way = [number, number];
type Commands = Record<string, (() => unknown) | undefined>;

/** The pixels by which an arrow moves the view of a check. */
const PAN = 40;

const ARROWS: Record<string, Way | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** These go by where a key is, and not by its letter, so that they suit any layout. */
const WAYS: typeof ARROWS = { ...ARROWS, KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1] };

const everywhere: Commands = {
  "+": () => camera.zoomBy(1.25),
  "=": () => camera.zoomBy(1.25),
  "-": () => camera.zoomBy(0.8),
  "]": () => play.changeStorey(1),
  "[": () => play.changeStorey(-1),
  b: () =>
    (state.beliefStyle.value = ({ fog: "numbers", numbers: "off", off: "fog" } as const)[state.beliefStyle.value]),
  escape: () => {
    state.strokeStart.value = state.notice.value = undefined;
    state.isAiming.value = false;
  },
};

const inGame: Commands = {
  c: () => play.toggleGait("crouch"),
  e: () => play.act({ kind: "use" }),
  t: () => play.act({ kind: "throw" }),
  f: () => play.act({ kind: "shout" }),
  p: play.togglePause,
  ".": play.stepOnce,
  r: play.restart,
  m: () => setEqualSplit(!isEqualSplit()),
};

/** Gives the editor's cursor, which begins at the player, after moving it some cells. */
function moveCursor([right, down]: Way, cells: number) {
  const { x, z } = state.cursor.value ?? latest?.players[0]?.at ?? camera;
  const size = state.level.value?.summary.size ? 1 : 0.5;
  const snap = (value: number, change: number) => (Math.floor(value / size) + change * cells + 0.5) * size;
  const place = { x: snap(x, right), z: snap(z, down), storey: state.shownStorey.value };
  camera.reveal(place);
  return (state.cursor.value = place);
}

const inEditor: Commands = {
  ...Object.fromEntries(tools.map(({ id, key }) => [key, () => (state.tool.value = id)])),
  enter: () => finishStroke(moveCursor([0, 0], 0)),
  " ": () => {
    const place = moveCursor([0, 0], 0);
    if (state.strokeStart.value) finishStroke(place);
    else state.strokeStart.value = place;
  },
  delete: () => edit({ kind: "remove" }),
  backspace: () => edit({ kind: "remove" }),
};

const inReplay: Commands = {
  p: play.toggleReview,
  " ": play.toggleReview,
  arrowleft: () => play.seek(Math.ceil(state.reviewFrame.value) - 1),
  arrowright: () => play.seek(Math.floor(state.reviewFrame.value) + 1),
};

/** Whether the control that has the focus needs a key for itself. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest("dialog, select, textarea, input[type=text], input[type=number]")) return true;
  if (target.matches("input") && key in ARROWS) return true;
  return target.matches("input, button, summary") && [" ", "Enter"].includes(key);
}

function commandFor(event: KeyboardEvent) {
  const [key, mode, arrow] = [event.key.toLowerCase(), state.mode.value, ARROWS[event.key]];
  if (event.ctrlKey || event.metaKey) {
    const commands: Commands = { z: event.shiftKey ? redo : undo, y: redo };
    return mode === "edit" || mode === "tune" ? commands[key] : undefined;
  }
  if (mode === "edit" && arrow) {
    return () => {
      // Enter would otherwise press the tool's button, and not use the tool.
      document.querySelector("canvas")?.focus();
      moveCursor(arrow, event.shiftKey ? 5 : 1);
    };
  }
  if (mode === "check" && arrow) return () => camera.panBy(-PAN * arrow[0], -PAN * arrow[1]);
  if (event.repeat && !arrow && !".+=-".includes(key)) return undefined;
  return (
    { play: inGame, tune: inGame, edit: inEditor, check: everywhere, replay: inReplay }[mode][key] ?? everywhere[key]
  );
}

export function listenToKeys(): void {
  const down = new Set<string>();
  const hold = (isRunning: boolean) => {
    const ways = [...down].map<Way>((code) => WAYS[code] ?? [0, 0]);
    play.held.way = ways.reduce<Way>((sum, [x, z]) => [sum[0] + x, sum[1] + z], [0, 0]);
    play.held.isRunning = isRunning;
  };
  addEventListener("keydown", (event) => {
    if (isTaken(event) || event.altKey) return;
    const isMove = state.isInGame() && event.code in WAYS && !event.ctrlKey && !event.metaKey;
    const command = isMove ? () => (state.hasMoved.value = down.add(event.code).size > 0) : commandFor(event);
    if (command) event.preventDefault();
    command?.();
    hold(event.shiftKey);
  });
  addEventListener("keyup", (event) => {
    down.delete(event.code);
    hold(event.shiftKey);
  });
  addEventListener("blur", () => {
    down.clear();
    hold(false);
  });
}
