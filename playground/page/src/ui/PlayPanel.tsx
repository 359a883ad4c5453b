// What the guards believe and say, and how that is shown.

import { percent } from "../draw/pen";
import { isEqualSplit, setEqualSplit } from "../editing";
import * as state from "../state";
import { Check, Choice } from "./controls";

const ROOMS_LISTED = 4;

export function BeliefStyle() {
  const options = [
    ["fog", "Fog"],
    ["numbers", "Numbers"],
    ["off", "Hidden"],
  ] as const;
  return (
    <Choice
      label="Show the belief as"
      options={options}
      value={state.beliefStyle.value}
      onChange={(style) => (state.beliefStyle.value = style)}
    />
  );
}

function Odds() {
  const rooms = state.rooms.value.flatMap(({ name, chance }) =>
    chance && state.beliefStyle.value !== "off" ? [{ name, chance }] : [],
  );
  const likeliest = rooms.sort((a, b) => b.chance - a.chance).slice(0, ROOMS_LISTED);
  if (state.rooms.value.length === 0) return null;
  return (
    <section class="odds">
      <h2>Where they think you are</h2>
      {likeliest.length === 0 && (
        <p class="help">
          {state.beliefStyle.value === "off"
            ? "You have hidden the belief."
            : "Nobody is looking for you. Shout or throw a bottle, and watch them work it out."}
        </p>
      )}
      {likeliest.map(({ name, chance }, index) => (
        <label key={index}>
          <span>{name}</span>
          <progress value={chance} />
          <b>{percent(chance)}</b>
        </label>
      ))}
    </section>
  );
}

function Talk() {
  const said = state.status.value?.said ?? [];
  return (
    <section class="talk">
      <h2>What they say</h2>
      {said.length === 0 && <p class="help">Nothing yet.</p>}
      <div role="log">
        {said.toReversed().map(({ guard, text, seconds }) => (
          <p key={`${seconds} ${text}`}>
            <b class="badge">{guard}</b>
            {text}
          </p>
        ))}
      </div>
    </section>
  );
}

export function PlayPanel() {
  const isSplit = isEqualSplit();
  return (
    <>
      <section class="belief">
        <h2>The guards' belief</h2>
        <p class="help">
          They never know where you are. They keep a chance for every place, and rule out what they see.
        </p>
        <BeliefStyle />
        <Choice
          label="How the belief spreads"
          options={[
            [false, "Hunch"],
            [true, "Equal split"],
          ]}
          value={isSplit}
          onChange={setEqualSplit}
        />
        <p class="help">
          {isSplit
            ? "Each place shares its chance equally with its neighbours, so the belief creeps and lags behind a runner."
            : "The belief runs for cover as a player would, and then hides or roams."}
          {state.beliefStyle.value === "numbers" && " The numbers are percentages."}
        </p>
        <Check
          label="Show where guards are going"
          value={state.showsRoutes.value}
          onChange={(value) => (state.showsRoutes.value = value)}
        />
      </section>
      <Odds />
      <Talk />
      <details>
        <summary>How to play</summary>
        <p class="help">
          A guard's bright cone sees you anywhere, and its faint one only in lamplight. A ring fills as it notices you:
          ? is suspicious, and ! is alert.
        </p>
        <p class="help">
          Running is loud, and crouching is almost silent. Guards notice open doors, dark lamps and missing gems, and
          they check lockers.
        </p>
        <p class="help">
          A right click throws. <kbd>B</kbd> changes how the belief is shown, and <kbd>M</kbd> how it spreads.{" "}
          <kbd>P</kbd> pauses, <kbd>.</kbd> steps and <kbd>R</kbd> restarts.
        </p>
      </details>
    </>
  );
}
