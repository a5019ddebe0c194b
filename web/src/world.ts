// A scene in motion. It needs neither WebGPU nor a page.
import {
  type Api,
  tt_event,
  type tt_export_def_in,
  type tt_face,
  type tt_face_maps,
  type tt_gesture,
  type tt_hit,
  type tt_key,
  type tt_phase,
  type tt_picture,
  type tt_ray,
  type tt_sheet_info,
  type tt_vec2,
  type tt_vec3,
  type tt_world_info,
} from "../generated/api.ts";
import type { Maps, Mesh, Picture, SheetId } from "./arrays.ts";
import { Emitter } from "./emitter.ts";
import { type Engine, loadEngine } from "./engine/engine.ts";
import { bytesAt } from "./engine/fetch.ts";
import { notYet, Resources } from "./engine/resources.ts";
import { type FaceOptions, Faces, type FaceSource } from "./faces.ts";
import type { AnyFile } from "./files.ts";
import {
  fetched,
  nativeSource,
  type Settings,
  settingsOf,
  type Source,
  withResources,
} from "./source.ts";

export interface WorldEvents {
  /** A tear, a crease, a grab, a change of state and so on: see its `kind`. */
  event: tt_event;
  warning: string;
  /** Something was done to it, so a host that had stopped its frames should start them. */
  change: undefined;
}

export interface WorldOptions {
  /** From `World.drapes`, for a scene with `settle`. Denim's come with the package. */
  drapes?: Uint8Array;
}

export interface Grab {
  /** Aims the hand at an offset, in metres, from where it closed. */
  move(offset: tt_vec3): void;
  release(): void;
}

const place = (sheet: SheetId): [number, boolean] =>
  typeof sheet === "number" ? [sheet, false] : [sheet.field, true];

// Without the asset the sheet settles anew, which is only slow.
const shippedDrapes = () =>
  bytesAt(new URL("./denim.drape", import.meta.url)).catch(() => undefined);

/** Lengths are metres, and sheet coordinates start from a sheet's centre: x right, y up. */
export class World extends Emitter<WorldEvents> {
  readonly engine: Engine;
  /** The tt_world, for `run`. */
  readonly handle: bigint;
  readonly #resources: Resources;
  readonly #faces = new Faces(this);
  readonly #warnings: string[];
  #loads = 0;
  #disposed = false;

  static async create(source: Source, { drapes }: WorldOptions = {}): Promise<World> {
    const [engine, options] = await Promise.all([loadEngine(), fetched(source)]);
    const { api } = engine;
    const resources = new Resources();
    const native = nativeSource(engine, options, resources);
    const file = await withResources(engine, resources, () => {
      const text = api.tt_check(native, "withoutDefaults");
      engine.takeWarnings();
      return text;
    });
    if (/"settle":\s*true/.test(file)) drapes ??= await shippedDrapes();
    return withResources(engine, resources, () => {
      const handle = api.tt_world_create({ source: native, drapes, drapesSize: drapes?.length });
      return new World(engine, handle, resources);
    });
  }

  private constructor(engine: Engine, handle: bigint, resources: Resources) {
    super();
    this.engine = engine;
    this.handle = handle;
    this.#resources = resources;
    this.#warnings = engine.takeWarnings();
  }

  /** The last hundred about this scene. */
  get warnings(): readonly string[] {
    return this.#warnings;
  }

  get info(): tt_world_info {
    return this.engine.api.tt_world_get_info(this.handle);
  }

  /** Nothing will move, and no face will change, until the host does something. */
  get asleep(): boolean {
    return this.info.asleep && !this.hasNewFace;
  }

  /** Whether `refreshFaces` has a frame to take. */
  get hasNewFace(): boolean {
    return this.#faces.live;
  }

