// A live scene under a three.js camera. It needs no WebGPU.
import { type Camera, Group, Matrix4, Raycaster, Vector2 } from "three";
import type { PaperFile } from "../generated/paper.ts";
import { bindInput } from "./player/input.ts";
import { Pace, type PaceOptions } from "./player/pace.ts";
import { SheetObject } from "./sheet-object.ts";
import type { Source } from "./source.ts";
import { World, type WorldOptions } from "./world.ts";

export type { SheetObject };

export interface ObjectOptions {
  /** For baking weave, grain and edges, which blocks the page. With 0 there is only the print. */
  texels?: number;
}

/** Its lengths are the file's: a .paper file's units, and otherwise metres. */
export class TatterObject extends Group {
  readonly world: World;
  /** Change these at any time. */
  readonly options: PaceOptions & { paused?: boolean } = {};
  /** The scene's sheets, then its field's. */
  readonly sheets: SheetObject[] = [];
  readonly #metres = new Group();
  readonly #pace = new Pace();
  readonly #stops = new Set<() => void>();
  readonly #texels: number;
  #counts = "";
  #stale = true;
  #scrolled?: number;

  static async create(
    source: Source,
    options?: WorldOptions & ObjectOptions,
  ): Promise<TatterObject> {
    return new TatterObject(await World.create(source, options), options);
  }

  /** Takes over the world, and disposes of it in the end. */
  constructor(world: World, { texels = 500_000 }: ObjectOptions = {}) {
    super();
    this.world = world;
    this.#texels = texels;
    this.add(this.#metres);
    const width = (world.file({ defaults: true }) as PaperFile).sheet?.width;
    if (width) this.#metres.scale.setScalar(width / world.sheet().size.x);
    this.#stops.add(world.on("change", () => (this.#stale = true)));
    this.update(0);
  }

  /** Advances by live time, and returns whether it needs another frame. */
  update(seconds: number): boolean {
    const { world, options } = this;
    const moving = !options.paused && !this.#pace.isStill(options) && !world.asleep;
    if (moving) this.#pace.advance(world, seconds, options, (allowed) => world.update(allowed));
    if (moving || this.#stale) {
      this.#stale = false;
      world.refreshFaces();
      this.#matchSheets();
      for (const sheet of this.sheets) sheet.follow(world);
    }
    return moving;
  }

  /** As `World.scroll`. It counts as the visitor's act, so it works with reduced motion. */
  scroll(scroll: number): void {
    this.world.scroll(scroll);
    if (this.#scrolled !== undefined && scroll !== this.#scrolled) this.#pace.acted();
    this.#scrolled = scroll;
  }

  /** Lets pointers on the renderer's canvas handle the sheets. Returns the undoing. */
  listen(canvas: HTMLElement, camera: Camera, { wheel = true } = {}): () => void {
    const caster = new Raycaster();
    const unbind = bindInput(canvas, {
      pointer: (id, phase, x, y) => {
        const { clientWidth, clientHeight } = canvas;
        const at = new Vector2((2 * x) / (clientWidth || 1) - 1, 1 - (2 * y) / (clientHeight || 1));
        caster.setFromCamera(at, camera);
        const toMetres = new Matrix4().copy(this.#metres.matrixWorld).invert();
        return this.world.pointer(id, phase, caster.ray.applyMatrix4(toMetres));
      },
      wheel: (delta, holding) => (holding || wheel) && this.world.wheel(delta),
      key: (key, pressed) => this.world.key(key, pressed),
      acted: () => this.#pace.acted(),
    });
    const stop = () => {
      if (this.#stops.delete(stop)) unbind();
    };
    this.#stops.add(stop);
    return stop;
  }

  override dispose(): void {
    for (const stop of this.#stops) stop();
    for (const sheet of this.sheets.splice(0)) sheet.release();
    this.world.dispose();
    this.removeFromParent();
  }

  #matchSheets(): void {
    const { sheets, fieldSheets } = this.world.info;
    const counts = `${sheets} ${fieldSheets}`;
    if (counts === this.#counts) return;
    this.#counts = counts;
    for (const sheet of this.sheets.splice(0)) sheet.release();
    for (let index = 0; index < sheets + fieldSheets; index++) {
      const sheet =
        index < sheets
          ? new SheetObject(index, Math.ceil(this.#texels / sheets))
          : new SheetObject({ field: index - sheets }, 0);
      this.sheets.push(sheet);
      this.#metres.add(sheet);
    }
  }
}
