// Draws what a check has found.

import type { Findings, Place } from "../protocol";
import { camera } from "../stage/camera";
import type { Layer } from "../state";
import { drawTag } from "./labels";
import { colours, line, type Pen, percent, stroke } from "./pen";

/** The shades grow lighter in order, so that they can be told apart without their hues. */
export const SHADES = ["#1f3a55", "#514083", "#96448c", "#d9566f", "#f9914f", "#fbe07a"];
/** The highest share of the time watched that each shade stands for. */
export const WATCHED = [0, 0.03, 0.1, 0.25, 0.5, 1];
/** The highest odds of getting away that each shade stands for, from the last shade to the first. */
export const ESCAPES = [0.15, 0.3, 0.5, 0.7, 0.85, 1];

const BAD = "#ff8577";
const OPACITY = 200;

const pixels = new Uint32Array(
  Uint8Array.from(
    SHADES.flatMap((shade) => [1, 3, 5].map((at) => parseInt(shade.slice(at, at + 2), 16)).concat(OPACITY)),
  ).buffer,
);

/** The bytes of the pixel for a value of a layer. */
export function shadeOf(layer: Layer, value: number): number {
  const step = (layer === "escaping" ? ESCAPES : WATCHED).findIndex((most) => value <= most);
  return step < 0 ? 0 : (pixels[layer === "escaping" ? SHADES.length - 1 - step : step] ?? 0);
}

/** Draws a route, solid where it is run and dotted elsewhere. The pen is in metres. */
export function drawLegs(pen: Pen, route: Findings["routes"][number], storey: number): void {
  const shown = route.legs.filter(([from, to]) => from.storey === storey || to.storey === storey);
  for (const [runs, colour, width] of [
    [undefined, colours.ink, 7],
    [true, colours.player, 3],
    [false, colours.player, 4],
  ] as const) {
    const legs = shown.filter((leg) => (runs ?? leg[2]) === leg[2]);
    line(
      pen,
      legs.flatMap(([from, to]) => [from.x, from.z, to.x, to.z]),
      2,
    );
    stroke(pen, colour, width / camera.scale, runs === false ? [0.01, 8 / camera.scale] : []);
  }
}

/** Labels the mistakes, and either the rooms' odds or the shown route's waits. The pen is in the stage's pixels. */
export function drawNotes(pen: Pen, findings: Findings, layer: Layer, shownRoute: number, storey: number): void {
  const tag = (at: Place, text: string, colour: string, rise: number) => {
    if (at.storey === storey) drawTag(pen, at, text, colour, rise);
  };
  const route = findings.routes[shownRoute];
  if (layer === "escaping") {
    for (const { at, name, odds, isTrap } of findings.rooms)
      tag(at, `${name} ${percent(odds)}${isTrap ? ", a trap" : ""}`, isTrap ? BAD : colours.paper, 0);
  } else if (route) {
    for (const { at, text } of route.waits) tag(at, text, colours.player, 0);
    if (route.tightest) tag(route.tightest, "Tightest", colours.lamp, 22);
  }
  findings.mistakes.forEach(({ at }, index) => tag(at, `Mistake ${index + 1}`, BAD, 26));
}
