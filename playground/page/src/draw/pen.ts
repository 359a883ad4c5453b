// The stage's colours, and the shapes that its parts share.

import type { Awareness, Point } from "../protocol";

export type Pen = CanvasRenderingContext2D;

export const colours = {
  void: "#0a0d15",
  wall: "#303952",
  rim: "#66739a",
  ink: "#0b0e17",
  paper: "#f3f5fb",
  player: "#4fe3a1",
  fog: "#58c7ff",
  door: "#d9a05f",
  lamp: "#ffd68a",
  prize: "#ff8ad8",
  sound: "#c9a6ff",
  muted: "#a5b0cc",
};

/** The red, green and blue of a guard and its cone. */
export const moods: Record<Awareness, string> = {
  Unaware: "222 230 255",
  Suspicious: "255 204 77",
  Alert: "255 92 92",
};

export const font = (pixels: number, weight = 600) => `${weight} ${pixels}px Inter, system-ui, sans-serif`;

export function penOf(canvas: HTMLCanvasElement, options?: CanvasRenderingContext2DSettings): Pen {
  const pen = canvas.getContext("2d", options);
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

/** Adds X and Z pairs to a path, and begins anew after every `corners` of them. */
export function trace(path: CanvasPath, points: ArrayLike<number>, corners = Infinity): void {
  for (let index = 0; 2 * index < points.length; index++) {
    path[index % corners === 0 ? "moveTo" : "lineTo"](points[2 * index] ?? 0, points[2 * index + 1] ?? 0);
  }
}

export function line(pen: Pen, points: ArrayLike<number>, corners = Infinity): void {
  pen.beginPath();
  trace(pen, points, corners);
}

export function circle(pen: Pen, x: number, z: number, radius: number): void {
  pen.beginPath();
  pen.arc(x, z, radius, 0, 2 * Math.PI);
}

export function box(pen: Pen, x: number, z: number, width: number, height: number, radius: number): void {
  pen.beginPath();
  pen.roundRect(x - width / 2, z - height / 2, width, height, radius);
}

export function fill(pen: Pen, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fill();
}

export function stroke(pen: Pen, style: string, width: number, dashes: number[] = []): void {
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
}

/** Draws with the origin at a point, turned by `angle` and enlarged by `size`. */
export function around(pen: Pen, { x, z }: Point, angle: number, size: number, draw: () => void): void {
  pen.save();
  pen.translate(x, z);
  pen.rotate(angle);
  pen.scale(size, size);
  draw();
  pen.restore();
}

export function percent(share: number): string {
  return share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}
