// The list of levels, the link to share, and the settings to copy.

import { Check, Copy, FilePlus2, FolderOpen, RotateCcw, Trash2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { exportSettings, writers } from "../exports";
import { forget, openKnown, openNew, samples } from "../levels";
import type { Summary } from "../protocol";
import * as state from "../state";
import * as storage from "../storage";
import { Button, Choice, Dialog, OpenButton } from "./controls";

function closeAnd(open: () => Promise<unknown>): void {
  state.dialog.value = undefined;
  void open();
}

function Levels() {
  const [stored, setStored] = useState<storage.Stored[]>([]);
  const list = () => storage.list().then(setStored, () => undefined);
  useEffect(() => void list(), []);
  const own = stored.filter(({ id }) => !samples.some((sample) => sample.id === id));
  const levels = [
    ...samples,
    ...own.map(({ id, name, savedAt }) => ({ id, name, about: `Yours, from ${new Date(savedAt).toLocaleString()}` })),
  ];
  return (
    <Dialog title="Levels">
      <ul class="levels">
        {levels.map(({ id, name, about }, index) => {
          const isSample = index < samples.length;
          const removal = isSample ? `Undo all your changes to ${name}` : `Delete ${name}`;
          return (
            <li key={id}>
              <button
                type="button"
                aria-current={id === state.level.value?.id}
                onClick={() => closeAnd(() => openKnown(id))}
              >
                <b>{name || "Untitled"}</b>
                <small>{about}</small>
              </button>
              {stored.some((level) => level.id === id) && (
                <Button
                  icon={isSample ? RotateCcw : Trash2}
                  label={removal}
                  look="bare"
                  onClick={() => confirm(`${removal}?`) && forget(id).then(list)}
                />
              )}
            </li>
          );
        })}
      </ul>
      <div class="row">
        <Button icon={FilePlus2} label="New level" look="primary" onClick={() => closeAnd(openNew)} />
        <OpenButton icon={FolderOpen} label="Open a file" />
      </div>
      <p class="help">
        You can open or drop a scene, a text map, a Moving AI map, a baked level or a recording. Nothing leaves your
        browser.
      </p>
    </Dialog>
  );
}

function Copyable({ label, text, rows }: { label: string; text: string; rows: number }) {
  const [[copied, setCopied], box] = [useState<string>(), useRef<HTMLTextAreaElement>(null)];
  const copy = async () => {
    // A page that may not use the clipboard leaves the text selected, for the user to copy.
    box.current?.select();
    await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  return (
    <>
      <textarea ref={box} aria-label={label} readOnly rows={rows} value={text} />
      <Button
        icon={copied === text ? Check : Copy}
        label={copied === text ? "Copied" : "Copy"}
        look="primary"
        onClick={() => copy().catch(() => undefined)}
      />
    </>
  );
}

function Export({ summary }: { summary: Summary }) {
  const engines = Object.keys(writers) as (keyof typeof writers)[];
  const [engine, setEngine] = useState<keyof typeof writers>("Godot");
  const text = exportSettings(summary, engine);
  return (
    <Dialog title="Copy for an engine">
      <Choice
        label="Engine"
        options={engines.map((name) => [name, name] as const)}
        value={engine}
        onChange={setEngine}
      />
      <p class="help">
        {text
          ? "These are the settings that differ from Hunch's defaults, with that engine's names and units."
          : "Every setting has Hunch's default, so there is nothing to copy."}
      </p>
      {text && <Copyable label="Settings" text={text} rows={12} />}
    </Dialog>
  );
}

export function Dialogs() {
  const [dialog, summary] = [state.dialog.value, state.level.value?.summary];
  if (dialog?.kind === "levels") return <Levels />;
  if (dialog?.kind === "export") return summary && <Export summary={summary} />;
  if (dialog?.kind !== "share") return null;
  return (
    <Dialog title="Share this level">
      <p class="help">
        The link holds the whole level and its settings, so nothing is uploaded.
        {dialog.link.length > 8000 && " It is long, and some apps will cut it short. A saved file is safer."}
      </p>
      <Copyable label="Link" text={dialog.link} rows={4} />
    </Dialog>
  );
}
