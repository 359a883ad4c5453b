// Draws doors, lamps, lockers and the like. The pen is in metres.

import type { Prop } from "../protocol";
import { around, box, circle, colours, fill, line, type Pen, stroke } from "./pen";

function drawDoor(pen: Pen, width: number, swing: number): void {
  // A wide doorway has two leaves, so that neither sweeps far into the room.
  const hinges = width > 1.3 ? [-1, 1] : [-1];
  line(pen, [-width / 2, 0, width / 2, 0]);
  stroke(pen, "rgb(217 160 95 / 35%)", 0.06, [0.1, 0.16]);
  for (const side of hinges) {
    const [length, angle] = [width / hinges.length - 0.08, swing * 1.45];
    line(pen, [(side * width) / 2, 0, side * (width / 2 - length * Math.cos(angle)), length * Math.sin(angle)]);
    stroke(pen, colours.ink, 0.34);
    stroke(pen, colours.door, 0.22);
  }
}

function drawLamp(pen: Pen, isLit: boolean): void {
  circle(pen, 0, 0, 0.19);
  fill(pen, isLit ? "#fff6dd" : colours.ink);
  if (!isLit) return stroke(pen, colours.muted, 0.07);
  const angles = Array.from({ length: 8 }, (_, ray) => (ray * Math.PI) / 4);
  line(
    pen,
    angles.flatMap((angle) => [0.3, 0.41].flatMap((out) => [out * Math.cos(angle), out * Math.sin(angle)])),
    2,
  );
  stroke(pen, colours.lamp, 0.06);
}

function drawLocker(pen: Pen): void {
  box(pen, 0, 0, 0.86, 0.86, 0.12);
  fill(pen, "#23575b");
  stroke(pen, "#6fc7c1", 0.07);
  line(pen, [0, -0.4, 0, 0.4, -0.14, -0.08, -0.14, 0.08, 0.14, -0.08, 0.14, 0.08], 2);
  stroke(pen, "#6fc7c1", 0.06);
}

function drawPrize(pen: Pen, seconds: number): void {
  circle(pen, 0, 0, 0.62 + 0.06 * Math.sin(3 * seconds));
  fill(pen, "rgb(255 138 216 / 20%)");
  line(pen, [-0.42, -0.1, -0.22, -0.34, 0.22, -0.34, 0.42, -0.1, 0, 0.42, -0.42, -0.1]);
  fill(pen, colours.prize);
  line(pen, [-0.42, -0.1, 0.42, -0.1, -0.14, -0.1, 0, 0.42, 0.14, -0.1, 0, 0.42], 2);
  stroke(pen, "#fff", 0.04);
}

function drawExit(pen: Pen, isOpen: boolean, seconds: number): void {
  const colour = isOpen ? colours.player : "#7fa898";
  box(pen, 0, 0, 1.2, 1.2, 0.2);
  fill(pen, "rgb(11 14 23 / 75%)");
  fill(pen, `rgb(79 227 161 / ${isOpen ? 0.25 + 0.1 * Math.sin(4 * seconds) : 0.08})`);
  stroke(pen, colour, 0.07, isOpen ? [] : [0.16, 0.16]);
  line(
    pen,
    [-0.05, -0.3, -0.32, -0.3, -0.32, 0.3, -0.05, 0.3, -0.08, 0, 0.34, 0, 0.17, -0.17, 0.34, 0, 0.34, 0, 0.17, 0.17],
    4,
  );
  stroke(pen, colour, 0.08);
}

export function drawProp(pen: Pen, prop: Prop, seconds: number): void {
  around(pen, prop.at, prop.kind === "door" ? prop.angle : 0, 1, () => {
    switch (prop.kind) {
      case "door":
        return drawDoor(pen, prop.width, prop.swing);
      case "lamp":
        return drawLamp(pen, prop.isLit);
      case "locker":
        return drawLocker(pen);
      case "prize":
        return drawPrize(pen, seconds);
      case "exit":
        return drawExit(pen, prop.isOpen, seconds);
      case "bottle":
        circle(pen, 0, -0.8 * prop.height, 0.15 + 0.07 * prop.height);
        return fill(pen, colours.sound);
      case "noise":
        pen.globalAlpha = 1 - prop.age;
        for (const share of [1, 0.6]) {
          circle(pen, 0, 0, share * Math.sqrt(prop.age * prop.range));
          stroke(pen, colours.sound, 0.1);
        }
    }
  });
}
