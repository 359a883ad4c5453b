// Writes the settings that differ from the library's defaults, in the form that each engine takes.

import type { Setting } from "./generated/settings";
import type { Def, Summary } from "./protocol";
import { shown, tunable } from "./settings";

/** A change is either to a number, or of the motion model to the equal split. */
interface Change {
  def: Def;
  name: string;
  number?: { setting: Setting; value: number; shown: number };
}

const OWNERS = ["world", "squad", "guard", "target"] as const;
type Owner = (typeof OWNERS)[number];

/** Writes the lines for one def, which has at least one change. */
type Writer = (owner: Owner, changes: Change[]) => string[];

const pascal = (name: string) => name.replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());
const camel = (name: string) => name.charAt(0) + pascal(name).slice(1);
const title = (name: string) => pascal(name).replace(/\B[A-Z]/g, " $&");

/** A change's value as source code. `suffix` ends a float. */
function literal({ number }: Change, equalSplit: string, suffix = ""): string {
  if (!number) return equalSplit;
  if (number.setting.isWhole) return String(number.value);
  return (Number.isInteger(number.value) ? number.value.toFixed(1) : String(number.value)) + suffix;
}

/** The field that a change sets, in the language whose names `style` gives. */
const path = ({ def, name }: Change, style = (name: string) => name) =>
  (def === "zone" ? "zones[1]." : "") + style(name);

const godot: Writer = (owner, changes) => {
  const zone: Record<string, string | undefined> = { range: "far_range", width: "front_width" };
  const isShared = changes.some(({ def, name }) => def === "zone" && name !== "range");
  return [
    `var ${owner}_profile := Hunch${pascal(owner)}Profile.new()`,
    ...(isShared ? ["# Godot also gives front_width to the near zone, and notice_time to the side zones."] : []),
    ...changes.map(
      (it) =>
        `${owner}_profile.${(it.def === "zone" && zone[it.name]) || it.name} = ${literal(it, "Hunch.MOTION_EQUAL_SPLIT")}`,
    ),
  ];
};

/** For the engines whose settings are typed into an editor. `metre` is how many of its units make one. */
function inspector(places: Record<Owner, string>, zone: string, metre: number): Writer {
  return (owner, changes) => [
    places[owner],
    ...changes.map(({ def, name, number }) => {
      const value = number
        ? Number((number.shown * (number.setting.unit.startsWith("m") ? metre : 1)).toPrecision(7))
        : "Equal Split";
      return `  ${def === "zone" ? `Zones > ${zone} > ` : ""}${title(name)}: ${value}`;
    }),
  ];
}

const cpp: Writer = (owner, changes) => [
  `auto ${owner}_def = hunch::${owner}_def();`,
  ...changes.map((it) => `${owner}_def.${path(it)} = ${literal(it, "HUNCH_MOTION_EQUAL_SPLIT", "f")};`),
];

const csharp: Writer = (owner, changes) => {
  const hasZones = changes.some(({ def }) => def === "zone");
  return [
    `var ${owner}Def = ${pascal(owner)}Def.Default();`,
    ...(hasZones ? ["var zones = guardDef.GetZones();"] : []),
    ...changes.map(
      (it) =>
        `${it.def === "zone" ? "" : `${owner}Def.`}${path(it, pascal)} = ${literal(it, "MotionModel.EqualSplit", "f")};`,
    ),
    ...(hasZones ? ["guardDef.SetZones(zones);"] : []),
  ];
};

const javascript: Writer = (owner, changes) => [
  `const ${owner}Def = hunch.${owner}Def();`,
  ...changes.map((it) => `${owner}Def.${path(it, camel)} = ${it.number?.value ?? '"equalSplit"'};`),
];

const rust: Writer = (owner, changes) => [
  `let mut ${owner}_def = hunch::${pascal(owner)}Def::default();`,
  ...changes.map((it) => `${owner}_def.${path(it)} = ${literal(it, "hunch::Motion::EqualSplit")};`),
];

const profiles = { squad: "Squad Profile", guard: "Guard Profile", target: "Hunch Target" };

export const writers = {
  Godot: godot,
  Unity: inspector({ ...profiles, world: "World Profile" }, "Element 1", 1),
  Unreal: inspector({ ...profiles, world: "Project Settings > Hunch" }, "Index [1]", 100),
  "C++": cpp,
  "C#": csharp,
  JavaScript: javascript,
  Rust: rust,
};

/** The text to copy for an engine, which is empty if every setting has its default. */
export function exportSettings({ values, defaults }: Summary, engine: keyof typeof writers): string {
  const changes: Change[] = tunable
    .filter((setting) => shown(setting, values) !== shown(setting, defaults))
    .map((setting) => ({
      ...setting,
      number: { setting, value: Number(values[setting.def][setting.name]), shown: shown(setting, values) },
    }));
  if (values.world.motion !== defaults.world.motion) changes.push({ def: "world", name: "motion" });
  const blocks = OWNERS.flatMap((owner) => {
    const own = changes.filter(({ def }) => (def === "zone" ? "guard" : def) === owner);
    return own.length > 0 ? [writers[engine](owner, own).join("\n")] : [];
  });
  return blocks.join("\n\n");
}
