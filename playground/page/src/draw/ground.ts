// Draws the floor with its lamplight, and the walls. Both seldom change, so each is kept as a picture.

import { call, type Reply } from "../engine";
import type { Plan, Status } from "../protocol";
import { camera } from "../stage/camera";
import { colours, fill, line, type Pen, penOf, stroke, trace } from "./pen";

/** A navmesh stops short of the walls, so its floor is drawn this many metres wider on each side. */
const NAVMESH_MARGIN = 0.25;
/** A picture holds the whole level if that takes no more pixels than this. Otherwise it holds the stage and its surroundings. */
const MAX_PIXELS = 6e6;

interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

class Picture {
  private readonly canvas = document.createElement("canvas");
  private keys: unknown[] = [];
  private area: Area = { left: 0, top: 0, right: 0, bottom: 0 };

  /** Copies the picture to the stage. It is first painted again if any of `keys` has changed, or if it covers too little. */
  show(stage: Pen, { bounds }: Plan, keys: unknown[], paint: (pen: Pen, area: Area) => void): void {
    const { a: scale, e: shiftX, f: shiftZ } = stage.getTransform();
    const [[left, top], [right, bottom]] = bounds;
    const around = (stages: number): Area => {
      const [across, down] = [(stages * camera.width) / camera.scale, (stages * camera.height) / camera.scale];
      return {
        left: Math.floor(Math.max(left - 2, camera.x - across) * scale) / scale,
        top: Math.floor(Math.max(top - 2, camera.z - down) * scale) / scale,
        right: Math.min(right + 2, camera.x + across),
        bottom: Math.min(bottom + 2, camera.z + down),
      };
    };
    const [seen, old] = [around(0.5), this.area];
    const isCovered =
      seen.left >= old.left && seen.top >= old.top && seen.right <= old.right && seen.bottom <= old.bottom;
    if (!isCovered || [scale, ...keys].some((key, index) => key !== this.keys[index])) {
      this.keys = [scale, ...keys];
      this.area = around((right - left + 4) * (bottom - top + 4) * scale ** 2 <= MAX_PIXELS ? Infinity : 0.75);
      this.canvas.width = Math.max(Math.ceil((this.area.right - this.area.left) * scale), 1);
      this.canvas.height = Math.max(Math.ceil((this.area.bottom - this.area.top) * scale), 1);
      const pen = penOf(this.canvas);
      pen.setTransform(scale, 0, 0, scale, -this.area.left * scale, -this.area.top * scale);
      paint(pen, this.area);
    }
    stage.save();
    stage.resetTransform();
    stage.drawImage(
      this.canvas,
      Math.round(shiftX + this.area.left * scale),
      Math.round(shiftZ + this.area.top * scale),
    );
    stage.restore();
  }
}

function fillArea(pen: Pen, { left, top, right, bottom }: Area, style: string): void {
  pen.fillStyle = style;
  pen.fillRect(left - 1, top - 1, right - left + 2, bottom - top + 2);
}

function paintTiles(pen: Pen, area: Area, plan: Plan): void {
  const [[left, top]] = plan.bounds;
  const size = plan.isGrid ? plan.spacing : 2;
  if (size * camera.scale < 8) return;
  pen.beginPath();
  for (let x = left + Math.floor((area.left - left) / size) * size; x < area.right; x += size)
    trace(pen, [x, area.top, x, area.bottom]);
  for (let z = top + Math.floor((area.top - top) / size) * size; z < area.bottom; z += size)
    trace(pen, [area.left, z, area.right, z]);
  stroke(pen, "rgb(0 0 0 / 16%)", 1 / camera.scale);
}

function paintLamplight(pen: Pen, storey: number, strength: number): void {
  const glows = call("glows");
  pen.globalCompositeOperation = "lighter";
  for (const { at, range, outline } of glows.value.filter((glow) => glow.at.storey === storey)) {
    const gradient = pen.createRadialGradient(at.x, at.z, 0, at.x, at.z, range);
    // This is the curve by which a lamp's light fades in the library.
    for (let eighth = 0; eighth <= 8; eighth++) {
      gradient.addColorStop(eighth / 8, `rgb(255 176 74 / ${strength * (1 - (eighth / 8) ** 2) ** 2})`);
    }
    line(pen, glows.floats(outline));
    fill(pen, gradient);
  }
  pen.globalCompositeOperation = "source-over";
}

export class Ground {
  private readonly floor = new Picture();
  private readonly walls = new Picture();

  /** `game` tells one game from another. A replay has no status, and so no lamplight. */
  drawFloor(stage: Pen, plan: Reply<Plan>, storey: number, game: number, status: Status | null): void {
    const ambient = status?.ambientLight ?? 0.5;
    this.floor.show(stage, plan.value, [plan, storey, game, status?.lightRevision], (pen, area) => {
      fillArea(pen, area, `rgb(${14 + 9 * ambient} ${18 + 11 * ambient} ${31 + 15 * ambient})`);
      if (status) paintLamplight(pen, storey, 0.08 + 0.4 * (1 - ambient));
      paintTiles(pen, area, plan.value);
      line(pen, plan.floats(plan.value.treads[storey] ?? [0, 0]), 2);
      stroke(pen, "rgb(190 205 255 / 30%)", 0.07);
    });
  }

  /** The walls hide whatever has been drawn beyond the floor. */
  drawWalls(stage: Pen, plan: Reply<Plan>, storey: number): void {
    this.walls.show(stage, plan.value, [plan, storey], (pen, area) => {
      const { isGrid, floors, spacing } = plan.value;
      const corners = plan.floats(floors[storey] ?? [0, 0]);
      const floor = new Path2D();
      for (let index = 0; index < corners.length; index += 8) {
        // `closePath` takes quadratic time over many shapes, so each goes on to its second corner, which joins the first.
        const quad = corners.subarray(index, index + 8);
        trace(floor, [...quad, ...quad.subarray(0, 4)]);
      }
      const margin = isGrid ? 0 : NAVMESH_MARGIN;
      const widen = (metres: number, style: string) => {
        pen.lineWidth = 2 * (margin + metres);
        pen.strokeStyle = style;
        if (margin + metres > 0) pen.stroke(floor);
      };
      pen.lineJoin = isGrid ? "miter" : "round";
      fillArea(pen, area, colours.void);
      widen(isGrid ? spacing : 0.8, colours.wall);
      widen(Math.max(0.09, 1 / camera.scale), colours.rim);
      pen.globalCompositeOperation = "destination-out";
      pen.fill(floor);
      widen(0.01, colours.void);
    });
  }
}
