// Draws the guards' belief, as fog or as numbers.

import { clamp } from "../clamp";
import type { Reply } from "../engine";
import type { Plan } from "../protocol";
import { camera } from "../stage/camera";
import { font, type Pen, penOf } from "./pen";

/** The most pixels in the fog's image. A larger level gets coarser ones. */
const MAX_PIXELS = 1.2e6;
/** A number needs a square of this many pixels, so several nodes may share one. */
const NUMBER_SIZE = 19;

/** The fog's colour for each step of a log scale, from one in 30,000 to certainty, as the bytes of a pixel. */
const shades = new Uint32Array(
  Uint8ClampedArray.from(
    Array.from({ length: 64 }, (_, step) => {
      const share = Math.min(step / 48, 1);
      return [30 + 190 * share ** 3.5, 96 + 150 * share ** 1.4, 255, 235 * share ** 1.35];
    }).flat(),
  ).buffer,
);

const shade = (belief: number) => shades[Math.min(Math.floor((Math.log10(belief) + 4.5) * 14), 63)] ?? 0;
const fogOf = (belief: number, weight: number) => (belief * weight > 3.2e-5 ? shade(belief * weight) : 0);

function eachNode(
  plan: Reply<Plan>,
  storey: number,
  visit: (node: number, x: number, z: number, area: number) => void,
): void {
  const nodes = plan.floats(plan.value.nodes);
  for (let index = 0; index < nodes.length; index += 4) {
    if (nodes[index + 3] === storey) visit(index / 4, nodes[index] ?? 0, nodes[index + 1] ?? 0, nodes[index + 2] ?? 0);
  }
}

/** An image of one storey, in which each pixel shows its nearest node. */
export class Fog {
  private readonly pen = penOf(document.createElement("canvas"));
  private readonly image: ImageData;
  /** Each pixel's node, or -1. */
  private readonly nodes: Int32Array;
  /** What turns a pixel's belief into a density, so that a node on open ground is no brighter for being large. */
  private readonly weights: Float32Array;
  /** The metres in a pixel, and where the image begins. */
  private readonly size: number;
  private readonly left: number;
  private readonly top: number;

  constructor(
    readonly plan: Reply<Plan>,
    readonly storey: number,
  ) {
    const { bounds, isGrid, spacing } = plan.value;
    const [[left, top], [right, bottom]] = bounds;
    const size = Math.max(
      isGrid ? spacing : Math.min(spacing, 1) * 0.7,
      Math.sqrt(((right - left) * (bottom - top)) / MAX_PIXELS),
    );
    const [width, height] = [Math.ceil((right - left) / size) + 2, Math.ceil((bottom - top) / size) + 2];
    [this.size, this.left, this.top] = [size, left - size, top - size];
    [this.pen.canvas.width, this.pen.canvas.height] = [width, height];
    this.image = new ImageData(width, height);
    this.nodes = new Int32Array(width * height).fill(-1);
    this.weights = new Float32Array(width * height);
    const gaps = new Float32Array(width * height).fill(Infinity);
    eachNode(plan, storey, (node, x, z, area) => {
      const [column, row] = [(x - this.left) / size - 0.5, (z - this.top) / size - 0.5];
      const reach = Math.max(isGrid ? 0 : clamp(Math.sqrt(area), spacing, 5) / size, 0.5);
      for (let down = Math.max(Math.ceil(row - reach), 0); down <= Math.min(row + reach, height - 1); down++) {
        for (
          let across = Math.max(Math.ceil(column - reach), 0);
          across <= Math.min(column + reach, width - 1);
          across++
        ) {
          const [pixel, gap] = [down * width + across, Math.hypot(across - column, down - row)];
          if (gap >= (gaps[pixel] ?? 0)) continue;
          gaps[pixel] = gap;
          this.nodes[pixel] = node;
          this.weights[pixel] = Math.min(spacing ** 2 / area, 1);
        }
      }
    });
  }

  /**
   * `colourOf` gives the bytes of the pixel for a node's value. Only the pixels on the stage are coloured, so that a
   * large level costs no more than a small one.
   */
  draw(stage: Pen, values: Float32Array, colourOf: (value: number, weight: number) => number = fogOf): void {
    const { width, height, data } = this.image;
    const [low, high] = [camera.toLevel(0, 0), camera.toLevel(camera.width, camera.height)];
    const pixel = (metres: number, extra: number, most: number) =>
      clamp(Math.floor(metres / this.size) + extra, 0, most);
    const [left, top] = [pixel(low.x - this.left, -1, width), pixel(low.z - this.top, -1, height)];
    const [across, down] = [pixel(high.x - this.left, 2, width) - left, pixel(high.z - this.top, 2, height) - top];
    const pixels = new Uint32Array(data.buffer);
    for (let row = top; row < top + down; row++) {
      for (let index = row * width + left; index < row * width + left + across; index++) {
        const node = this.nodes[index] ?? -1;
        pixels[index] = node < 0 ? 0 : colourOf(values[node] ?? 0, this.weights[index] ?? 0);
      }
    }
    this.pen.putImageData(this.image, 0, 0, left, top, across, down);
    const { size } = this;
    stage.drawImage(
      this.pen.canvas,
      left,
      top,
      across,
      down,
      this.left + left * size,
      this.top + top * size,
      across * size,
      down * size,
    );
  }
}

/** Writes the percentage of the belief that is in each square of floor. The pen is in the stage's pixels. */
export function drawNumbers(pen: Pen, plan: Reply<Plan>, storey: number, belief: Float32Array): void {
  const [[left, top]] = plan.value.bounds;
  const size = plan.value.spacing * Math.ceil(NUMBER_SIZE / (plan.value.spacing * camera.scale) - 0.01);
  const squares = new Map<number, { x: number; z: number; count: number; sum: number }>();
  eachNode(plan, storey, (node, x, z) => {
    const key = Math.floor((z - top) / size) * 2 ** 24 + Math.floor((x - left) / size);
    const { x: sumX, z: sumZ, count, sum } = squares.get(key) ?? { x: 0, z: 0, count: 0, sum: 0 };
    squares.set(key, { x: sumX + x, z: sumZ + z, count: count + 1, sum: sum + (belief[node] ?? 0) });
  });
  pen.font = font(Math.min(0.5 * size * camera.scale, 14));
  for (const { x, z, count, sum } of squares.values()) {
    if (sum < 0.0005) continue;
    pen.fillStyle = sum >= 0.0095 ? "#fff" : "#b5dcf7";
    pen.fillText(
      sum >= 0.0095 ? (100 * sum).toFixed(0) : (100 * sum).toFixed(1).slice(1),
      ...camera.toStage({ x: x / count, z: z / count }),
    );
  }
}
