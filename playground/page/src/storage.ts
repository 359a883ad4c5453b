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
export const write = (level: Stored) => set(level.id, level, levels);
export const remove = (id: string) => del(id, levels);

/** The latest first. */
export async function list(): Promise<Stored[]> {
  return (await values<Stored>(levels)).sort((a, b) => b.savedAt - a.savedAt);
}

export const lastOpened = () => get<string>("id", session);
export const setLastOpened = (id: string) => set("id", id, session);
