// Changes the open level, and stores each change.

import { attempt, keepBackup } from "./attempt";
import { call } from "./engine";
import { store } from "./levels";
import type { Edit } from "./protocol";
import * as state from "./state";

/** `change` gives whether the scene is now different. */
function update(change: () => boolean, mayMoveWalls: boolean): void {
  attempt("That cannot be done", () => {
    const old = state.level.value;
    if (!old) return;
    const hasChanged = change();
    state.notice.value = undefined;
    state.level.value = {
      ...old,
      summary: call("summary").value,
      plan: hasChanged && mayMoveWalls ? call("plan") : old.plan,
    };
    if (!hasChanged) return;
    state.gameNumber.value++;
    const text = call("save").value;
    keepBackup(text);
    store(old.id, text);
  });
}

export function edit(change: Edit): void {
  update(() => call("edit", { edit: change }).value, change.kind === "stroke" || change.kind === "resize");
}

export const undo = () => update(() => call("undo").value, true);
export const redo = () => update(() => call("redo").value, true);

/** Whether the guards' belief spreads by the equal split, and not by Hunch's own motion model. */
export const isEqualSplit = () => state.level.value?.summary.values.world.motion === "EqualSplit";

export function setEqualSplit(isOn: boolean): void {
  edit({ kind: "setting", def: "world", name: "motion", value: isOn ? "EqualSplit" : undefined });
}
