// Draws guards, their cones and the player. The pen is in metres.

import type { Reply } from "../engine";
import type { Guard, Player, View } from "../protocol";
import { camera } from "../stage/camera";
import { around, box, circle, colours, fill, line, moods, type Pen, stroke } from "./pen";

/** People are drawn larger than life, and larger still on a distant view. */
export const figureSize = () => Math.max(1.1, 16 / camera.scale);

export function drawCone(pen: Pen, view: Reply<View>, guard: Guard): void {
  const isPlain = guard.cone[0] === guard.darkCone[0];
  for (const [cone, opacity] of isPlain
    ? ([[guard.cone, 0.15]] as const)
    : ([
        [guard.cone, 0.06],
        [guard.darkCone, 0.16],
      ] as const)) {
    line(pen, view.floats(cone), 3);
    fill(pen, `rgb(${moods[guard.awareness]} / ${opacity * (guard.awareness === "Alert" ? 1.4 : 1)})`);
  }
}

export function drawRoute(pen: Pen, points: Float32Array, colour: string): void {
  const [x, z] = points.subarray(-2);
  if (points.length < 4 || x === undefined || z === undefined) return;
  // The line is drawn from its far end, so that the dots stay still while the walker moves.
  const pairs = Array.from({ length: points.length / 2 }, (_, index) => [...points.subarray(2 * index, 2 * index + 2)]);
  line(pen, pairs.reverse().flat());
  stroke(pen, colour, 0.11, [0.01, 0.34]);
  circle(pen, x, z, 0.22);
  stroke(pen, colour, 0.07);
}

export function drawGuard(pen: Pen, guard: Guard, isOnStorey: boolean): void {
  const [colour, size] = [`rgb(${moods[guard.awareness]})`, figureSize()];
  around(pen, guard.at, guard.heading, size, () => {
    box(pen, 0, 0, 0.46, 0.92, 0.22);
    if (!isOnStorey) return stroke(pen, `rgb(${moods[guard.awareness]} / 55%)`, 0.05, [0.08, 0.12]);
    stroke(pen, colours.ink, 0.14);
    fill(pen, colour);
    pen.rotate(guard.facing - guard.heading);
    line(pen, [0.08, -0.22, 0.47, 0, 0.08, 0.22]);
    stroke(pen, colours.ink, 0.08);
    fill(pen, colour);
    circle(pen, 0, 0, 0.22);
    fill(pen, "#35416b");
    stroke(pen, colours.ink, 0.05);
  });
}

export function drawPlayer(pen: Pen, player: Player, isOnStorey: boolean): void {
  around(pen, player.at, player.stance === "Hidden" ? 0 : (player.facing ?? 0), figureSize(), () => {
    if (player.stance === "Hidden" || !isOnStorey) {
      circle(pen, 0, 0, 0.62);
      return stroke(pen, colours.player, 0.08, [0.14, 0.18]);
    }
    const radius = player.stance === "Crouching" ? 0.25 : 0.35;
    circle(pen, 0, 0, radius + 0.24);
    fill(pen, "rgb(79 227 161 / 20%)");
    circle(pen, 0, 0, radius);
    stroke(pen, colours.ink, 0.14);
    fill(pen, colours.player);
    if (player.facing === null) return;
    // A thief's mask, which also shows the way that the player faces.
    box(pen, 0.35 * radius, 0, 0.62 * radius, 1.8 * radius, 0.1);
    fill(pen, colours.ink);
    for (const side of [-1, 1]) {
      circle(pen, 0.4 * radius, 0.4 * side * radius, 0.17 * radius);
      fill(pen, "#fff");
    }
  });
}
