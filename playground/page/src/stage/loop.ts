// Steps the game or the replay in each frame, draws it, and tells the panels what has changed.

import type { Signal } from "@preact/signals";

import { report } from "../attempt";
import { Painter } from "../draw/painter";
import { call, isRunning, type Reply } from "../engine";
import { step } from "../play";
import type { View } from "../protocol";
import * as state from "../state";
import { camera } from "./camera";

/** A longer frame, as after a hitch or in a hidden tab, counts as this many seconds. */
const LONGEST_FRAME = 0.1;

/** What was last drawn. */
export let latest: View | undefined;

/** Sets a signal only if its content differs, so that no panel is rendered in every frame. */
function setIfChanged<Value>(signal: Signal<Value>, value: Value): void {
  if (JSON.stringify(value) !== JSON.stringify(signal.peek())) signal.value = value;
}

function advanceGame(seconds: number): Reply<View> {
  if (state.isInGame() && !state.isPaused.value && !state.dialog.value) step(seconds);
  const view = call("view", { storey: state.chosenStorey.value });
  const { status, rooms, players } = view.value;
  if (players[0]?.at.storey !== latest?.players[0]?.at.storey) state.chosenStorey.value = undefined;
  if (status) {
    setIfChanged(state.status, {
      ...status,
      phaseTimeLeft: Math.ceil(status.phaseTimeLeft),
      light: Math.round(status.light * 10) / 10,
    });
  }
  setIfChanged(
    state.rooms,
    rooms.map((room) => ({ ...room, chance: room.chance && Math.round(room.chance * 100) / 100 })),
  );
  return view;
}

function advanceReview(seconds: number): Reply<View> | undefined {
  const story = state.review.value?.story;
  if (!story) return undefined;
  if (state.isReviewPlaying.value) {
    state.reviewFrame.value = Math.min(state.reviewFrame.value + seconds / story.interval, story.frames - 1);
    state.isReviewPlaying.value = state.reviewFrame.value < story.frames - 1;
  }
  const view = call("reviewView", {
    frame: state.reviewFrame.value,
    storey: state.chosenStorey.value,
    guard: state.reviewedGuard.value,
  });
  state.told.value = view.value.told;
  state.reviewSeconds.value = view.value.seconds;
  return view;
}

/** Runs until the function that it gives is called. */
export function run(canvas: HTMLCanvasElement): () => void {
  const painter = new Painter(canvas);
  let subject: unknown;
  let before = performance.now();

  function frame(seconds: number): void {
    const isReplay = state.mode.value === "replay";
    const plan = state.shownPlan();
    const view = plan && (isReplay ? advanceReview(seconds) : advanceGame(seconds));
    latest = view?.value;
    painter.fitCanvas();
    if (!plan || !view) return;
    const { guards, players, storey } = view.value;
    const followed =
      guards.find((guard) => isReplay && guard.number === state.reviewedGuard.value) ?? players[0] ?? guards[0];
    const shown = isReplay ? plan : state.level.value?.id;
    if (shown !== subject) camera.reset(followed?.at ?? camera);
    subject = shown;
    camera.update(plan.value.bounds, state.isInDesign() ? undefined : followed?.at, seconds);
    state.shownStorey.value = storey;
    painter.draw(plan, view);
  }

  let request = requestAnimationFrame(function each(now) {
    request = requestAnimationFrame(each);
    const seconds = Math.min(Math.max(now - before, 0) / 1000, LONGEST_FRAME);
    before = now;
    try {
      if (isRunning()) frame(seconds);
    } catch (error) {
      state.isPaused.value = true;
      void report("The game has stopped", error);
    }
  });
  return () => cancelAnimationFrame(request);
}
