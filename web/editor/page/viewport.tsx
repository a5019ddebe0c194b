// The picture, what lies over it, and the bar under it.
import { useCallback, useEffect, useRef, useState } from "react";
import type { Phase } from "tatter";
import type { Inspection } from "../model/inspect.ts";
import { hintOf } from "../model/status.ts";
import { useParts, usePreviewState } from "./context.ts";
import { useHands } from "./hands.tsx";
import { IconButton } from "./icon.tsx";
import { handleOf } from "./preview.ts";
import { Transport } from "./transport.tsx";

/** Only a mark: the engine takes the drag. */
function Handle() {
  const { player } = useParts().preview;
  const mark = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const place = () => {
      const [position, style] = [handleOf(player.world), mark.current?.style];
      if (!style) return;
      try {
        const pixel = position && player.view?.project(position);
        style.translate = pixel ? `${pixel.x}px ${pixel.y}px` : "-9999px";
      } catch {
        style.translate = "-9999px"; // it is behind the camera
      }
    };
    place();
    return player.on("frame", place);
  }, [player]);
  return <div ref={mark} className="handle" />;
}

const keyboardPointer = 1 << 19; // apart from the browser's ids and the hands'
const arrows: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A pointer for the keyboard, which is seen while it has the focus. */
function KeyboardPointer() {
  const { preview } = useParts();
  const [{ x, y, down }, setPointer] = useState({ x: 0.5, y: 0.5, down: false });

  function send(phase: Phase, to = { x, y }) {
    const { view, element } = preview.player;
    if (phase === "down") preview.touch();
    view?.pointer(keyboardPointer, phase, to.x * element.clientWidth, to.y * element.clientHeight);
    setPointer({ ...to, down: phase === "move" ? down : phase === "down" });
  }

  function move(event: React.KeyboardEvent) {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    const moved = (from: number, sign: number) =>
      Math.min(Math.max(from + sign * (event.shiftKey ? 0.06 : 0.015), 0), 1);
    send("move", { x: moved(x, arrow[0]), y: moved(y, arrow[1]) });
  }

  return (
    <button
      className="keyboard-pointer"
      style={{ left: `${100 * x}%`, top: `${100 * y}%` }}
      aria-pressed={down}
      onKeyDown={move}
      onClick={() => send(down ? "up" : "down")}
      onBlur={() => send("leave")}
    >
      <span>Arrows move. Enter {down ? "lets go" : "takes hold"}.</span>
    </button>
  );
}

export function Viewport({ inspection, error }: { inspection: Inspection; error?: string }) {
  const { editor, preview } = useParts();
  const state = usePreviewState();
  const hands = useHands();
  const mount = useCallback(
    (frame: HTMLElement | null) => frame?.prepend(preview.container),
    [preview],
  );
  const warnings = new Set([...inspection.warnings, ...(state.warning ? [state.warning] : [])]);
  const flat = state.flat ? "This browser has no WebGPU, so the sheet is shown flat." : undefined;

  return (
    <main>
      <div className="frame" ref={mount} aria-busy={state.busy}>
        {state.hasHandle && <Handle />}
        {!state.flat && <KeyboardPointer />}
        {hands.overlay}
        <div className="notices">
          {error && (
            <div className="notice error">
              <p role="alert">{error}</p>
              <IconButton icon="close" label="Dismiss" onClick={() => editor.report(undefined)} />
            </div>
          )}
          {warnings.size > 0 && (
            <details className="notice">
              <summary>{warnings.size === 1 ? "1 warning" : `${warnings.size} warnings`}</summary>
              {[...warnings].map((warning) => (
                <p key={warning}>{warning}</p>
              ))}
            </details>
          )}
        </div>
      </div>
      <Transport inspection={inspection}>{hands.button}</Transport>
      <p className="status" role="status">
        {hands.status ?? flat ?? hintOf(inspection, state)}
      </p>
    </main>
  );
}
