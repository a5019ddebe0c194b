// Keeps the work in IndexedDB, which has room for pictures.
import type { Desks, Editor } from "../model/editor.ts";
import type { Mode } from "../model/work.ts";

interface Stored {
  desks: Desks;
  mode: Mode;
  /** Names the scene of `tatter edit` that was last opened. */
  served: string;
}

/** The format's version is in the key, so an editor neither reads nor overwrites another's. */
const [shelf, key] = ["work", "version-1"];
const keptSteps = 10;
const delay = 250; // ms

const resultOf = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the storage failed"));
  });

let opening: Promise<IDBDatabase> | undefined;

async function transaction(mode: IDBTransactionMode): Promise<IDBTransaction> {
  if (!opening) {
    const request = indexedDB.open("tatter-editor");
    request.onupgradeneeded = () => request.result.createObjectStore(shelf);
    opening = resultOf(request);
  }
  return (await opening).transaction(shelf, mode);
}

export async function restore(): Promise<Stored> {
  const stored = await transaction("readonly")
    .then((reading) => resultOf<unknown>(reading.objectStore(shelf).get(key)))
    .catch(() => undefined); // storing will fail too, and say so
  return (stored as Stored | undefined) ?? { desks: {}, mode: "paper", served: "" };
}

async function store(stored: Stored): Promise<void> {
  const writing = await transaction("readwrite");
  writing.objectStore(shelf).put(stored, key);
  await new Promise((resolve, reject) => {
    writing.oncomplete = resolve;
    writing.onabort = () => reject(writing.error ?? new Error("the storage failed"));
    writing.commit();
  });
}

export function keepStored(editor: Editor, served: string): void {
  let [timer, failed] = [0, false];
  let last: Desks | undefined;

  function save() {
    clearTimeout(timer);
    timer = 0;
    const { desks, inspection } = editor.state();
    if (!inspection || desks === last) return;
    last = desks;
    const short = Object.entries(desks).map(
      ([mode, { past, present }]) =>
        [mode, { past: past.slice(-keptSteps), present, future: [] }] as const,
    );
    store({ desks: Object.fromEntries(short), mode: inspection.work.mode, served }).then(
      () => (failed = false),
      (error: unknown) => {
        if (!failed)
          editor.report(`This browser is not keeping your work, so export it. ${String(error)}`);
        failed = true;
      },
    );
  }

  editor.subscribe(() => (timer ||= window.setTimeout(save, delay)));
  document.addEventListener("visibilitychange", save);
  save();
}
