// Hands in front of the camera. Nothing of them is loaded until the button is pressed.
import { useCallback, useEffect, useState } from "react";
import type { Hands, HandsEvents } from "tatter/hands";
import type { Editor } from "../model/editor.ts";
import { asTree, changesBetween, same } from "../model/json.ts";
import { withNames } from "../model/pictures.ts";
import { actWords } from "../model/status.ts";
import { useParts } from "./context.ts";
import { IconButton } from "./icon.tsx";
import type { Preview } from "./preview.ts";

/** What hands change becomes an edit once it has held still for this long. */
const restTime = 400; // ms

/** Hands set keys of the world's file. Returns a function that makes a last edit, and stops. */
function keepChanges(editor: Editor, preview: Preview): () => void {
  let last: object | undefined;
  function look(final = false) {
    const [file, before] = [preview.player.world?.file({ defaults: true }), last];
    const { inspection } = editor.state();
    last = file;
    if (!inspection || !file || preview.state().busy || !(final || same(file, before))) return;
    const named = (tree?: object) => withNames(asTree(tree), inspection.work.pictures);
    const edits = changesBetween(named(preview.loaded), named(file), inspection.editPath);
    if (edits.length === 0) return;
    preview.loaded = file;
    void editor.edit(...edits);
  }
  const timer = setInterval(() => look(), restTime);
  return () => {
    clearInterval(timer);
    look(true);
  };
}

function Overlay({ hands }: { hands: Hands }) {
  const [cursors, setCursors] = useState<HandsEvents["frame"]>([]);
  useEffect(() => hands.on("frame", setCursors), [hands]);
  const mount = useCallback((box: HTMLElement | null) => box?.append(hands.video), [hands]);
  return (
    <>
      <div className="camera" ref={mount} aria-hidden />
      {cursors.map(({ id, pose, at }) => (
        <div
          key={id}
          className="cursor"
          data-pose={pose}
          style={{ translate: `${at.x}px ${at.y}px` }}
        />
      ))}
    </>
  );
}

export function useHands() {
  const { editor, preview } = useParts();
  const [hands, setHands] = useState<Hands>();
  const [status, setStatus] = useState<string>();

  useEffect(() => {
    if (!hands) return;
    const stopKeeping = keepChanges(editor, preview);
    const stopListening = hands.on("act", (act) => {
      preview.touch();
      setStatus(actWords[act]);
    });
    hands.on("error", (error) => {
      editor.report(error);
      if (!hands.running) setHands(undefined);
    });
    return () => {
      stopListening();
      setStatus(undefined);
      void hands.stop().then(stopKeeping);
    };
  }, [hands, editor, preview]);

  async function start() {
    setStatus("Starting the camera…");
    try {
      const { Hands } = await import("tatter/hands");
      setHands(await Hands.start(preview.player, { models: "models" }));
      setStatus("Pinch to grab, point to crease, or make a fist. Pictures stay on this machine.");
    } catch (error) {
      setStatus(undefined);
      editor.report(error);
    }
  }

  function toggle() {
    if (hands) setHands(undefined);
    else if (status === undefined) void start();
  }

  return {
    status,
    overlay: hands && <Overlay hands={hands} />,
    button: (
      <IconButton
        icon="camera"
        label="Hands, through the camera"
        aria-pressed={hands !== undefined}
        onClick={toggle}
      >
        Hands
      </IconButton>
    ),
  };
}
