// What the mouse and fingers do on the stage.

import { edit } from "../editing";
import { act } from "../play";
import type { Place } from "../protocol";
import * as state from "../state";
import { camera } from "./camera";
import { latest } from "./loop";

/** A press becomes a drag once it has moved this many pixels. */
const DRAG = 12;
/** A click in a replay picks a guard within this many pixels. */
const PICK = 30;

/** Uses the editor's tool, from where the stroke began. */
export function finishStroke(to: Place): void {
  const from = state.strokeStart.value ?? to;
  state.strokeStart.value = undefined;
  edit({ kind: "stroke", tool: state.tool.value, from, to });
}

function pickGuard(at: Place): void {
  const gaps = (latest?.guards ?? []).map((guard) => ({
    guard,
    gap: Math.hypot(guard.at.x - at.x, guard.at.z - at.z),
  }));
  const nearest = gaps.filter(({ gap }) => gap * camera.scale < PICK).sort((a, b) => a.gap - b.gap)[0];
  state.reviewedGuard.value = nearest?.guard.number;
  if (nearest) state.isReviewPlaying.value = false;
}

export function listenToPointers(canvas: HTMLCanvasElement): void {
  const pressed = new Map<number, PointerEvent>();
  /** The press that is walking the player, and whether it has become a drag. */
  let steering: { press: PointerEvent; isDrag: boolean } | undefined;
  const place = (event: MouseEvent): Place => ({
    ...camera.toLevel(event.offsetX, event.offsetY),
    storey: state.shownStorey.value,
  });
  const distance = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    steering = state.strokeStart.value = undefined;
    const at = place(event);
    if (pressed.size > 1 || event.button === 1 || state.mode.value === "check") return;
    if (state.mode.value === "replay") pickGuard(at);
    else if (state.mode.value === "edit")
      state.cursor.value = state.strokeStart.value = event.button === 0 ? at : undefined;
    else if (event.button === 2 || state.isAiming.value) act({ kind: "throw", at });
    else {
      steering = { press: event, isDrag: false };
      act({ kind: "click", at });
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    const last = pressed.get(event.pointerId);
    state.cursor.value = place(event);
    if (!last) return;
    pressed.set(event.pointerId, event);
    const other = [...pressed.values()].find((press) => press !== event);
    if (other) camera.zoomBy(distance(event, other) / Math.max(distance(last, other), 1));
    if (steering) {
      steering.isDrag ||= distance(event, steering.press) > DRAG;
      if (steering.isDrag) act({ kind: "go", at: place(event) });
    } else if (state.isInDesign() && !state.strokeStart.value) {
      camera.panBy((event.clientX - last.clientX) / pressed.size, (event.clientY - last.clientY) / pressed.size);
    }
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      pressed.delete(event.pointerId);
      if (type === "pointerup" && state.strokeStart.value) finishStroke(place(event));
      steering = state.strokeStart.value = undefined;
    });
  }
  canvas.addEventListener("pointerleave", () => (state.cursor.value = undefined));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoomBy(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 200, 0.15)));
    },
    { passive: false },
  );
}
