// The canvas, and the controls and messages that lie over it.

import * as icons from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { redo, undo } from "../editing";
import { reviewGame } from "../levels";
import * as play from "../play";
import type { Status } from "../protocol";
import { camera } from "../stage/camera";
import { run } from "../stage/loop";
import { listenToPointers } from "../stage/pointer";
import * as state from "../state";
import { Button, OpenButton } from "./controls";

const phases = {
  Calm: ["Calm", icons.Moon],
  Caution: ["On edge", icons.Eye],
  Search: ["Searching", icons.Search],
  Combat: ["Chasing", icons.Siren],
} as const;

function Gauges({ status }: { status: Status }) {
  const [words, Icon] = phases[status.phase];
  const hasCountdown = status.phase !== "Combat" && status.phaseTimeLeft > 0 && status.phaseTimeLeft < 1000;
  const isLit = status.light >= 0.6;
  return (
    <div class="gauges">
      <p>
        <icons.Gem size={15} aria-hidden />
        <span role="status">{status.objective}</span>
      </p>
      <p data-phase={status.phase}>
        <Icon size={15} aria-hidden />
        <span role="status">{words}</span>
        {hasCountdown && <time>{status.phaseTimeLeft} s</time>}
      </p>
      {status.ambientLight < 1 && (
        <p>
          {isLit ? <icons.Sun size={15} aria-hidden /> : <icons.CloudMoon size={15} aria-hidden />}
          {isLit ? "In the light" : "In shadow"}
        </p>
      )}
    </div>
  );
}

function Actions({ status }: { status: Status }) {
  const hint = state.isAiming.value ? "Choose where to throw." : state.isPaused.value ? "Paused" : undefined;
  return (
    <>
      {hint && <p class="hint">{hint}</p>}
      {!hint && !state.hasMoved.value && (
        <p class="hint">
          <span class="with-keys">
            Move with <kbd>W A S D</kbd> or the arrows, or click where to go.
          </span>
          <span class="with-touch">Tap where to go.</span>
        </p>
      )}
      <div class="dock actions">
        <Button
          icon={icons.Zap}
          label="Run"
          keys="Shift"
          isPressed={state.gait.value === "run"}
          onClick={() => play.toggleGait("run")}
        />
        <Button
          icon={icons.ChevronsDown}
          label="Crouch"
          keys="C"
          isPressed={state.gait.value === "crouch"}
          onClick={() => play.toggleGait("crouch")}
        />
        <Button
          icon={icons.BottleWine}
          label="Throw"
          keys="T"
          isPressed={state.isAiming.value}
          onClick={() => (state.isAiming.value = !state.isAiming.value)}
        />
        <Button
          icon={icons.Hand}
          label={status.prompt?.[0] ?? "Use"}
          keys="E"
          isDisabled={!status.prompt}
          onClick={() => play.act({ kind: "use" })}
        />
        <Button icon={icons.Megaphone} label="Shout" keys="F" onClick={() => play.act({ kind: "shout" })} />
      </div>
    </>
  );
}

function Outcome({ status }: { status: Status }) {
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // While tuning, the focus stays on the slider that is being moved.
    if (state.mode.value === "play") card.current?.querySelector("button")?.focus();
  }, []);
  const escape = status.wasSpotted ? "You gave them the slip" : "Nobody saw a thing";
  return (
    <div ref={card} class="dock outcome" role="alert">
      <h2>{status.outcome === "caught" ? "Caught!" : escape}</h2>
      <Button icon={icons.RotateCcw} label="Play again" keys="R" look="primary" onClick={play.restart} />
      <Button icon={icons.Film} label="See what they knew" onClick={reviewGame} />
    </div>
  );
}

function Timeline({ frames }: { frames: number }) {
  const isPlaying = state.isReviewPlaying.value;
  const time = `${state.reviewSeconds.value.toFixed(1)} s`;
  return (
    <div class="dock timeline">
      <Button
        icon={isPlaying ? icons.Pause : icons.Play}
        label={isPlaying ? "Pause replay" : "Play replay"}
        keys="P"
        look="bare"
        onClick={play.toggleReview}
      />
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={time}
        max={frames - 1}
        value={Math.floor(state.reviewFrame.value)}
        onInput={(event) => play.seek(event.currentTarget.valueAsNumber)}
      />
      <time>{time}</time>
    </div>
  );
}

