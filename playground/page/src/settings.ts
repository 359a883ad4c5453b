// Which settings have sliders, and how their values are shown.

import { type Setting, settings } from "./generated/settings";
import type { Def, Values } from "./protocol";

/** These change nothing that can be seen here, or would only break the game. */
const HIDDEN = [
  "world.max_rays",
  "guard.radius",
  "zone.yaw",
  "zone.height",
  "target.light",
  "target.radius",
  "target.eye_height",
];

/** The settings that are tried first, which come before the rest. */
const FIRST = ["squad.cunning", "guard.search_time", "zone.range", "guard.run_speed", "world.ambient_light"];

const idOf = ({ def, name }: Setting) => `${def}.${name}`;
const owners: Record<Def, string> = {
  world: "World",
  squad: "Squad",
  guard: "Guards",
  zone: "Guards",
  target: "Player",
};

export const tunable = settings.filter((setting) => !HIDDEN.includes(idOf(setting)));
export const first = FIRST.flatMap((id) => tunable.filter((setting) => idOf(setting) === id));

export function groupOf({ def, group }: Setting): string {
  return def === "target" ? owners[def] : `${owners[def]}: ${def === "zone" ? "sight" : group.toLowerCase()}`;
}

export function labelOf({ def, name }: Setting): string {
  const words = `${def === "zone" ? "far zone's " : ""}${name.replaceAll("_", " ")}`;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const isAngle = ({ unit }: Setting) => unit.startsWith("°");

/** A setting's value in the unit that is shown, which has degrees for the library's radians. */
export function shown(setting: Setting, values: Values): number {
  const value = Number(values[setting.def][setting.name]);
  return isAngle(setting) ? Number(((value * 180) / Math.PI).toPrecision(5)) : value;
}

export function toLibrary(setting: Setting, value: number): number {
  return isAngle(setting) ? Number(((value * Math.PI) / 180).toPrecision(7)) : value;
}

/** The values at which a slider stops. Ranges reach far beyond the usual values, so the stops crowd round the default. */
export function notches({ least, most, usual, isWhole }: Setting): number[] {
  const top = Math.min(most, 20 * (usual || 2));
  const power = top <= 360 && top <= 6 * usual ? 1 : 2.4;
  const values = Array.from({ length: 101 }, (_, step) => least + (top - least) * (step / 100) ** power);
  const rounded = values.map((value) => Number(Number(value.toPrecision(2)).toFixed(isWhole ? 0 : 2)));
  const all = [least, usual, ...rounded, most].filter(
    (value) => value >= least && value <= most && Number.isFinite(value),
  );
  return [...new Set(all)].sort((a, b) => a - b);
}
