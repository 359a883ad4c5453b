// Draws the names of rooms, meters, speech and prompts. The pen is in the stage's pixels.

import { clamp } from "../clamp";
import type { Guard, Place, Point, Prop, Room } from "../protocol";
import { camera } from "../stage/camera";
import { box, circle, colours, fill, font, line, moods, type Pen, percent, stroke } from "./pen";
import { figureSize } from "./people";

const BUBBLE_HEIGHT = 24;
const MAX_GOALS = 4;

function outlined(pen: Pen, text: string, x: number, y: number, colour: string): void {
  pen.setLineDash([]);
  [pen.strokeStyle, pen.lineWidth, pen.fillStyle] = ["rgb(11 14 23 / 75%)", 3, colour];
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

export function drawRoom(pen: Pen, { at, name, chance }: Room, showsChance: boolean): void {
  const [x, y] = camera.toStage(at);
  const isLikely = showsChance && chance !== null && chance >= 0.03;
  pen.font = font(10.5);
  outlined(pen, name.toUpperCase(), x, y, isLikely ? "#fff" : colours.muted);
  pen.font = font(15, 700);
  if (isLikely) outlined(pen, percent(chance), x, y + 16, "#fff");
}

/** A word on a dark plate. */
export function drawTag(pen: Pen, at: Point, text: string, colour: string, rise: number): void {
  const [x, y] = camera.toStage(at);
  pen.font = font(11.5, 700);
  box(pen, x, y - rise, Math.max(pen.measureText(text).width + 12, 18), 18, 9);
  fill(pen, "rgb(11 14 23 / 88%)");
  stroke(pen, colour, 1.25);
  pen.fillStyle = colour;
  pen.fillText(text, x, y - rise + 0.5);
}

/** Points the way to each gem, or with none left to each exit, that is beyond the stage or on another storey. */
export function drawGoals(pen: Pen, props: Prop[], storey: number): void {
  const goals = props.filter((prop) => prop.kind === "prize" || (prop.kind === "exit" && prop.isOpen));
  for (const { kind, at } of goals.slice(0, MAX_GOALS)) {
    const [x, y] = camera.toStage(at);
    const edge = camera.toLevel(clamp(x, 34, camera.width - 34), clamp(y, 116, camera.height - 84));
    const way = x < 0 ? "←" : x > camera.width ? "→" : y < 0 ? "↑" : y > camera.height ? "↓" : undefined;
    const where = way ?? (at.storey > storey ? "upstairs" : at.storey < storey ? "downstairs" : undefined);
    if (where)
      drawTag(
        pen,
        way ? edge : at,
        `${kind === "prize" ? "Gem" : "Exit"} ${where}`,
        kind === "prize" ? colours.prize : colours.player,
        0,
      );
  }
}

export function drawPrompt(pen: Pen, [words, at]: [string, Place]): void {
  drawTag(
    pen,
    at,
    matchMedia("(hover: hover)").matches ? `E · ${words}` : words,
    colours.paper,
    -0.7 * camera.scale - 12,
  );
}

/** Draws a guard's number, and its meter as a ring round a ? or a !. A guard beyond the stage has them at its edge. */
export function drawMeter(pen: Pen, guard: Guard): void {
  const [[x, y], body] = [camera.toStage(guard.at), 0.5 * figureSize() * camera.scale];
  const colour = `rgb(${moods[guard.awareness]})`;
  pen.font = font(10.5, 700);
  outlined(pen, String(guard.number), x + body + 3, y + body + 1, colour);
  if (guard.meter < 0.02 && guard.awareness === "Unaware") return;
  const [across, down] = [clamp(x, 14, camera.width - 14), clamp(y - body - 13, 14, camera.height - 14)];
  circle(pen, across, down, 10.5);
  fill(pen, colours.ink);
  pen.beginPath();
  pen.arc(across, down, 8.5, -Math.PI / 2, (2 * guard.meter - 0.5) * Math.PI);
  stroke(pen, colour, 2.5);
  pen.font = font(12, 800);
  pen.fillStyle = colour;
  pen.fillText({ Unaware: "", Suspicious: "?", Alert: "!" }[guard.awareness], across, down + 0.5);
}

/** Draws what guards are saying, within the stage, and stacks the bubbles that would overlap. */
export function drawSpeech(pen: Pen, guards: Guard[]): void {
  const drawn: { x: number; y: number; width: number }[] = [];
  pen.font = font(12.5);
  for (const { at, says } of guards) {
    if (says === null) continue;
    const [mouthX, mouthY] = camera.toStage(at);
    const width = Math.min(pen.measureText(says).width + 18, camera.width - 8);
    const x = clamp(mouthX, width / 2 + 4, camera.width - width / 2 - 4);
    let y = clamp(mouthY - 0.5 * figureSize() * camera.scale - 42, 64, camera.height - 84);
    const step = (y < camera.height / 3 ? 1 : -1) * (BUBBLE_HEIGHT + 3);
    while (
      drawn.some((other) => Math.abs(other.y - y) <= BUBBLE_HEIGHT && 2 * Math.abs(other.x - x) < other.width + width)
    )
      y += step;
    drawn.push({ x, y, width });
    const [tail, side] = [clamp(mouthX, x - width / 2 + 14, x + width / 2 - 14), Math.sign(mouthY - y)];
    line(pen, [tail - 5, y + side * 11, tail, y + side * 17, tail + 5, y + side * 11]);
    fill(pen, colours.paper);
    box(pen, x, y, width, BUBBLE_HEIGHT, 8);
    fill(pen, colours.paper);
    pen.fillStyle = colours.ink;
    pen.fillText(says, x, y + 0.5, width - 12);
  }
}
