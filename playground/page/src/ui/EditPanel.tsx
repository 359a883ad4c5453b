// The editor's tools, and the fields of the selected thing and of the level.

import { Play, RouteOff, Trash2 } from "lucide-preact";

import { edit } from "../editing";
import { setMode } from "../play";
import type { Selected, Summary } from "../protocol";
import * as state from "../state";
import { tools } from "../tools";
import { Button, Check, NumberBox } from "./controls";

const MAX_NAME = 100;

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
const change = (field: string, value: unknown) => edit({ kind: "change", field, value });

const numberFields: Record<string, string | undefined> = {
  facing: "Facing (°)",
  wait: "Wait (s)",
  width: "Width (m)",
  angle: "Angle (°)",
  range: "Range (m)",
};

function NumberField(props: { label: string; value: number; onChange: (value: number) => void }) {
  return (
    <label class="field">
      {props.label}
      <NumberBox {...props} />
    </label>
  );
}

function NameField({ value, onChange }: { value: string; onChange: (name: string) => void }) {
  return (
    <label class="field">
      Name
      <input type="text" maxLength={MAX_NAME} value={value} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

function Selection({ selected: { kind, fields } }: { selected: Selected }) {
  return (
    <section aria-label="Selection">
      <h2>{kind}</h2>
      {Object.entries(fields).map(([field, value]) => {
        const label = numberFields[field];
        return (
          label && (
            <NumberField
              key={field}
              label={label}
              value={Number(Number(value).toPrecision(6))}
              onChange={(typed) => change(field, typed)}
            />
          )
        );
      })}
      {kind === "room" && <NameField value={String(fields.name)} onChange={(name) => change("name", name)} />}
      {kind === "door" && (
        <Check label="Begins open" value={fields.open === true} onChange={(value) => change("open", value)} />
      )}
      {kind === "guard" && !fields.route && (
        <Check
          label="Patrols wherever it likes"
          value={fields.roams === true}
          onChange={(value) => change("roams", value)}
        />
      )}
      <div class="row">
        {"route" in fields && <Button icon={RouteOff} label="Clear route" onClick={() => change("route", [])} />}
        {kind !== "start" && (
          <Button icon={Trash2} label="Remove" keys="Del" onClick={() => edit({ kind: "remove" })} />
        )}
      </div>
    </section>
  );
}

export function EditPanel({ summary: { selected, name, size, values } }: { summary: Summary }) {
  const isFixed = (id: string) => !size && (id === "wall" || id === "floor");
  const chosen = tools.find(({ id }) => id === state.tool.value);
  return (
    <>
      <section>
        <div class="tools" role="group" aria-label="Tools">
          {tools.map(({ id, key, icon }) => (
            <Button
              key={id}
              icon={icon}
              label={capital(id)}
              keys={key.toUpperCase()}
              isPressed={id === chosen?.id}
              isDisabled={isFixed(id)}
              onClick={() => (state.tool.value = id)}
            />
          ))}
        </div>
        <p class="help">
          {isFixed(state.tool.value) ? "A baked level's walls are fixed, so choose another tool." : chosen?.help}
        </p>
      </section>
      {selected && <Selection selected={selected} />}
      <section aria-label="Level">
        <h2>Level</h2>
        <NameField value={name} onChange={(typed) => edit({ kind: "rename", name: typed })} />
        {size && (
          <NumberField
            label="Columns"
            value={size[0]}
            onChange={(width) => edit({ kind: "resize", width: Math.max(Math.round(width), 0), height: size[1] })}
          />
        )}
        {size && (
          <NumberField
            label="Rows"
            value={size[1]}
            onChange={(height) => edit({ kind: "resize", width: size[0], height: Math.max(Math.round(height), 0) })}
          />
        )}
        <NumberField
          label="Ambient light (0 to 1)"
          value={Number(values.world.ambient_light)}
          onChange={(value) => edit({ kind: "setting", def: "world", name: "ambient_light", value })}
        />
        <Button icon={Play} label="Play it" look="primary" onClick={() => setMode("play")} />
      </section>
      <p class="help with-keys">
        The arrows move a cursor. <kbd>Enter</kbd> clicks, and <kbd>Space</kbd> begins or ends a drag. Drag with the
        right button to move the view.
      </p>
      <p class="help with-touch">Move and zoom the view with two fingers.</p>
    </>
  );
}
