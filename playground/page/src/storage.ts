// Keeps the user's levels in the browser, so that neither a reload nor opening another level loses one.

import { createStore, del, get, set, values } from "idb-keyval";

export interface Stored {
  id: string;
  name: string;
  /** The scene's file. */
  text: string;
  savedAt: number;
}

const levels = createStore("hunch-levels", "levels");
const session = createStore("hunch-session", "session");

export const read = (id: string) => get<Stored>(id, levels);
export const remove = (id: string) => del(id, levels);

/** The last level that was written, until the browser has really stored it. */
let unstored: Stored | undefined;

// Leaving the page would abort that write, so the browser asks first.
addEventListener("beforeunload", (event) => {
  if (unstored) event.preventDefault();
});

export async function write(level: Stored): Promise<void> {
  unstored = level;
  await set(level.id, level, levels);
  if (unstored === level) unstored = undefined;
}

/** The stored levels, the latest first. */
export async function list(): Promise<Stored[]> {
  return (await values<Stored>(levels)).sort((a, b) => b.savedAt - a.savedAt);
}

export const lastOpened = () => get<string>("id", session);
export const setLastOpened = (id: string) => set("id", id, session);
