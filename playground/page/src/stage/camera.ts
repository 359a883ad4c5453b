// Which part of the level is on the stage, and how large.

import { clamp } from "../clamp";
import type { Plan, Point } from "../protocol";

/** The metres that are left round the floor. */
const MARGIN = 1.6;
/** The pixels at the top and the bottom of the stage that its controls cover. */
const COVERED = { top: 48, bottom: 64 };
/** Pixels in a metre. A level is not fitted to the stage at less than `READABLE`, unless the user zooms out. */
const [SMALLEST, READABLE, LARGEST] = [1.5, 15, 90];

class Camera {
  /** The point in the middle of the stage. */
  x = 0;
  z = 0;
  /** CSS pixels in a metre, and the size of the stage in those. */
  scale = READABLE;
  width = 1;
  height = 1;
  private zoom = 1;

  reset(focus: Point): void {
    [this.x, this.z, this.zoom] = [focus.x, focus.z, 1];
  }

  zoomBy(factor: number): void {
    this.zoom *= clamp(this.scale * factor, SMALLEST, LARGEST) / this.scale;
  }

  panBy(right: number, down: number): void {
    this.x -= right / this.scale;
    this.z -= down / this.scale;
  }

  /** Moves the least that brings a point well inside the stage. */
  reveal({ x, z }: Point): void {
    const [across, down] = [(0.35 * this.width) / this.scale, (0.3 * this.height) / this.scale];
    [this.x, this.z] = [clamp(this.x, x - across, x + across), clamp(this.z, z - down, z + down)];
  }

  /** Eases towards `focus`, and keeps as much of the level in view as will fit. */
  update([[left, top], [right, bottom]]: Plan["bounds"], focus: Point | undefined, seconds: number): void {
    const clear = Math.max(this.height - COVERED.top - COVERED.bottom, 1);
    const fitted = Math.min(this.width / (right - left + 2 * MARGIN), clear / (bottom - top + 2 * MARGIN));
    this.scale = clamp(clamp(fitted, READABLE, 44) * this.zoom, SMALLEST, LARGEST);
    if (focus) {
      const share = 1 - Math.exp(-6 * seconds);
      this.x += (focus.x - this.x) * share;
      this.z += (focus.z - this.z) * share;
    }
    const within = (value: number, low: number, high: number) =>
      low > high ? (low + high) / 2 : clamp(value, low, high);
    const [across, down] = [this.width / 2 / this.scale - MARGIN, this.height / 2 / this.scale - MARGIN];
    this.x = within(this.x, left + across, right - across);
    this.z = within(this.z, top + down - COVERED.top / this.scale, bottom - down + COVERED.bottom / this.scale);
  }

  toLevel(left: number, top: number): Point {
    return { x: this.x + (left - this.width / 2) / this.scale, z: this.z + (top - this.height / 2) / this.scale };
  }

  toStage({ x, z }: Point): [number, number] {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 + (z - this.z) * this.scale];
  }
}

export const camera = new Camera();
