// The presets, and a slider for each setting.

import { ClipboardCopy, RotateCcw } from "lucide-preact";
import { useId, useMemo } from "preact/hooks";

import { edit } from "../editing";
import type { Setting } from "../generated/settings";
import type { Summary } from "../protocol";
import { first, groupOf, labelOf, notches, shown, toLibrary, tunable } from "../settings";
import * as state from "../state";
import { Button, Choice, NumberBox } from "./controls";

const rest = tunable.filter((setting) => !first.includes(setting));
const groups = [...new Set(rest.map(groupOf))].sort();

function Slider({ setting, summary }: { setting: Setting; summary: Summary }) {
  const [id, stops] = [useId(), useMemo(() => notches(setting), [setting])];
  const { def, name, unit, help } = setting;
  const [label, value] = [labelOf(setting), shown(setting, summary.values)];
  const set = (typed: number | undefined) =>
    edit({ kind: "setting", def, name, value: typed && toLibrary(setting, typed) });
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      {value !== shown(setting, summary.presetValues) && (
        <Button icon={RotateCcw} label={`Reset ${label.toLowerCase()}`} look="bare" onClick={() => set(undefined)} />
      )}
      <NumberBox label={`${label}, exactly`} value={value} onChange={set} />
      <span class="unit">{unit}</span>
      <input
        id={id}
        type="range"
        max={stops.length - 1}
        value={stops.findLastIndex((stop) => stop <= value)}
        aria-valuetext={`${value} ${unit}`}
        aria-describedby={`${id}-help`}
        onInput={(event) => set(stops[event.currentTarget.valueAsNumber])}
      />
      <p id={`${id}-help`} class="help">
        {help.replace(/`(\w+)`/g, (_, other: string) => other.replaceAll("_", " "))}
      </p>
    </div>
  );
}

export function TunePanel({ summary }: { summary: Summary }) {
  const sliders = (settings: Setting[]) =>
    settings.map((setting) => <Slider key={setting.def + setting.name} setting={setting} summary={summary} />);
  return (
    <>
      <section>
        <h2>Preset</h2>
        <Choice
          label="Preset"
          options={
            [
              ["easy", "Easy"],
              ["normal", "Normal"],
              ["hard", "Hard"],
            ] as const
          }
          value={summary.preset}
          onChange={(preset) => edit({ kind: "preset", preset })}
        />
        <Button
          icon={ClipboardCopy}
          label="Copy for an engine"
          look="primary"
          onClick={() => (state.dialog.value = { kind: "export" })}
        />
      </section>
      <section>{sliders(first)}</section>
      {groups.map((group) => (
        <details key={group}>
          <summary>{group}</summary>
          {sliders(rest.filter((setting) => groupOf(setting) === group))}
        </details>
      ))}
    </>
  );
}