  /** Whether a video or a live canvas is on any face. */
  get hasMovingFace(): boolean {
    return this.#faces.moving;
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Makes calls of the C API on this world, and then delivers its warnings and events. */
  run<T>(work: (api: Api, world: bigint) => T): T {
    this.engine.page.resources = this.#resources;
    try {
      return work(this.engine.api, this.handle);
    } finally {
      if (!this.#disposed) this.#report();
    }
  }

  /** The same, for calls that change it. */
  change<T>(work: (api: Api, world: bigint) => T): T {
    const result = this.run(work);
    this.emit("change", undefined);
    return result;
  }

  /** Advances by live time, dropping any backlog beyond five steps. */
  update(seconds: number): void {
    this.run((api, world) => api.tt_world_update(world, seconds));
  }

  step(steps = 1): void {
    this.change((api, world) => api.tt_world_step(world, steps));
  }

  reset(): void {
    this.change((api, world) => api.tt_world_reset(world));
  }

  /** Sets keys of the file, in turn. Sheets keep their drape, creases and tears. */
  set(settings: Settings): void {
    this.change((api, world) => {
      for (const [path, json] of settingsOf(settings)) api.tt_world_set(world, path, json);
    });
  }

  /** Carries on in another scene, in the same way. A later call overtakes an earlier one. */
  async load(source: Source): Promise<void> {
    const turn = ++this.#loads;
    const native = nativeSource(this.engine, await fetched(source), this.#resources);
    await withResources(this.engine, this.#resources, () => {
      if (turn === this.#loads && !this.#disposed) {
        this.engine.api.tt_world_load(this.handle, native);
      }
    });
    if (!this.#disposed) this.change(() => undefined);
  }

  /** The scene's file as it now stands. */
  file({ defaults = false } = {}): AnyFile {
    const detail = defaults ? "withDefaults" : "withoutDefaults";
    return JSON.parse(this.engine.api.tt_world_file(this.handle, detail)) as AnyFile;
  }

  /** The settled drapes that it started from, to ship with a page. */
  drapes(): Uint8Array {
    return this.engine.array(Uint8Array, ...this.engine.api.tt_world_drapes(this.handle)).slice();
  }

  /** The scene's clip from its start, as binary glTF. It blocks while a copy is simulated. */
  glb(options: tt_export_def_in = {}): Uint8Array<ArrayBuffer> {
    return this.run((api, world) =>
      this.engine.array(Uint8Array, ...api.tt_world_export_glb(world, options)).slice(),
    );
  }

  sheet(sheet = 0): tt_sheet_info {
    return this.engine.api.tt_sheet_get_info(this.handle, sheet);
  }

  /** Where the material point at these sheet coordinates now is. */
  probe(at: tt_vec2, sheet = 0): tt_vec3 {
    return this.engine.api.tt_sheet_probe(this.handle, sheet, at);
  }

  pick(ray: tt_ray): tt_hit | undefined {
    const hit = this.engine.api.tt_world_pick(this.handle, ray);
    return hit.sheet < 0 ? undefined : hit;
  }

  /** Returns what the pointer is doing, or would do if pressed. */
  pointer(id: number, phase: tt_phase, ray: tt_ray): tt_gesture {
    return this.change((api, world) => api.tt_world_pointer(world, id, phase, ray));
  }

  /** Takes a wheel's deltaY in pixels, and returns whether anything used it. */
  wheel(delta: number): boolean {
    return this.change((api, world) => api.tt_world_wheel(world, delta));
  }

  /** Turns a field or walks a stage, and returns whether anything used the key. */
  key(key: tt_key, pressed: boolean): boolean {
    return this.change((api, world) => api.tt_world_key(world, key, pressed));
  }

  /** Undefined if there is no material at `at`, or the sheet's four hands are in use. */
  grab(at: tt_vec2, sheet = 0): Grab | undefined {
    const grab = this.change((api, world) => api.tt_grab_create(world, sheet, at));
    if (!grab) return undefined;
    return {
      move: (offset) => this.change((api) => api.tt_grab_move(grab, offset)),
      release: () => this.change((api) => api.tt_grab_release(grab)),
    };
  }

  /** Pays out any strips, in the file's unit. Only changes count: the first value is the origin. */
  scroll(scroll: number): void {
    this.change((api, world) => {
      for (let sheet = 0; sheet < this.info.sheets; sheet++) {
        if (this.sheet(sheet).kind === "strip") api.tt_sheet_scroll(world, sheet, scroll);
      }
    });
  }

  /** Creases simulated paper along a line, and leaves this many degrees of fold in it. */
  score(from: tt_vec2, to: tt_vec2, angle: number, sheet = 0): void {
    this.change((api, world) => api.tt_sheet_score(world, sheet, from, to, angle));
  }

  cut(from: tt_vec2, to: tt_vec2, sheet = 0): void {
    this.change((api, world) => api.tt_sheet_cut(world, sheet, from, to));
  }

  state(sheet: SheetId = 0): string {
    return this.engine.api.tt_sheet_get_state(this.handle, ...place(sheet));
  }

  /** Sends a sheet to a state, such as "hover" or "custom:open". */
  setState(state: string, sheet: SheetId = 0): void {
    this.change((api, world) => api.tt_sheet_set_state(world, ...place(sheet), state));
  }

  /** Covers a face with an image's URL, an image, a canvas or a video. Null removes it. */
  setFace(source: FaceSource | null, options: FaceOptions = {}): Promise<void> {
    return this.#faces.set(source, options);
  }

  /** Takes the latest frame of each video and live canvas. Call it before drawing. */
  refreshFaces(): void {
    this.#faces.refresh();
  }

  mesh(sheet: SheetId = 0): Mesh {
    const { engine } = this;
    const mesh = engine.api.tt_sheet_mesh(this.handle, ...place(sheet));
    return {
      positions: engine.array(Float32Array, mesh.positions, 3 * mesh.vertexCount),
      normals: engine.array(Float32Array, mesh.normals, 3 * mesh.vertexCount),
      uvs: engine.array(Float32Array, mesh.uvs, 2 * mesh.vertexCount),
      indices: engine.array(Uint32Array, mesh.indices, mesh.indexCount),
      lines: engine.array(Uint32Array, mesh.lines, mesh.lineIndexCount),
      topology: mesh.topology,
    };
  }

  /** What is printed on a face, in sRGB over the paper's colour. Alpha is the print's cover. */
  picture(sheet: SheetId = 0, face: tt_face = "front"): Picture {
    return this.#pictureOf(
      this.run((api, world) => api.tt_sheet_picture(world, ...place(sheet), face)),
    );
  }

  /** The whole look as it is now: weave or grain, wear, print and edges. It is slow. */
  bake(sheet: SheetId = 0, texels = 0): Maps {
    const maps = this.run((api, world) => api.tt_sheet_bake(world, ...place(sheet), texels));
    const faceOf = ({ color, normal, normalOffset, normalScale, roughness }: tt_face_maps) => ({
      color: this.#pictureOf(color),
      normal: normal.pixels
        ? { ...this.#pictureOf(normal), offset: normalOffset, scale: normalScale }
        : undefined,
      roughness,
    });
    return { front: faceOf(maps.front), back: faceOf(maps.back), cover: maps.cover };
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#faces.dispose();
    this.engine.api.tt_world_destroy(this.handle);
  }

  #pictureOf(picture: tt_picture): Picture {
    const size = 4 * picture.width * picture.height;
    return { ...picture, pixels: this.engine.array(Uint8ClampedArray, picture.pixels, size) };
  }

  #report(): void {
    const { engine } = this;
    void this.#resources.takeAwaited()?.then(() => {
      if (!this.#disposed) this.change((api, world) => api.tt_world_repaint(world));
    });
    const warnings = engine.takeWarnings().filter((warning) => !warning.endsWith(notYet));
    const events = engine.list(tt_event, ...engine.api.tt_world_events(this.handle)) as tt_event[];
    if (warnings.length + events.length === 0) return;
    this.#warnings.push(...warnings);
    this.#warnings.splice(0, this.#warnings.length - 100);
    // Later, so that a listener may change or dispose of the world in the middle of a frame.
    queueMicrotask(() => {
      for (const warning of warnings) this.emit("warning", warning);
      for (const event of events) this.emit("event", event);
    });
  }
}
