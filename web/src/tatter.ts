// A world drawn on a device that the page owns.
import type {
  Api,
  tt_camera,
  tt_format,
  tt_gesture,
  tt_phase,
  tt_ray,
  tt_show,
  tt_vec2,
  tt_vec3,
} from "../generated/api.ts";
import { type Engine, loadEngine } from "./engine/engine.ts";
import { TatterError } from "./error.ts";
import type { Source } from "./source.ts";
import { World, type WorldOptions } from "./world.ts";

const formats: Partial<Record<GPUTextureFormat, tt_format>> = {
  rgba8unorm: "rgba8",
  "rgba8unorm-srgb": "rgba8Srgb",
  bgra8unorm: "bgra8",
  "bgra8unorm-srgb": "bgra8Srgb",
};

// Views of one device share its pipelines.
const adopted = new WeakMap<GPUDevice, { handle: bigint; users: number }>();

function adopt({ api, module }: Engine, device: GPUDevice): bigint {
  let share = adopted.get(device);
  if (!share) {
    const handle = module.lend("Device", device, (raw) => api.tt_device_adopt(raw));
    adopted.set(device, (share = { handle, users: 0 }));
    void device.lost.then(({ message }) => {
      if (adopted.get(device)?.handle === handle) api.tt_device_lost(handle, message);
    });
  }
  share.users++;
  return share.handle;
}

function release({ api }: Engine, device: GPUDevice): void {
  const share = adopted.get(device);
  if (!share || --share.users > 0) return;
  adopted.delete(device);
  api.tt_device_release(share.handle);
}

/** The least limits that a device must have. WebGPU's defaults meet them. */
export async function requiredLimits(): Promise<Record<string, number>> {
  return JSON.parse((await loadEngine()).api.tt_required_limits()) as Record<string, number>;
}

/** The caller owns the device, the canvas, the input and the scheduling of frames. */
export class Tatter {
  readonly device: GPUDevice;
  readonly #format: tt_format;
  readonly #transparent: boolean;
  #size?: [number, number, number, number];
  #parts?: { world: World; view: bigint; owned: boolean };
  #turns = 0;

  /** With `transparent` there is no background, and the target is premultiplied. */
  constructor(device: GPUDevice, outputFormat: GPUTextureFormat, { transparent = false } = {}) {
    const format = formats[outputFormat];
    if (!format) {
      const known = Object.keys(formats).join(", ");
      throw new TatterError("unsupported", `the format is ${outputFormat}; use one of ${known}`);
    }
    this.device = device;
    this.#format = format;
    this.#transparent = transparent;
  }

  /** Loads a scene, in place of any earlier one. A World that is given stays the caller's. */
  async initialize(source: Source | World = "denim", options?: WorldOptions): Promise<void> {
    const turn = ++this.#turns;
    const owned = !(source instanceof World);
    const world = source instanceof World ? source : await World.create(source, options);
    let kept = false;
    try {
      if (turn !== this.#turns) return;
      const view = this.#createView(world);
      this.dispose();
      this.#parts = { world, view, owned };
      kept = true;
    } finally {
      if (owned && !kept) world.dispose();
    }
    if (this.#size) this.setSize(...this.#size);
  }

  get world(): World {
    return this.#ready().world;
  }

  /** Pointers are given in CSS pixels, from the top left. */
  setSize(width: number, height: number, cssWidth = width, cssHeight = height): void {
    const size: [number, number, number, number] = [width, height, cssWidth, cssHeight];
    if (this.#parts) this.change((api, view) => api.tt_view_set_size(view, ...size));
    this.#size = size;
  }

  /** Null goes back to the scene's own. */
  get camera(): tt_camera {
    return this.run((api, view) => api.tt_view_get_camera(view));
  }

  set camera(camera: Partial<tt_camera> | null) {
    const whole = camera && { ...this.camera, ...camera };
    this.change((api, view) => api.tt_view_set_camera(view, whole));
  }

  /** Shows a diagnostic, or "final". */
  show(show: tt_show): void {
    this.change((api, view) => api.tt_view_set_show(view, show));
  }

  /** Places the lights, the ground and an automatic camera round the sheets as they now are. */
  reframe(): void {
    this.change((api, view) => api.tt_view_reframe(view));
  }

  ray(x: number, y: number): tt_ray {
    return this.run((api, view) => api.tt_view_ray(view, x, y));
  }

  project(position: tt_vec3): tt_vec2 {
    return this.run((api, view) => api.tt_view_project(view, position));
  }

  /** `time` is milliseconds on the clock of `update`. Returns what the pointer does there. */
  pointer(id: number, phase: tt_phase, x: number, y: number, time = performance.now()): tt_gesture {
    return this.change((api, view) => api.tt_view_pointer(view, id, phase, x, y, time));
  }

  /** Advances by the `seconds` that end at `time`, dropping any backlog beyond five steps. */
  update(seconds: number, time = performance.now()): void {
    this.run((api, view) => api.tt_view_update(view, seconds, time));
  }

  /** Whether the next picture may differ from the last. */
  get stale(): boolean {
    return this.world.hasNewFace || this.run((api, view) => api.tt_view_is_stale(view));
  }

  /** Records a frame. Submit it before the next call on this object. */
  encode(encoder: GPUCommandEncoder, output: GPUTextureView): void {
    const { module } = this.world.engine;
    this.world.refreshFaces();
    module.lend("CommandEncoder", encoder, (commands) =>
      module.lend("TextureView", output, (target) =>
        this.run((api, view) => api.tt_view_encode(view, commands, target)),
      ),
    );
  }

  /** As `World.run` and `World.change`, with the tt_view. */
  run<T>(work: (api: Api, view: bigint) => T): T {
    const { world, view } = this.#ready();
    return world.run((api) => work(api, view));
  }

  change<T>(work: (api: Api, view: bigint) => T): T {
    return this.world.change(() => this.run(work));
  }

  /** Releases all that it made, and leaves the device alone. */
  dispose(): void {
    this.#turns++;
    if (!this.#parts) return;
    const { world, view, owned } = this.#parts;
    this.#parts = undefined;
    if (!world.disposed) world.engine.api.tt_view_destroy(view);
    if (owned) world.dispose();
    release(world.engine, this.device);
  }

  #createView(world: World): bigint {
    const device = adopt(world.engine, this.device);
    const [width, height] = this.#size ?? [];
    const def = { device, width, height, format: this.#format, transparent: this.#transparent };
    try {
      return world.run((api) => api.tt_view_create({ ...def, world: world.handle }));
    } catch (error) {
      release(world.engine, this.device);
      throw error;
    }
  }

  #ready() {
    if (!this.#parts) throw new TatterError("badHandle", "await initialize() first");
    return this.#parts;
  }
}
