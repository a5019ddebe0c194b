// Keeps a player showing what the editor holds, and runs its clock.
import { Player, type World } from "tatter";
import type { Editor } from "../model/editor.ts";
import { type Inspection, progressOf } from "../model/inspect.ts";
import { at, same, type Tree } from "../model/json.ts";
import type { Subject } from "../model/status.ts";
import { sourceOf } from "../model/work.ts";

export interface PreviewState extends Subject {
  playing: boolean;
  /** A new scene is on its way, or the clock is running to where it was scrubbed. */
  busy: boolean;
  /** The browser has no WebGPU. */
  flat: boolean;
  /** The last from the running scene. */
  warning?: string;
}

const seekBudget = 12; // ms of a frame

const nextFrame = () => new Promise(requestAnimationFrame);

export function handleOf(world: World | undefined) {
  try {
    return world?.engine.api.tt_sheet_handle(world.handle, 0);
  } catch {
    return undefined; // the engine's way to say that there is none
  }
}

export class Preview {
  readonly container = document.createElement("div");
  readonly player = new Player(this.container, { reducedMotion: false });
  /** The world's file as the editor left it. Whatever differs, hands have done. */
  loaded?: object;
  readonly #editor: Editor;
  readonly #listeners = new Set<() => void>();
  #state: PreviewState = { playing: false, busy: true, flat: false, hasHandle: false };
  #shown?: { id: number; file?: Tree };
  #syncing?: Promise<void>;
  #requests = 0;
  #seekTo?: number;
  #dragged?: number;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.container.className = "player";
    this.container.addEventListener("pointerdown", this.touch, true);
    this.container.addEventListener("wheel", this.touch, { capture: true, passive: true });
    this.player.element.addEventListener(
      "keydown",
      ({ key }) => key.startsWith("Arrow") && this.touch(),
      true,
    );
    this.player.on("error", editor.report);
    this.player.on("warning", (warning) => this.#set({ warning }));
    this.player.on("event", ({ kind, value }) => {
      if (kind === "progress") this.#dragged = value;
      if (kind === "release") this.#keepDraggedProgress();
    });
    editor.subscribe(() => void this.sync());
    void this.sync();
  }

  readonly state = (): PreviewState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** A sheet answers only while time runs. */
  readonly touch = (): void => {
    if (!this.#progress() && !this.#state.playing) this.play(true);
  };

  play(playing: boolean): void {
    this.#seekTo = undefined;
    this.#set({ playing });
    void this.sync();
  }

  restart(): void {
    this.#shown = undefined;
    void this.sync();
  }

  /** Stops at this time. An earlier one is reached from the start. */
  async seek(seconds: number): Promise<void> {
    const seeking = this.#seekTo !== undefined;
    if (this.#state.playing) this.play(false);
    this.#seekTo = seconds;
    if (seeking) return;
    const { world } = this.player;
    while (world && world === this.player.world && this.#stepToward(world)) {
      if (!this.#state.busy) this.#set({ busy: true });
      await nextFrame();
    }
    this.#seekTo = undefined;
    this.#set({ busy: false });
  }

  /** Resolves when the player has the editor's latest. */
  sync(): Promise<void> {
    this.#requests++;
    return (this.#syncing ??= this.#catchUp().catch(this.#editor.report));
  }

  async png(size: { width: number; height: number }): Promise<Blob> {
    await this.sync();
    if (this.#state.flat) throw new Error("A PNG needs WebGPU, which this browser lacks.");
    return this.player.snapshot(size);
  }

  /** The work's own clip, whatever is paused or chosen here. */
  async glb(): Promise<Blob> {
    await this.sync();
    const [world, work] = [this.player.world, this.#editor.state().inspection?.work];
    if (!world || !work) throw new Error("There is no scene to export.");
    await world.load(sourceOf(work));
    try {
      return new Blob([world.glb()], { type: "model/gltf-binary" });
    } finally {
      this.#shown = { id: work.id };
      void this.sync();
    }
  }

  /** Returns whether there is more to do. */
  #stepToward(world: World): boolean {
    const target = this.#seekTo;
    if (target === undefined) return false;
    const slack = world.info.timestep;
    if (world.info.time > target + slack) world.reset();
    const end = performance.now() + seekBudget;
    while (world.info.time < target - slack / 2) {
      if (performance.now() > end) return true;
      world.step();
    }
    return false;
  }

  #progress() {
    const { inspection } = this.#editor.state();
    return inspection && progressOf(inspection);
  }

  #keepDraggedProgress(): void {
    const [value, path] = [this.#dragged, this.#progress()?.path];
    this.#dragged = undefined;
    if (value === undefined || !path) return;
    void this.#editor.edit({ path, value: Number(value.toFixed(3)) }).then(() => this.play(false));
  }

  async #catchUp(): Promise<void> {
    let served: number;
    try {
      do {
        await Promise.resolve(); // until `sync` has noted that this runs
        served = this.#requests;
        const { inspection } = this.#editor.state();
        if (inspection) await this.#show(inspection);
      } while (served !== this.#requests);
    } finally {
      this.#syncing = undefined;
    }
  }

  async #show(inspection: Inspection): Promise<void> {
    const { work, preview, focus, shown } = inspection;
    const posed = progressOf(inspection) !== undefined;
    const fresh = work.id !== this.#shown?.id;
    if (fresh) {
      const waits = shown.play === false || (posed && at(shown, ["states"]) !== undefined);
      const playing = !waits && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      this.#set({ playing, busy: true, warning: undefined });
    }
    // A behavior holds its progress while time runs on, for its handle and its states.
    const { playing } = this.#state;
    const file = posed ? { ...preview, play: playing && focus.state === undefined } : preview;
    this.player.configure({ paused: !playing && !posed });
    if (!fresh && same(file, this.#shown?.file)) return;

    this.#shown = { id: work.id, file };
    const source = sourceOf({ ...work, file });
    if (fresh) await nextFrame(); // shows that it is busy
    await (fresh ? this.player.open(source) : this.player.change(source)).catch(
      this.#editor.report,
    );
    const { world, view } = this.player;
    this.loaded = world?.file({ defaults: true });
    const kind =
      world && focus.sheet < world.info.sheets ? world.sheet(focus.sheet).kind : undefined;
    this.#set({
      busy: false,
      flat: !!world && !view,
      kind,
      hasHandle: handleOf(world) !== undefined,
    });
  }

  #set(changes: Partial<PreviewState>): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
