// Images, canvases and videos as the faces of sheets.
import type { tt_face } from "../generated/api.ts";
import { createCanvas, loadImage } from "./engine/canvas.ts";
import { asError, TatterError } from "./error.ts";
import type { World } from "./world.ts";

type Drawable =
  HTMLImageElement | HTMLVideoElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap;

export type FaceSource = string | URL | Drawable;

export interface FaceOptions {
  sheet?: number;
  face?: tt_face;
  /** "cover", the default, crops the source. "contain" leaves stock showing. */
  fit?: "cover" | "contain";
  /** Reads a canvas again for every frame, which keeps the sheet awake. A video needs no such flag. */
  live?: boolean;
}

interface Entry extends Required<FaceOptions> {
  source?: Drawable;
  canvas?: OffscreenCanvasRenderingContext2D;
  stale: boolean;
  stop?: () => void;
}

const stillSide = 2048; // pixels, as content is painted
const movingSide = 1024;

const isVideo = (source: unknown): source is HTMLVideoElement =>
  typeof HTMLVideoElement !== "undefined" && source instanceof HTMLVideoElement;

function sizeOf(source: Drawable): [number, number] {
  if ("videoWidth" in source) return [source.videoWidth, source.videoHeight];
  if ("naturalWidth" in source) return [source.naturalWidth, source.naturalHeight];
  return [source.width, source.height];
}

export class Faces {
  readonly #world: World;
  readonly #entries = new Map<string, Entry>();

  constructor(world: World) {
    this.#world = world;
  }

  get live(): boolean {
    return [...this.#entries.values()].some((entry) => entry.live || entry.stale);
  }

  get moving(): boolean {
    return [...this.#entries.values()].some((entry) => entry.live || isVideo(entry.source));
  }

  async set(given: FaceSource | null, options: FaceOptions): Promise<void> {
    const { sheet = 0, face = "front", fit = "cover", live = false } = options;
    const key = `${sheet} ${face}`;
    const entry: Entry = { sheet, face, fit, live: live && given !== null, stale: false };
    this.#entries.get(key)?.stop?.();
    this.#entries.set(key, entry);
    if (given === null) {
      this.#world.change((api, world) => api.tt_sheet_set_picture(world, sheet, face, null, 0, 0));
      return;
    }
    try {
      const named = typeof given === "string" || given instanceof URL;
      const source = named ? await loadImage(String(given)) : given;
      if ("decode" in source) await source.decode();
      if (this.#entries.get(key) !== entry) return;
      entry.source = source;
      this.#world.change(() => this.#print(entry));
      if (isVideo(source)) this.#follow(entry, source);
    } catch (error) {
      if (this.#entries.get(key) === entry) this.#entries.delete(key);
      throw new TatterError("badInput", `the face cannot be read: ${asError(error).message}`);
    }
  }

  refresh(): void {
    for (const [key, entry] of this.#entries) {
      if (entry.sheet >= this.#world.info.sheets) {
        entry.stop?.();
        this.#entries.delete(key);
      } else if (entry.live || entry.stale) {
        this.#print(entry);
      }
    }
  }

  dispose(): void {
    for (const entry of this.#entries.values()) entry.stop?.();
    this.#entries.clear();
  }

  #follow(entry: Entry, video: HTMLVideoElement): void {
    const onFrame = () => {
      entry.stale = true;
      request = video.requestVideoFrameCallback(onFrame);
      this.#world.change(() => undefined);
    };
    let request = video.requestVideoFrameCallback(onFrame);
    entry.stop = () => video.cancelVideoFrameCallback(request);
  }

  #print(entry: Entry): void {
    const { source, sheet, face } = entry;
    entry.stale = false;
    if (!source) return;
    const [across, down] = sizeOf(source);
    if (across * down === 0) return;
    const { x, y } = this.#world.sheet(sheet).size;
    const sharpest = Math[entry.fit === "cover" ? "min" : "max"](across / x, down / y); // pixels/m
    const side = entry.live || isVideo(source) ? movingSide : stillSide;
    const density = Math.min(sharpest, side / Math.max(x, y));
    const width = Math.max(1, Math.round(x * density));
    const height = Math.max(1, Math.round(y * density));
    const canvas = (entry.canvas ??= createCanvas(width, height));
    Object.assign(canvas.canvas, { width, height });
    canvas.translate(width / 2, height / 2);
    canvas.scale(width / x / sharpest, height / y / sharpest);
    canvas.drawImage(source, -across / 2, -down / 2, across, down);
    const { data } = canvas.getImageData(0, 0, width, height);
    this.#world.run((api, world) =>
      api.tt_sheet_set_picture(world, sheet, face, data, width, height),
    );
  }
}
