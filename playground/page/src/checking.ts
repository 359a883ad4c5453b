// Keeps the findings of a check in step with the open level, for as long as they are shown.

import { effect } from "@preact/signals";

import { attempt, report } from "./attempt";
import { call, Reply } from "./engine";
import type { CheckNews } from "./protocol";
import * as state from "./state";

const FAILURE = "The level could not be checked";

/** The scene that the findings, or the check that is running, belong to. */
let checked: string | undefined;
let worker: Worker | undefined;

function stop(): void {
  worker?.terminate();
  worker = state.checkedShare.value = undefined;
  if (!state.findings.peek()) checked = undefined;
}

function hear(news: CheckNews): void {
  if ("share" in news) {
    state.checkedShare.value = news.share;
    return;
  }
  if ("error" in news) void report(FAILURE, news.error);
  else state.findings.value = new Reply(news.findings, news.data);
  stop();
}

function check(): void {
  const scene = call("save").value;
  if (scene === checked) return;
  state.findings.value = undefined;
  stop();
  [checked, state.checkedShare.value, state.shownRoute.value] = [scene, 0, 0];
  worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = (event: MessageEvent<CheckNews>) => hear(event.data);
  worker.onerror = () => hear({ error: "its script did not load" });
  worker.postMessage(scene);
}

export function checkWhileShown(): void {
  effect(() => {
    if (state.mode.value === "check" && state.level.value) attempt(FAILURE, check);
    else stop();
  });
}
