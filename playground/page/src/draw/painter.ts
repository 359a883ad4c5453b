// Draws one frame of the stage, layer by layer.

import type { Reply } from "../engine";
import type { Plan, View } from "../protocol";
import { camera } from "../stage/camera";
import * as state from "../state";
import { drawNumbers, Fog } from "./belief";
import { drawLegs, drawNotes, shadeOf } from "./findings";
import { Ground } from "./ground";
import { drawLines, drawPatrols, drawSelection, drawStroke } from "./guides";
import { drawGoals, drawMeter, drawPrompt, drawRoom, drawSpeech, drawTag } from "./labels";
import { colours, moods, type Pen, penOf } from "./pen";
import { drawCone, drawGuard, drawPlayer, drawRoute } from "./people";
import { drawProp } from "./props";

/** A finer canvas than this costs much more, and looks no better. */
const MAX_PIXEL_RATIO = 2;

const shownFindings = () => (state.mode.value === "check" ? state.findings.value : undefined);

export class Painter {
  private readonly pen: Pen;
  private readonly ground = new Ground();
  private fog: Fog | undefined;
  private ratio = 1;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.pen = penOf(canvas, { alpha: false });
  }

  /** Gives the canvas the size that it has on the page, and clears it. */
  fitCanvas(): void {
    const { canvas, pen } = this;
    [camera.width, camera.height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
    this.ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [Math.round(camera.width * this.ratio), Math.round(camera.height * this.ratio)];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    pen.resetTransform();
    pen.fillStyle = colours.void;
    pen.fillRect(0, 0, width, height);
    pen.lineCap = pen.lineJoin = "round";
    [pen.textAlign, pen.textBaseline] = ["center", "middle"];
  }

  draw(plan: Reply<Plan>, view: Reply<View>): void {
    const belief = view.floats(state.beliefStyle.value === "off" ? [0, 0] : view.value.belief);
    this.useMetres();
    this.drawLevel(plan, view, belief);
    this.usePixels();
    const isNumbers = state.beliefStyle.value === "numbers" && belief.length > 0;
    if (isNumbers) drawNumbers(this.pen, plan, view.value.storey, belief);
    // The odds of getting away come with the rooms' names.
    for (const room of shownFindings() && state.layer.value === "escaping" ? [] : view.value.rooms) {
      if (room.at.storey === view.value.storey && !isNumbers) drawRoom(this.pen, room, belief.length > 0);
    }
    this.useMetres();
    this.drawPeople(view);
    this.usePixels();
    this.drawLabels(view.value);
  }

  private useMetres(): void {
    const [scale, [left, top]] = [camera.scale * this.ratio, camera.toStage({ x: 0, z: 0 })];
    // Whole pixels keep the pictures of the ground sharp.
    this.pen.setTransform(scale, 0, 0, scale, Math.round(left * this.ratio), Math.round(top * this.ratio));
  }

  private usePixels(): void {
    this.pen.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
  }

  private fogFor(plan: Reply<Plan>, storey: number): Fog {
    if (this.fog?.plan !== plan || this.fog.storey !== storey) this.fog = new Fog(plan, storey);
    return this.fog;
  }

  private drawLevel(plan: Reply<Plan>, view: Reply<View>, belief: Float32Array): void {
    const [{ pen }, { storey, status, guards, props, seconds }] = [this, view.value];
    this.ground.drawFloor(pen, plan, storey, state.gameNumber.value, status);
    // A cone on a waypoint graph can reach past the picture of the walls, which would otherwise hide it.
    const [[left, top], [right, bottom]] = plan.value.bounds;
    pen.save();
    pen.beginPath();
    pen.rect(left - 1, top - 1, right - left + 2, bottom - top + 2);
    pen.clip();
    for (const guard of guards) drawCone(pen, view, guard);
    const [findings, layer] = [shownFindings(), state.layer.value];
    if (findings) {
      const [standing, crouching, escaping] = findings.value.layers;
      const values = findings.floats({ standing, crouching, escaping }[layer]);
      this.fogFor(plan, storey).draw(pen, values, (value) => shadeOf(layer, value));
    } else if (belief.length > 0) {
      pen.globalAlpha = state.beliefStyle.value === "numbers" ? 0.35 : 1;
      this.fogFor(plan, storey).draw(pen, belief);
      pen.globalAlpha = 1;
    }
    drawLines(pen, view);
    pen.restore();
    this.ground.drawWalls(pen, plan, storey);
    for (const prop of props) {
      if (prop.at.storey === storey) drawProp(pen, prop, seconds);
    }
  }

  private drawPeople(view: Reply<View>): void {
    const [{ pen }, { storey, guards, players }] = [this, view.value];
    const summary = state.mode.value === "edit" ? state.level.value?.summary : undefined;
    if (summary) drawPatrols(pen, summary, storey);
    const route = shownFindings()?.value.routes[state.shownRoute.value];
    if (route && state.layer.value !== "escaping") drawLegs(pen, route, storey);
    for (const guard of guards) {
      const isChosen = state.mode.value === "replay" && guard.number === state.reviewedGuard.value;
      const hasRoute = isChosen || (state.showsRoutes.value && guard.at.storey === storey);
      if (hasRoute) drawRoute(pen, view.floats(guard.route), `rgb(${moods[guard.awareness]})`);
      if (isChosen) drawSelection(pen, guard.at);
      drawGuard(pen, guard, guard.at.storey === storey);
    }
    for (const player of players) {
      drawRoute(pen, view.floats(player.route), colours.player);
      drawPlayer(pen, player, player.at.storey === storey);
    }
    if (summary?.selected?.at.storey === storey) drawSelection(pen, summary.selected.at);
    if (summary && state.cursor.value)
      drawStroke(pen, state.tool.value, state.strokeStart.value, state.cursor.value, summary.size !== null);
  }

  private drawLabels({ storey, guards, players: [player], props, status }: View): void {
    const { pen } = this;
    for (const guard of guards) {
      if (guard.at.storey === storey) drawMeter(pen, guard);
    }
    if (state.mode.value === "edit") {
      for (const { stops } of state.level.value?.summary.patrols ?? []) {
        stops.forEach((stop, index) => {
          // The first stop is under its guard.
          if (index > 0 && stop.storey === storey) drawTag(pen, stop, String(index + 1), colours.paper, 0);
        });
      }
    } else if (state.mode.value === "check") {
      const findings = shownFindings()?.value;
      if (findings) drawNotes(pen, findings, state.layer.value, state.shownRoute.value, storey);
    } else if (status && !status.outcome) {
      drawGoals(pen, props, storey);
      if (status.prompt) drawPrompt(pen, status.prompt);
    }
    if (player && !state.hasMoved.value) drawTag(pen, player.at, "You", colours.player, 0.6 * camera.scale + 14);
    drawSpeech(pen, guards);
  }
}
