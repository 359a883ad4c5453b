// What the page and the Rust crate say to each other. `playground/src/requests.rs` is the other side.

/** Where some floats begin and end in a reply's data. */
export type Span = [number, number];

export interface Point {
  x: number;
  z: number;
}

export interface Place extends Point {
  storey: number;
}

export interface Plan {
  isGrid: boolean;
  spacing: number;
  bounds: [[number, number], [number, number]];
  floors: Span[];
  treads: Span[];
  nodes: Span;
}

export type Awareness = "Unaware" | "Suspicious" | "Alert";

export interface Guard {
  number: number;
  at: Place;
  heading: number;
  facing: number;
  awareness: Awareness;
  meter: number;
  says: string | null;
  cone: Span;
  darkCone: Span;
  route: Span;
}

export interface Player {
  at: Place;
  facing: number | null;
  stance: "Standing" | "Crouching" | "Hidden";
  route: Span;
}

export type Prop = { at: Place } & (
  | { kind: "door"; angle: number; width: number; swing: number }
  | { kind: "lamp"; isLit: boolean }
  | { kind: "locker" }
  | { kind: "prize" }
  | { kind: "exit"; isOpen: boolean }
  | { kind: "bottle"; height: number }
  | { kind: "noise"; range: number; age: number }
);

export interface Room {
  at: Place;
  name: string;
  chance: number | null;
}

export interface Status {
  phase: "Calm" | "Caution" | "Search" | "Combat";
  phaseTimeLeft: number;
  objective: string;
  outcome: "caught" | "escaped" | null;
  wasSpotted: boolean;
  light: number;
  ambientLight: number;
  lightRevision: number;
  prompt: [string, Place] | null;
  said: { guard: number; text: string; seconds: number }[];
}

export interface View {
  seconds: number;
  storey: number;
  players: Player[];
  guards: Guard[];
  props: Prop[];
  rooms: Room[];
  belief: Span;
  lines: [off: Span, on: Span, sounds: Span];
  told: number;
  status: Status | null;
}

export interface Glow {
  at: Place;
  range: number;
  outline: Span;
}

export type Def = "world" | "squad" | "guard" | "zone" | "target";
export type Preset = "easy" | "normal" | "hard";
export type Values = Record<Def, Record<string, unknown>>;

export interface Selected {
  kind: "start" | "guard" | "stop" | "door" | "lamp" | "locker" | "prize" | "exit" | "room";
  at: Place;
  fields: Record<string, unknown>;
}

export interface Summary {
  name: string;
  /** A grid's columns and rows. */
  size: [number, number] | null;
  canUndo: boolean;
  canRedo: boolean;
  selected: Selected | null;
  patrols: { stops: Place[]; corners: Place[] }[];
  preset: Preset;
  /** The settings as they are, as the preset has them, and as the library's defaults have them. */
  values: Values;
  presetValues: Values;
  defaults: Values;
}

export interface Story {
  verdict: string;
  guards: number;
  frames: number;
  interval: number;
  entries: { seconds: number; frame: number; guard: number | null; text: string }[];
}

interface Note {
  at: Place;
  text: string;
}

export interface Findings {
  watchedShare: number;
  neverWatchedShare: number;
  escapes: { difficulty: Preset | "custom"; odds: number; low: number; high: number }[];
  layers: [standing: Span, crouching: Span, escaping: Span];
  rooms: { at: Place; name: string; odds: number; isTrap: boolean }[];
  mistakes: Note[];
  routes: { text: string; legs: [from: Place, to: Place, isRun: boolean][]; waits: Note[]; tightest: Place | null }[];
}

/** What the worker that checks a level tells the page. */
export type CheckNews = { share: number } | { findings: Findings; data: ArrayBuffer } | { error: string };

export type Tool = Exclude<Selected["kind"], "stop"> | "select" | "wall" | "floor" | "route" | "erase";

export type Edit =
  | { kind: "stroke"; tool: Tool; from: Place; to: Place }
  | { kind: "change"; field: string; value: unknown }
  | { kind: "remove" }
  | { kind: "rename"; name: string }
  | { kind: "resize"; width: number; height: number }
  | { kind: "preset"; preset: Preset }
  | { kind: "setting"; def: Def; name: string; value?: unknown };

export type Action = { kind: "click" | "go"; at: Place } | { kind: "throw"; at?: Place } | { kind: "use" | "shout" };

export type Gait = "walk" | "run" | "crouch";

type Nothing = Record<string, never>;

/** Each request's fields, and its reply. */
export interface Calls {
  open: [{ name: string }, "level" | "recording"];
  openLink: [{ link: string }, "level"];
  new: [Nothing, "level"];
  save: [Nothing, string];
  link: [Nothing, string];
  summary: [Nothing, Summary];
  plan: [Nothing, Plan];
  edit: [{ edit: Edit }, hasChanged: boolean];
  undo: [Nothing, hasChanged: boolean];
  redo: [Nothing, hasChanged: boolean];
  restart: [Nothing, null];
  step: [{ seconds: number; controls: { way: [number, number]; gait: Gait } }, null];
  act: [{ action: Action }, null];
  view: [{ storey: number | undefined }, View];
  glows: [Nothing, Glow[]];
  check: [Nothing, Findings];
  recording: [Nothing, null];
  reviewGame: [Nothing, "recording"];
  reviewStory: [Nothing, Story];
  reviewPlan: [Nothing, Plan];
  reviewView: [{ frame: number; storey: number | undefined; guard: number | undefined }, View];
}
