import { useRef, useState } from "react";
import type { Editor } from "../model/editor.ts";
import { linkTo, snippets } from "../model/share.ts";
import { exported, type Work } from "../model/work.ts";
import { useParts } from "./context.ts";
import { IconButton } from "./icon.tsx";

const pictureSizes = [
  { name: "Square", width: 1600, height: 1600 },
  { name: "Portrait", width: 1600, height: 2000 },
  { name: "Story", width: 1080, height: 1920 },
  { name: "Wide", width: 1920, height: 1080 },
];

function download(blob: Blob, name: string): string {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Downloaded ${name}.`;
}

export async function downloadFile(editor: Editor): Promise<string> {
  await editor.settled();
  const work = editor.state().inspection?.work;
  if (!work) throw new Error("There is nothing to export.");
  const text = `${JSON.stringify(await exported(work), undefined, 2)}\n`;
  return download(
    new Blob([text], { type: "application/octet-stream" }),
    `${work.name}.${work.format}`,
  );
}

export function Exporter({ work }: { work: Work }) {
  const { editor, preview } = useParts();
  const dialog = useRef<HTMLDialogElement>(null);
  const [{ note, failed, text }, setOutcome] = useState<{
    note?: string;
    failed?: boolean;
    text?: string;
  }>({});

  async function run(task: () => Promise<string>) {
    setOutcome({ note: "Working…" });
    await new Promise((resolve) => setTimeout(resolve, 30)); // shows that, since a clip blocks the page
    try {
      const done = await task();
      setOutcome((outcome) => ({ ...outcome, note: done }));
    } catch (error) {
      setOutcome({ note: (error as Error).message, failed: true });
    }
  }

  async function copy(copied: string): Promise<string> {
    setOutcome({ text: copied });
    try {
      await navigator.clipboard.writeText(copied);
      return "Copied.";
    } catch {
      return "Copy it from the box.";
    }
  }

  const option = (name: string, detail: string, task: () => Promise<string>) => (
    <button key={name} onClick={() => void run(task)}>
      {name} <small>{detail}</small>
    </button>
  );

  return (
    <>
      <button className="primary" onClick={() => dialog.current?.showModal()}>
        Export
      </button>
      <dialog ref={dialog} aria-labelledby="export" closedby="any" onClose={() => setOutcome({})}>
        <div className="heading">
          <h2 id="export">Export</h2>
          <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
        </div>
        <h3>Download</h3>
        <div className="options">
          {option("File", `.${work.format}, to edit or run`, () => downloadFile(editor))}
          {option("3D clip", ".glb, for other tools", async () =>
            download(await preview.glb(), `${work.name}.glb`),
          )}
        </div>
        <h3>PNG</h3>
        <div className="options">
          {pictureSizes.map(({ name, width, height }) =>
            option(name, `${width} × ${height}`, async () =>
              download(await preview.png({ width, height }), `${work.name}-${width}x${height}.png`),
            ),
          )}
        </div>
        <h3>Copy</h3>
        <div className="options">
          {option("Link", "opens in this editor", async () =>
            copy(linkTo(location.href, work.name, await exported(work))),
          )}
          {(["HTML", "React"] as const).map((kind) =>
            option(kind, "snippet", async () =>
              copy(snippets(await exported(work), work.format)[kind]),
            ),
          )}
        </div>
        {text && (
          <textarea
            readOnly
            aria-label="What was copied"
            value={text}
            onFocus={({ target }) => target.select()}
          />
        )}
        <p aria-live="polite" className={failed ? "outcome failed" : "outcome"}>
          {note}
        </p>
      </dialog>
    </>
  );
}
