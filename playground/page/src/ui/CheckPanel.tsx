// What a check has found, and which of it the stage shows.

import { ESCAPES, SHADES, WATCHED } from "../draw/findings";
import { percent } from "../draw/pen";
import type { Findings, Place } from "../protocol";
import { camera } from "../stage/camera";
import * as state from "../state";
import { Choice } from "./controls";

const layers = [
  ["standing", "Standing"],
  ["crouching", "Crouching"],
  ["escaping", "Escapes"],
] as const;

function reveal(at: Place): void {
  state.chosenStorey.value = at.storey;
  camera.reveal(at);
}

function Layers({ findings }: { findings: Findings }) {
  const isEscaping = state.layer.value === "escaping";
  const shades = isEscaping ? SHADES.toReversed() : SHADES;
  return (
    <section>
      <Choice
        label="Shade the floor by"
        options={layers}
        value={state.layer.value}
        onChange={(it) => (state.layer.value = it)}
      />
      <ul class="scale" aria-label="The most that each shade stands for">
        {(isEscaping ? ESCAPES : WATCHED).map((most, index) => (
          <li key={most} style={{ borderColor: shades[index] }}>
            {most ? percent(most) : "Never"}
          </li>
        ))}
      </ul>
      <p class="help">
        {isEscaping
          ? "The odds of getting away after being seen in each room."
          : `The share of the time that each place is watched. The mean is ${percent(findings.watchedShare)} for someone who stands, and ${percent(findings.neverWatchedShare)} of the floor is never watched.`}
      </p>
    </section>
  );
}

function Mistakes({ findings: { mistakes } }: { findings: Findings }) {
  return (
    <section>
      <h2>{mistakes.length === 0 ? "No mistakes" : "Mistakes"}</h2>
      {mistakes.map(({ at, text }, index) => (
        <button key={index} type="button" class="finding" onClick={() => reveal(at)}>
          <b class="badge">{index + 1}</b>
          {text}
        </button>
      ))}
    </section>
  );
}

function Routes({ findings: { routes } }: { findings: Findings }) {
  const options = routes.map((_, index) => [index, `Gem ${index + 1}`] as const);
  const show = (index: number) => {
    state.shownRoute.value = index;
    if (state.layer.value === "escaping") state.layer.value = "standing";
  };
  const route = routes[state.shownRoute.value];
  return (
    <section>
      <h2>The safest route</h2>
      {routes.length > 1 && (
        <Choice label="Show the route to" options={options} value={state.shownRoute.value} onChange={show} />
      )}
      <p class="help">
        {route?.text ?? "Place a gem or an exit, and the check will look for an unseen route to it."}
        {route?.legs[0] && " Run along the solid line, sneak along the dots, and wait where the seconds are shown."}
      </p>
    </section>
  );
}

function Escapes({ findings: { escapes, rooms } }: { findings: Findings }) {
  return (
    <section class="odds">
      <h2>Getting away after being seen</h2>
      {escapes.map(({ difficulty, odds, low, high }) => (
        <label key={difficulty}>
          <span>
            {difficulty} <small>±{Math.round(50 * (high - low))}</small>
          </span>
          <progress value={odds} />
          <b>{percent(odds)}</b>
        </label>
      ))}
      {rooms
        .filter((room) => room.isTrap)
        .map(({ at, name, odds }, index) => (
          <button key={index} type="button" class="finding" onClick={() => reveal(at)}>
            A trap: {name}, from which {percent(odds)} get away.
          </button>
        ))}
    </section>
  );
}

export function CheckPanel() {
  const [findings, share] = [state.findings.value?.value, state.checkedShare.value];
  if (!findings) {
    return (
      <section>
        <h2>{share === undefined ? "The level was not checked" : "Checking the level…"}</h2>
        {share !== undefined && <progress value={share} aria-label="Progress" />}
        <p class="help">
          The guards play it hundreds of times, to show where it is watched, how it can be robbed and what is wrong with
          it.
        </p>
      </section>
    );
  }
  return (
    <>
      <Layers findings={findings} />
      <Mistakes findings={findings} />
      <Routes findings={findings} />
      <Escapes findings={findings} />
    </>
  );
}