function NoRecording() {
  return (
    <div class="empty">
      <icons.Film size={40} aria-hidden />
      <h2>Find out why a guard did that</h2>
      <p>Drop a recording here, from Godot, Unity, Unreal or any other game that uses Hunch.</p>
      <OpenButton icon={icons.FolderOpen} label="Open a recording" look="primary" />
      <Button icon={icons.Film} label="Replay my last game" onClick={reviewGame} />
    </div>
  );
}

function Corner() {
  const [storeys, storey] = [state.shownPlan()?.value.floors.length ?? 0, state.shownStorey.value];
  const [isPaused, summary] = [state.isPaused.value, state.level.value?.summary];
  return (
    <div class="corner">
      {state.isInGame() && (
        <div class="group">
          <Button
            icon={isPaused ? icons.Play : icons.Pause}
            label={isPaused ? "Resume" : "Pause"}
            keys="P"
            look="bare"
            onClick={play.togglePause}
          />
          <Button icon={icons.StepForward} label="Step" keys="." look="bare" onClick={play.stepOnce} />
          <Button icon={icons.RotateCcw} label="Restart" keys="R" look="bare" onClick={play.restart} />
        </div>
      )}
      {state.mode.value === "edit" && (
        <div class="group">
          <Button
            icon={icons.Undo2}
            label="Undo"
            keys="Ctrl+Z"
            look="bare"
            isDisabled={!summary?.canUndo}
            onClick={undo}
          />
          <Button
            icon={icons.Redo2}
            label="Redo"
            keys="Ctrl+Y"
            look="bare"
            isDisabled={!summary?.canRedo}
            onClick={redo}
          />
        </div>
      )}
      {storeys > 1 && (
        <div class="group">
          <Button
            icon={icons.ArrowDown}
            label="Storey below"
            keys="["
            look="bare"
            isDisabled={storey === 0}
            onClick={() => play.changeStorey(-1)}
          />
          <span role="status">
            Storey {storey + 1} of {storeys}
          </span>
          <Button
            icon={icons.ArrowUp}
            label="Storey above"
            keys="]"
            look="bare"
            isDisabled={storey + 1 === storeys}
            onClick={() => play.changeStorey(1)}
          />
        </div>
      )}
      {storeys > 0 && (
        <div class="group with-keys">
          <Button icon={icons.ZoomOut} label="Zoom out" keys="-" look="bare" onClick={() => camera.zoomBy(0.8)} />
          <Button icon={icons.ZoomIn} label="Zoom in" keys="+" look="bare" onClick={() => camera.zoomBy(1.25)} />
        </div>
      )}
    </div>
  );
}

function Overlay() {
  const [status, review] = [state.status.value, state.review.value];
  if (state.mode.value === "replay") return review ? <Timeline frames={review.story.frames} /> : <NoRecording />;
  if (!status || !state.isInGame()) return null;
  return (
    <>
      <Gauges status={status} />
      {status.outcome ? <Outcome status={status} /> : <Actions status={status} />}
    </>
  );
}

function Messages() {
  const [notice, busyWith] = [state.notice.value, state.busyWith.value];
  return (
    <div class="messages">
      {busyWith && <p role="status">{busyWith}</p>}
      {notice && (
        <p class="failure" role="alert">
          <icons.TriangleAlert size={18} aria-hidden />
          <span>{notice}</span>
          <Button icon={icons.X} label="Dismiss" look="bare" onClick={() => (state.notice.value = undefined)} />
        </p>
      )}
    </div>
  );
}

export function Stage() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    listenToPointers(canvas.current);
    return run(canvas.current);
  }, []);
  return (
    <main>
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label="The level, from above. The panel lists its keys."
      />
      <Overlay />
      <Corner />
      <Messages />
    </main>
  );
}
