// What the panels and the stage share. Nothing here is a rule of the game.

import { signal } from "@preact/signals";

import type { Reply } from "./engine";
import type { Findings, Gait, Place, Plan, Room, Status, Story, Summary, Tool } from "./protocol";

export type Mode = "play" | "edit" | "tune" | "check" | "replay";
export type Layer = "standing" | "crouching" | "escaping";

export const mode = signal<Mode>("play");
export const dialog = signal<{ kind: "levels" | "export" } | { kind: "share"; link: string } | undefined>();
/** Why the last thing that was tried failed. */
export const notice = signal<string | undefined>();
/** What the page is doing, while that keeps it from answering. */
export const busyWith = signal<string | undefined>();

/** The open level, and the key under which it is stored. */
export const level = signal<{ id: string; plan: Reply<Plan>; summary: Summary } | undefined>();
/** This rises whenever the game is replaced, so that nothing drawn for the old one is kept. */
export const gameNumber = signal(0);
export const status = signal<Status | undefined>();
export const rooms = signal<Room[]>([]);

export const beliefStyle = signal<"fog" | "numbers" | "off">("fog");
export const showsRoutes = signal(false);
/** The storey that the user has chosen to look at, if any, and the one that is drawn. */
export const chosenStorey = signal<number | undefined>();
export const shownStorey = signal(0);

export const isPaused = signal(false);
export const gait = signal<Gait>("walk");
/** Whether the next click throws a bottle. */
export const isAiming = signal(false);
export const hasMoved = signal(false);

export const tool = signal<Tool>("wall");
/** Where the mouse or the keyboard's cursor is, and where the editor's stroke began. */
export const cursor = signal<Place | undefined>();
export const strokeStart = signal<Place | undefined>();

/** What the last check found, or the share of the running one that is done. */
export const findings = signal<Reply<Findings> | undefined>();
export const checkedShare = signal<number | undefined>();
export const layer = signal<Layer>("standing");
export const shownRoute = signal(0);

export const review = signal<{ name: string; plan: Reply<Plan>; story: Story } | undefined>();
export const reviewFrame = signal(0);
export const isReviewPlaying = signal(false);
export const reviewedGuard = signal<number | undefined>();
/** The replay's clock, and how many entries of its story have been told. */
export const reviewSeconds = signal(0);
export const told = signal(0);

export function isInGame(): boolean {
  return mode.value === "play" || mode.value === "tune";
}

/** Whether the stage shows the level as it is designed, with everything where it begins. */
export function isInDesign(): boolean {
  return mode.value === "edit" || mode.value === "check";
}

/** The plan that the stage shows. */
export function shownPlan(): Reply<Plan> | undefined {
  return mode.value === "replay" ? review.value?.plan : level.value?.plan;
}
