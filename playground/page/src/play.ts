// The commands that both the keys and the buttons give.

import { attempt } from "./attempt";
import { clamp } from "./clamp";
import { call } from "./engine";
import type { Action, Gait } from "./protocol";
import * as state from "./state";

/** The seconds that pass at a press of Step. */
const STEP = 0.1;

/** What the keys that are held down ask for. */
export const held = { way: [0, 0] as [number, number], isRunning: false };

export function step(seconds: number): void {
  call("step", { seconds, controls: { way: held.way, gait: held.isRunning ? "run" : state.gait.value } });
}

export function stepOnce(): void {
  state.isPaused.value = true;
  attempt("The game has stopped", () => step(STEP));
}

export function act(action: Action): void {
  state.hasMoved.value = true;
  state.isAiming.value = false;
  attempt("That cannot be done", () => call("act", { action }));
}

export function toggleGait(gait: Gait): void {
  state.gait.value = state.gait.value === gait ? "walk" : gait;
}

export function togglePause(): void {
  state.isPaused.value = !state.isPaused.value;
}

export function restart(): void {
  attempt("The game could not start", () => call("restart"));
  state.gameNumber.value++;
  state.isPaused.value = state.isAiming.value = false;
  state.gait.value = "walk";
  state.chosenStorey.value = undefined;
}

export function setMode(mode: state.Mode): void {
  const wasInDesign = state.isInDesign();
  state.mode.value = mode;
  if (state.isInDesign() && !wasInDesign) restart();
  state.cursor.value = state.strokeStart.value = state.chosenStorey.value = undefined;
}

export function changeStorey(change: number): void {
  const count = state.shownPlan()?.value.floors.length ?? 1;
  state.chosenStorey.value = clamp(state.shownStorey.value + change, 0, count - 1);
}

export function seek(frame: number): void {
  state.isReviewPlaying.value = false;
  state.reviewFrame.value = clamp(frame, 0, (state.review.value?.story.frames ?? 1) - 1);
}

export function toggleReview(): void {
  if (state.reviewFrame.value + 1 === state.review.value?.story.frames) state.reviewFrame.value = 0;
  state.isReviewPlaying.value = !state.isReviewPlaying.value;
}
