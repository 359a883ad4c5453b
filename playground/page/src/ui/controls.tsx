// The controls that several panels use.

import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import { openFile } from "../levels";
import * as state from "../state";

interface ButtonProps {
  icon: LucideIcon;
  label: string;
  onClick: () => unknown;
  /** Its shortcut. */
  keys?: string;
  isPressed?: boolean;
  isDisabled?: boolean;
  /** `bare` shows only the icon, and `roomy` shows the label only on a wide screen. */
  look?: "bare" | "roomy" | "primary";
}

export function Button({ icon: Icon, label, onClick, keys, isPressed, isDisabled, look }: ButtonProps) {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      aria-pressed={isPressed}
      disabled={isDisabled}
      onClick={() => void onClick()}
    >
      <Icon size={17} aria-hidden />
      <span>{label}</span>
      {keys && <kbd>{keys}</kbd>}
    </button>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A row of buttons, of which one is chosen. */
export function Choice<Value>({ label, options, value, onChange }: ChoiceProps<Value>) {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map(([option, words]) => (
        <button key={words} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {words}
        </button>
      ))}
    </div>
  );
}

export function Check({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange: (value: boolean) => void;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface NumberProps {
  label: string;
  value: number;
  onChange: (value: number) => void;
}

/** If the number that was typed is refused, the box goes back to `value`. */
export function NumberBox({ label, value, onChange }: NumberProps) {
  return (
    <input
      type="number"
      step="any"
      aria-label={label}
      value={value}
      onChange={({ currentTarget: box }) => {
        const typed = box.valueAsNumber;
        box.valueAsNumber = value;
        if (!Number.isNaN(typed)) onChange(typed);
      }}
    />
  );
}

export function OpenButton({ icon, label, look }: Pick<ButtonProps, "icon" | "label" | "look">) {
  const input = useRef<HTMLInputElement>(null);
  const open = (box: HTMLInputElement) => {
    const file = box.files?.[0];
    state.dialog.value = undefined;
    // Emptying the box lets the same file be chosen again.
    if (file) void openFile(file).then(() => (box.value = ""));
  };
  return (
    <>
      <Button icon={icon} label={label} look={look} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={(event) => open(event.currentTarget)} />
    </>
  );
}

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={() => (state.dialog.value = undefined)}>
      <header>
        <h2 id={id}>{title}</h2>
        <Button icon={X} label="Close" look="bare" onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}
