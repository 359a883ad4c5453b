// The page's frame: its bar, its tabs and the panel of the present mode.

import {
  ChevronDown,
  ClipboardCheck,
  Download,
  Film,
  FolderOpen,
  Gamepad2,
  Link,
  PencilRuler,
  SlidersHorizontal,
} from "lucide-preact";

import { setMode } from "../play";
import { saveLevel, share } from "../saving";
import * as state from "../state";
import { CheckPanel } from "./CheckPanel";
import { Button, OpenButton } from "./controls";
import { Dialogs } from "./Dialogs";
import { EditPanel } from "./EditPanel";
import { PlayPanel } from "./PlayPanel";
import { ReplayPanel } from "./ReplayPanel";
import { Stage } from "./Stage";
import { TunePanel } from "./TunePanel";

const modes = [
  ["play", "Play", Gamepad2],
  ["edit", "Edit", PencilRuler],
  ["tune", "Tune", SlidersHorizontal],
  ["check", "Check", ClipboardCheck],
  ["replay", "Replay", Film],
] as const;

export function App() {
  const [mode, summary] = [state.mode.value, state.level.value?.summary];
  return (
    <div class="app" data-mode={mode}>
      <header class="brand">
        <h1>
          <img src="icon.svg" alt="" width={28} height={28} />
          Hunch
        </h1>
        <button
          type="button"
          class="level"
          title="Choose a level"
          aria-haspopup="dialog"
          onClick={() => (state.dialog.value = { kind: "levels" })}
        >
          <span>{summary?.name || "Untitled"}</span>
          <ChevronDown size={16} aria-hidden />
        </button>
      </header>
      <nav aria-label="Modes">
        {modes.map(([id, label, icon]) => (
          <Button key={id} icon={icon} label={label} isPressed={mode === id} onClick={() => setMode(id)} />
        ))}
      </nav>
      <div class="files">
        <OpenButton icon={FolderOpen} label="Open" look="roomy" />
        <Button icon={Download} label="Save" look="roomy" onClick={saveLevel} />
        <Button icon={Link} label="Share" look="roomy" onClick={share} />
      </div>
      <Stage />
      <aside key={mode} aria-label={`The ${mode} panel`}>
        {summary && mode === "play" && <PlayPanel />}
        {summary && mode === "edit" && <EditPanel summary={summary} />}
        {summary && mode === "tune" && <TunePanel summary={summary} />}
        {mode === "check" && <CheckPanel />}
        {mode === "replay" && <ReplayPanel />}
      </aside>
      <Dialogs />
    </div>
  );
}
