// A recording's story, for every guard or for one.

import { Download, Film } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import { reviewGame } from "../levels";
import { seek } from "../play";
import type { Story } from "../protocol";
import { saveRecording } from "../saving";
import * as state from "../state";
import { Button } from "./controls";
import { BeliefStyle } from "./PlayPanel";

/** Only this many entries on each side of the present one are listed, because a long game has thousands. */
const NEARBY = 60;
/** Tab stops at only this many on each side, so that it soon gets past the list. */
const TABBED = 6;

function Entries({ story }: { story: Story }) {
  const [guard, told, list] = [state.reviewedGuard.value, state.told.value, useRef<HTMLOListElement>(null)];
  const entries = story.entries
    .map((entry, index) => ({ ...entry, index }))
    .filter((entry) => guard === undefined || entry.guard === guard)
    .map((entry, row) => ({ ...entry, row }));
  const present = entries.findLastIndex(({ index }) => index < told);
  useEffect(() => {
    const entry = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (list.current && entry)
      list.current.scrollTop = entry.offsetTop - Math.max(list.current.clientHeight - entry.offsetHeight, 0) / 2;
  }, [present, guard]);
  return (
    <ol ref={list} class="story" aria-label="Story">
      {entries.slice(Math.max(present - NEARBY, 0), present + NEARBY).map(({ index, row, seconds, frame, text }) => (
        <li key={index} aria-current={row === present} class={index < told ? undefined : "later"}>
          <button type="button" tabIndex={Math.abs(row - present) > TABBED ? -1 : 0} onClick={() => seek(frame)}>
            <time>{seconds.toFixed(1)} s</time>
            <span>{text}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

export function ReplayPanel() {
  const review = state.review.value;
  const guards = Array.from({ length: review?.story.guards ?? 0 }, (_, index) => index + 1);
  return (
    <>
      {review && (
        <>
          <label class="field">
            Click a guard to read why it acted
            <select
              value={state.reviewedGuard.value ?? 0}
              onChange={(event) => (state.reviewedGuard.value = Number(event.currentTarget.value) || undefined)}
            >
              <option value={0}>Everyone</option>
              {guards.map((number) => (
                <option key={number} value={number}>
                  Guard {number}
                </option>
              ))}
            </select>
          </label>
          <Entries story={review.story} />
          <BeliefStyle />
          <p class="help">
            <b>{review.name}.</b> {review.story.verdict}
          </p>
        </>
      )}
      {!review && (
        <p class="help">
          A world can record every call that its game makes. Played again, the recording shows what each guard believed,
          and says why it acted.
        </p>
      )}
      <div class="row">
        <Button icon={Film} label="Replay my game" onClick={reviewGame} />
        <Button icon={Download} label="Save its recording" onClick={saveRecording} />
      </div>
    </>
  );
}
