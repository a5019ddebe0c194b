// The two ways in which a player shows its world.
import { Look } from "../look.ts";
import { Tatter } from "../tatter.ts";
import type { World } from "../world.ts";
import type { Lease } from "./device.ts";

export interface Size {
  width: number;
  height: number;
  cssWidth: number;
  cssHeight: number;
}

export interface Screen {
  /** A canvas keeps its first kind of context, so each screen has its own. */
  readonly canvas: HTMLCanvasElement;
  readonly view?: Tatter;
  resize(size: Size): void;
  /** Returns whether it is now up to date. */
  draw(): boolean;
  dispose(): void;
}

function createCanvas(): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.style.cssText = "position:absolute;inset:0;width:100%;height:100%";
  canvas.ariaHidden = "true";
  return canvas;
}

export class GpuScreen implements Screen {
  readonly canvas = createCanvas();
  readonly view: Tatter;
  readonly #context: GPUCanvasContext;
  #size?: Size;
  #framesInFlight = 0;

  constructor({ device }: Lease, transparent: boolean) {
    const format = navigator.gpu.getPreferredCanvasFormat();
    this.view = new Tatter(device, format, { transparent });
    this.#context = this.canvas.getContext("webgpu") as GPUCanvasContext;
    this.#context.configure({
      device,
      format,
      alphaMode: transparent ? "premultiplied" : "opaque",
    });
  }

  resize(size: Size): void {
    this.view.setSize(size.width, size.height, size.cssWidth, size.cssHeight);
    this.#size = size;
  }

  draw(): boolean {
    const { view, canvas } = this;
    // A slow GPU gets fewer frames, and no queue of old ones.
    if (this.#framesInFlight >= 2) return false;
    if (view.stale || this.#size?.width !== canvas.width || this.#size.height !== canvas.height) {
      this.drawNow();
    }
    return true;
  }

  drawNow(): void {
    const { view, canvas } = this;
    if (!this.#size) return;
    // Resizing clears a canvas, so it waits for the frame that fills it again.
    const { width, height } = this.#size;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const encoder = view.device.createCommandEncoder();
    view.encode(encoder, this.#context.getCurrentTexture().createView());
    view.device.queue.submit([encoder.finish()]);
    this.#framesInFlight++;
    const done = () => this.#framesInFlight--;
    view.device.queue.onSubmittedWorkDone().then(done, done);
  }

  dispose(): void {
    this.view.dispose();
    this.#context.unconfigure();
    this.canvas.remove();
  }
}

/** The front of the first sheet, flat and still. */
export class FlatScreen implements Screen {
  readonly canvas = createCanvas();
  readonly #world: World;
  readonly #look: Look;

  constructor(world: World) {
    this.#world = world;
    this.#look = new Look(world.info.sheets > 0 ? 0 : { field: 0 }, 500_000);
    this.canvas.style.cssText =
      "position:absolute;inset:8%;width:84%;height:84%;object-fit:contain;" +
      "filter:drop-shadow(0 2px 6px #0005)";
  }

  resize(): void {
    // CSS fits it.
  }

  draw(): boolean {
    const world = this.#world;
    world.refreshFaces();
    const maps = this.#look.changedMaps(world);
    if (maps) {
      const { pixels, width, height } = maps.front.color;
      const image = new ImageData(pixels.slice(), width, height);
      for (let i = 3; maps.cover === "whole" && i < pixels.length; i += 4) image.data[i] = 255;
      Object.assign(this.canvas, { width, height });
      this.canvas.getContext("2d")?.putImageData(image, 0, 0);
    }
    return true;
  }

  dispose(): void {
    this.canvas.remove();
  }
}
