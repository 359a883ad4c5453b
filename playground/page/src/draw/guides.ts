// Draws what only the editor or a replay shows. The pen is in metres.

import type { Reply } from "../engine";
import type { Place, Point, Summary, Tool, View } from "../protocol";
import { camera } from "../stage/camera";
import { box, circle, colours, fill, line, type Pen, stroke } from "./pen";
import { figureSize } from "./people";

export function drawPatrols(pen: Pen, { patrols, size }: Summary, storey: number): void {
  if (size) {
    pen.beginPath();
    pen.rect(0, 0, ...size);
    stroke(pen, colours.rim, 1 / camera.scale, [0.25, 0.25]);
  }
  for (const { corners } of patrols) {
    const legs = corners.slice(1).map((to, index) => [corners[index] ?? to, to]);
    const shown = legs.filter((ends) => ends.some((end) => end.storey === storey));
    line(
      pen,
      shown.flat().flatMap(({ x, z }) => [x, z]),
      2,
    );
    stroke(pen, "rgb(190 205 255 / 65%)", 0.07, [0.2, 0.25]);
  }
}

export function drawSelection(pen: Pen, { x, z }: Point): void {
  circle(pen, x, z, 0.8 * figureSize());
  stroke(pen, colours.ink, 5 / camera.scale);
  stroke(pen, "#fff", 2 / camera.scale);
}

/** Shows the cursor, and what the stroke from `start` would cover. */
export function drawStroke(pen: Pen, tool: Tool, start: Place | undefined, cursor: Place, isGrid: boolean): void {
  const middle = (value: number) => (isGrid ? Math.floor(value) + 0.5 : value);
  const [from, to] = [start ?? cursor, cursor].map(({ x, z }) => ({ x: middle(x), z: middle(z) })) as [Point, Point];
  if (["wall", "floor", "erase"].includes(tool)) {
    const [x, z, width, height] = [
      (from.x + to.x) / 2,
      (from.z + to.z) / 2,
      Math.abs(to.x - from.x) + 1,
      Math.abs(to.z - from.z) + 1,
    ];
    box(pen, x, z, width, height, 0);
    if (tool === "wall" && Math.min(width, height) > 2)
      pen.rect(x - width / 2 + 1, z - height / 2 + 1, width - 2, height - 2);
    pen.fillStyle = "rgb(88 199 255 / 30%)";
    pen.fill("evenodd");
  } else {
    line(pen, [from.x, from.z, to.x, to.z]);
    stroke(pen, colours.fog, 0.08, [0.15, 0.2]);
    box(pen, to.x, to.z, 1, 1, 0.15);
  }
  stroke(pen, colours.fog, 2 / camera.scale);
}

/** Draws a recording's fixtures and sounds, which it has only as lines. A point is a line of no length. */
export function drawLines(pen: Pen, view: Reply<View>): void {
  const [off, on, sounds] = view.value.lines;
  for (const [span, colour, dashes] of [
    [off, "rgb(217 160 95 / 30%)", [0.1, 0.2]],
    [on, "rgb(217 160 95 / 45%)", []],
    [sounds, colours.sound, [0.3, 0.2]],
  ] as const) {
    const ends = view.floats(span);
    line(pen, ends, 2);
    stroke(pen, colour, 1.5 / camera.scale, [...dashes]);
    for (let index = 0; index < ends.length; index += 4) {
      const [x = 0, z = 0, endX, endZ] = ends.subarray(index, index + 4);
      if (x !== endX || z !== endZ) continue;
      circle(pen, x, z, 0.15);
      fill(pen, colour);
    }
  }
}
