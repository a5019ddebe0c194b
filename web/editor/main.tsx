import { createRoot } from "react-dom/client";
import { loadEngine } from "tatter";
import { Editor } from "./model/editor.ts";
import { openFile } from "./model/files.ts";
import { fromBase64 } from "./model/pictures.ts";
import { openLink } from "./model/share.ts";
import { openWork } from "./model/work.ts";
import { App } from "./page/app.tsx";
import { keepStored, restore } from "./page/storage.ts";
import type { ServedScene } from "./server/scene.ts";

async function openServed() {
  const served = (await (await fetch("scene.json")).json()) as ServedScene;
  if ("preset" in served) return openWork(served.preset, served.preset);
  const [scene, ...others] = served.files.map(([name, data]) => new File([fromBase64(data)], name));
  if (!scene) throw new Error("The server gave no scene.");
  return openFile(scene, others);
}

async function start(container: HTMLElement): Promise<void> {
  const [stored] = await Promise.all([restore(), loadEngine()]);
  const editor = new Editor(stored.desks);
  await editor.enter(stored.mode);
  const { error } = editor.state();
  if (!editor.state().inspection) {
    await editor.openPreset("blank-sheet");
    editor.report(`The last work cannot be opened: ${error ?? ""}`);
  }

  // A reload carries on with the work, so a scene or a link is opened only once.
  const served = document.querySelector<HTMLMetaElement>("meta[name=served-scene]")?.content ?? "";
  if (served && served !== stored.served) await editor.open(openServed);
  const link = new URLSearchParams(location.search).get("p");
  if (link !== null) {
    await editor.open(() => openLink(link));
    history.replaceState(null, "", location.pathname);
  }
  keepStored(editor, served);
  createRoot(container).render(<App editor={editor} />);
}

const container = document.getElementById("editor") ?? document.body;
start(container).catch((error: unknown) => {
  container.textContent = `The editor cannot start: ${String(error)}`;
});
