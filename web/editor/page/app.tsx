import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { Inspector } from "../controls/inspector.tsx";
import type { Editor } from "../model/editor.ts";
import { labelOf } from "../model/schema.ts";
import { modes } from "../model/work.ts";
import { Parts } from "./context.ts";
import { downloadFile, Exporter } from "./exporter.tsx";
import { Gallery } from "./gallery.tsx";
import { IconButton } from "./icon.tsx";
import { chooseFiles, takeFiles } from "./opening.ts";
import { Preview } from "./preview.ts";
import { Viewport } from "./viewport.tsx";

function shortcut(
  editor: Editor,
  preview: Preview,
  event: KeyboardEvent,
): (() => unknown) | undefined {
  const target = event.target as Element;
  if (!event.ctrlKey && !event.metaKey) {
    const free = !target.closest(
      "button, input:not([type=range]), textarea, select, summary, a, dialog",
    );
    return event.key === " " && free ? () => preview.play(!preview.state().playing) : undefined;
  }
  const commands: Partial<Record<string, () => unknown>> = {
    z: () => (event.shiftKey ? editor.redo() : editor.undo()),
    y: () => editor.redo(),
    o: () => chooseFiles(editor),
    s: () => downloadFile(editor).catch(editor.report),
  };
  return commands[event.key.toLowerCase()];
}

/** Returns whether files are being held over the page. */
function useWindowInput(editor: Editor, preview: Preview): boolean {
  const [dropping, setDropping] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onKey = (event: KeyboardEvent) => {
      const command = shortcut(editor, preview, event);
      if (command) event.preventDefault();
      command?.();
    };
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDropping(event.type === "dragover");
      if (event.type === "drop") void takeFiles(editor, [...event.dataTransfer.files]);
    };
    addEventListener("keydown", onKey, { signal });
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { signal });
    for (const type of ["pointerdown", "focusout"])
      addEventListener(type, editor.release, { signal });
    return () => listening.abort();
  }, [editor, preview]);
  return dropping;
}

export function App({ editor }: { editor: Editor }) {
  const parts = useMemo(() => ({ editor, preview: new Preview(editor) }), [editor]);
  const { desks, inspection, error } = useSyncExternalStore(editor.subscribe, editor.state);
  const [panel, setPanel] = useState("adjust"); // on a narrow screen
  const dropping = useWindowInput(editor, parts.preview);
  if (!inspection) return <p className="loading">{error}</p>;
  const { work } = inspection;
  const history = desks[work.mode];

  return (
    <Parts value={parts}>
      <title>{`${work.name} · Tatter`}</title>
      <div className="app" data-panel={panel}>
        <a className="skip" href="#inspector">
          Skip to the controls
        </a>
        <header>
          <h1>Tatter</h1>
          <nav className="segments" aria-label="Mode">
            {modes.map((mode) => (
              <button
                key={mode}
                aria-pressed={mode === work.mode}
                onClick={() => void editor.enter(mode)}
              >
                {labelOf(mode)}
              </button>
            ))}
          </nav>
          <div className="actions">
            <IconButton
              icon="undo"
              label="Undo"
              aria-disabled={!history?.past.length}
              onClick={() => void editor.undo()}
            />
            <IconButton
              icon="redo"
              label="Redo"
              aria-disabled={!history?.future.length}
              onClick={() => void editor.redo()}
            />
            <IconButton
              icon="open"
              label="Open a file or a picture"
              onClick={() => chooseFiles(editor)}
            >
              Open
            </IconButton>
            <Exporter work={work} />
          </div>
        </header>
        <Gallery work={work} />
        <Viewport inspection={inspection} error={error} />
        <nav className="panels segments" aria-label="Panel">
          {["presets", "adjust"].map((name) => (
            <button key={name} aria-pressed={name === panel} onClick={() => setPanel(name)}>
              {labelOf(name)}
            </button>
          ))}
        </nav>
        <Inspector inspection={inspection} />
        {dropping && <p className="drop">Drop a picture, a scene or a weaving draft</p>}
      </div>
    </Parts>
  );
}
