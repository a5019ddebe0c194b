// The editor's state, and all that changes it. It knows nothing of the page.
import { printing } from "./files.ts";
import { type History, pushed, redone, undone } from "./history.ts";
import { type Focus, inspect, type Inspection } from "./inspect.ts";
import { at, type Edit, edited, type Path, same } from "./json.ts";
import { embeddedName, pictureNames, type Pictures } from "./pictures.ts";
import { type Mode, openWork, type Work } from "./work.ts";

/** Each mode keeps its own work. */
export type Desks = Partial<Record<Mode, History<Work>>>;

export interface EditorState {
  desks: Desks;
  inspection?: Inspection;
  /** Why the last thing that was asked for did not happen. */
  error?: string;
}

const firstPresets: Record<Mode, string> = {
  paper: "washed-letter",
  cloth: "denim",
  field: "field-ring",
  stage: "stage-nave",
};

const wholeSheet: Focus = { sheet: 0 };

/** Changes happen in the order asked. One that fails sets `error`, and changes nothing else. */
export class Editor {
  #state: EditorState;
  readonly #listeners = new Set<() => void>();
  #queue = Promise.resolve();
  #gestures = 0;
  #waiting?: { gesture: string; edit: Edit };

  constructor(desks: Desks = {}) {
    this.#state = { desks };
  }

  readonly state = (): EditorState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Undefined clears it. */
  readonly report = (error: unknown): void => {
    this.#set({ error: error instanceof Error ? error.message : (error as string | undefined) });
  };

  /** Resolves when all that was asked for so far is done. */
  settled(): Promise<void> {
    return this.#queue;
  }

  /** It is one more step in its mode's history, so the work before it can be had back. */
  open(opening: () => Promise<Work>): Promise<void> {
    return this.#run(async () => {
      const work = await opening();
      await this.#show(pushed(this.#state.desks[work.mode], work), wholeSheet);
    });
  }

  openPreset(name: string): Promise<void> {
    return this.open(() => openWork(name, name));
  }

  enter(mode: Mode): Promise<void> {
    return this.#run(async () => {
      const name = firstPresets[mode];
      await this.#show(
        this.#state.desks[mode] ?? pushed(undefined, await openWork(name, name)),
        wholeSheet,
      );
    });
  }

  focus(focus: Focus): Promise<void> {
    return this.#change((history) => this.#show(history, focus));
  }

  edit(...edits: Edit[]): Promise<void> {
    return this.#change((history, inspection) => this.#apply(history, inspection, edits));
  }

  /** Part of a drag or of typing, which is one step until `release`. Values may be skipped. */
  slide(edit: Edit): Promise<void> {
    const gesture = `${this.#gestures} ${edit.path.join(".")}`;
    if (this.#waiting?.gesture === gesture) {
      this.#waiting.edit = edit;
      return this.#queue;
    }
    const waiting = { gesture, edit };
    const done = this.#change(async (history, inspection) => {
      await new Promise((resolve) => setTimeout(resolve)); // lets input that is waiting overtake
      if (this.#waiting === waiting) this.#waiting = undefined;
      await this.#apply(history, inspection, [waiting.edit], { gesture });
    });
    this.#waiting = waiting;
    return done;
  }

  readonly release = (): void => {
    this.#gestures++;
  };

  /** Puts a picture at a key, or else pictures where they suit the work. */
  print(blobs: readonly Blob[], path?: Path): Promise<void> {
    const added = Object.fromEntries(blobs.map((blob) => [embeddedName(), blob]));
    const names = Object.keys(added);
    return this.#change((history, inspection) => {
      const edits = path ? [{ path, value: names[0] }] : printing(inspection, names);
      return this.#apply(history, inspection, edits, { added });
    });
  }

  undo(): Promise<void> {
    return this.#change((history, { focus }) => this.#show(undone(history), focus));
  }

  redo(): Promise<void> {
    return this.#change((history, { focus }) => this.#show(redone(history), focus));
  }

  async #apply(
    history: History<Work>,
    { work, shown, focus }: Inspection,
    edits: Edit[],
    { gesture, added }: { gesture?: string; added?: Pictures } = {},
  ): Promise<void> {
    const changes = edits.filter(
      ({ path, value }) => value === undefined || !same(value, at(shown, path)),
    );
    const file = edited(work.file, changes, shown);
    if (same(file, work.file)) {
      this.report(undefined);
      return;
    }
    const used = pictureNames(file);
    const kept = Object.entries({ ...work.pictures, ...added }).filter(([name]) =>
      used.includes(name),
    );
    await this.#show(
      pushed(history, { ...work, file, pictures: Object.fromEntries(kept) }, gesture),
      focus,
    );
  }

  async #show(history: History<Work>, focus: Focus): Promise<void> {
    const inspection = await inspect(history.present, focus);
    const desks = { ...this.#state.desks, [history.present.mode]: history };
    this.#set({ desks, inspection, error: undefined });
  }

  #change(task: (history: History<Work>, inspection: Inspection) => Promise<void>): Promise<void> {
    return this.#run(async () => {
      const { desks, inspection } = this.#state;
      const history = inspection && desks[inspection.work.mode];
      if (history) await task(history, inspection);
    });
  }

  #run(task: () => Promise<void>): Promise<void> {
    this.#waiting = undefined;
    return (this.#queue = this.#queue.then(task).catch(this.report));
  }

  #set(changes: Partial<EditorState>): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
