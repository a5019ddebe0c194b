// A scene in an element of the page, with its own canvas, input and frames.
import type { tt_event, tt_gesture } from "../../generated/api.ts";
import { Emitter } from "../emitter.ts";
import { asError, TatterError } from "../error.ts";
import { describe } from "../files.ts";
import type { Source } from "../source.ts";
import type { Tatter } from "../tatter.ts";
import { World, type WorldOptions } from "../world.ts";
import { paragraphsOf } from "./copy.ts";
import { type Lease, leaseDevice } from "./device.ts";
import { bindInput } from "./input.ts";
import { Pace, type PaceOptions } from "./pace.ts";
import { FlatScreen, GpuScreen, type Screen } from "./screens.ts";
import { Surroundings } from "./surroundings.ts";

export interface PlayerOptions extends PaceOptions {
  /** Whether pointers, the wheel and keys reach the sheets. True by default. */
  interactive?: boolean;
  /** False leaves the wheel to the page, but while a sheet is held. */
  wheel?: boolean;
  /** Stops time. Changes are still drawn. */
  paused?: boolean;
  /** Leaves out the background. */
  transparent?: boolean;
  /** The screen's by default. */
  pixelRatio?: number;
}

export interface PlayerEvents {
  /** There is a new world, or a new view of it. */
  ready: World;
  /** Drawing or simulating failed, and has stopped until the next change. */
  error: TatterError;
  warning: string;
  event: tt_event;
  /** What the latest pointer is doing, or would do if pressed. */
  gesture: tt_gesture;
  /** After each frame. */
  frame: undefined;
}

/** A device that is lost this often within a minute is given up for the flat picture. */
const mostLosses = 3;

const unseen =
  "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:pre-line";

export class Player extends Emitter<PlayerEvents> {
  /** Fills the container, and takes the input. */
  readonly element = document.createElement("div");
  readonly #copy = document.createElement("div");
  readonly #pace = new Pace();
  readonly #surroundings = new Surroundings(this.element, () => this.#resize());
  #options: PlayerOptions = {};
  #unbind?: () => void;
  #world?: World;
  #screen?: Screen;
  #leasing?: Promise<Lease | undefined>;
  #losses: number[] = [];
  #request = 0;
  #lastFrame?: number;
  #scrolled?: number;
  #describing = 0;
  #opens = 0;
  #shows = 0;
  #opening: Promise<unknown> = Promise.resolve();

  constructor(container: Element | ShadowRoot, options: PlayerOptions = {}) {
    super();
    this.element.style.cssText = "position:relative;width:100%;height:100%;outline-offset:-2px";
    this.element.role = "figure";
    this.#copy.style.cssText = unseen;
    this.element.append(this.#copy);
    container.append(this.element);
    this.configure(options);
  }

  get world(): World | undefined {
    return this.#world;
  }

  /** Undefined in the flat fallback. It is replaced after a loss of the device: see `ready`. */
  get view(): Tatter | undefined {
    return this.#screen?.view;
  }

  /** Whether a frame is asked for. It is not while the scene is asleep or unseen. */
  get running(): boolean {
    return this.#request !== 0;
  }

  /** Changes the options that are named. */
  configure(options: PlayerOptions): void {
    const before = this.#options;
    this.#options = { ...before, ...options };
    const { interactive = true, transparent = false, pixelRatio } = this.#options;
    if (interactive) {
      this.#unbind ??= this.#bind();
      this.element.tabIndex = 0;
    } else {
      this.#unbind?.();
      this.#unbind = undefined;
      this.element.removeAttribute("tabindex");
    }
    if (transparent !== (before.transparent ?? false)) this.#showAgain();
    if (pixelRatio !== before.pixelRatio) this.#resize();
    this.#wake();
  }

  /** Starts a scene. If that fails, the last one plays on. A later call overtakes an earlier one. */
  open(source: Source, options?: WorldOptions): Promise<void> {
    const opened = this.#open(source, options);
    this.#opening = opened.catch(() => undefined);
    return opened;
  }

  /** Carries on in a changed scene, whose sheets keep their drape, creases and tears. */
  async change(source: Source): Promise<void> {
    const turn = this.#opens;
    await this.#opening;
    if (turn !== this.#opens) return;
    const world = this.#world;
    if (!world) return this.open(source);
    await world.load(source);
    // A host may change the scene in every frame, and nobody reads that fast.
    this.#describing ||= window.setTimeout(() => {
      this.#describing = 0;
      if (this.#world) this.#describe(this.#world);
    }, 500);
  }

  /** As `World.scroll`, even before there is one. It counts as the visitor's act, so it works with reduced motion. */
  scroll(scroll: number): void {
    this.#world?.scroll(scroll);
    if (this.#scrolled !== undefined && scroll !== this.#scrolled) this.#pace.acted();
    this.#scrolled = scroll;
  }

  /** The picture as a PNG, at the player's size or another. */
  async snapshot(size?: { width: number; height: number }): Promise<Blob> {
    const screen = this.#screen;
    if (!screen) throw new TatterError("badHandle", "there is no scene to take a picture of");
    if (size) screen.resize({ ...size, cssWidth: size.width, cssHeight: size.height });
    let picture: Promise<Blob>;
    try {
      if (screen instanceof GpuScreen) screen.drawNow();
      else screen.draw();
      picture = new Promise((resolve, reject) => {
        screen.canvas.toBlob((blob) =>
          blob ? resolve(blob) : reject(new TatterError("failed", "the canvas gave no picture")),
        );
      });
    } finally {
      this.#resize();
    }
    return picture;
  }

  dispose(): void {
    this.#opens++;
    this.#shows++;
    this.configure({ interactive: false });
    this.#surroundings.dispose();
    this.#screen?.dispose();
    this.#world?.dispose();
    void this.#leasing?.then((lease) => lease?.release());
    this.#screen = this.#world = this.#leasing = undefined;
    cancelAnimationFrame(this.#request);
    clearTimeout(this.#describing);
    this.#request = this.#describing = 0;
    this.element.remove();
  }

  async #open(source: Source, options?: WorldOptions): Promise<void> {
    const turn = ++this.#opens;
    const [world] = await Promise.all([World.create(source, options), this.#lease()]);
    if (turn !== this.#opens) {
      world.dispose();
      return;
    }
    world.on("change", () => this.#wake());
    world.on("event", (event) => this.emit("event", event));
    world.on("warning", (warning) => this.emit("warning", warning));
    for (const warning of world.warnings) this.emit("warning", warning);
    try {
      await this.#show(world);
    } finally {
      if (this.#world !== world) world.dispose();
    }
  }

  #lease(): Promise<Lease | undefined> {
    if (this.#leasing) return this.#leasing;
    const leasing = (this.#leasing = leaseDevice());
    void leasing.then(async (lease) => {
      await lease?.device.lost;
      if (!lease || this.#leasing !== leasing) return;
      lease.release();
      const now = performance.now();
      this.#losses = [...this.#losses.filter((time) => now - time < 60_000), now];
      this.#leasing = this.#losses.length < mostLosses ? undefined : Promise.resolve(undefined);
      this.#showAgain();
    });
    return leasing;
  }

  #showAgain(): void {
    const turn = this.#opens;
    this.#opening = this.#opening
      .then(() => (turn === this.#opens && this.#world ? this.#show(this.#world) : undefined))
      .catch((error: unknown) => this.emit("error", asError(error)));
  }

  async #show(world: World): Promise<void> {
    const turn = ++this.#shows;
    const lease = await this.#lease();
    if (turn !== this.#shows) return;
    const screen: Screen = lease
      ? new GpuScreen(lease, this.#options.transparent ?? false)
      : new FlatScreen(world);
    try {
      screen.resize(this.#surroundings.size(this.#options.pixelRatio));
      await screen.view?.initialize(world);
      if (turn !== this.#shows) {
        screen.dispose();
        return;
      }
    } catch (error) {
      screen.dispose();
      throw error;
    }
    this.#screen?.dispose();
    if (this.#world !== world) this.#world?.dispose();
    this.#world = world;
    this.#screen = screen;
    this.element.prepend(screen.canvas);
    this.#describe(world);
    if (this.#scrolled !== undefined) world.scroll(this.#scrolled);
    this.#wake();
    this.emit("ready", world);
  }

  #describe(world: World): void {
    const file = world.file({ defaults: true });
    const paragraphs = paragraphsOf(file).map((textContent) =>
      Object.assign(document.createElement("p"), { textContent }),
    );
    this.#copy.replaceChildren(...paragraphs);
    void describe({ file }).then(
      (line) => (this.element.ariaLabel = line),
      () => (this.element.ariaLabel = null),
    );
  }

  #bind(): () => void {
    return bindInput(this.element, {
      pointer: (...event) => {
        const gesture = this.view?.pointer(...event) ?? "none";
        this.emit("gesture", gesture);
        return gesture;
      },
      wheel: (delta, holding) =>
        (holding || (this.#options.wheel ?? true)) && (this.view?.world.wheel(delta) ?? false),
      key: (key, pressed) => this.view?.world.key(key, pressed) ?? false,
      acted: () => this.#pace.acted(),
    });
  }

  #resize(): void {
    this.#screen?.resize(this.#surroundings.size(this.#options.pixelRatio));
    this.#wake();
  }

  #wake(): void {
    if (this.#request || !this.#screen || !this.#surroundings.visible) return;
    this.#request = requestAnimationFrame((time) => this.#frame(time));
  }

  #frame(time: number): void {
    let again = false;
    try {
      again = this.#surroundings.visible && this.#advanceAndDraw(time);
    } catch (thrown) {
      const error = asError(thrown);
      if (error.code !== "deviceLost") this.emit("error", error);
    }
    this.#request = 0;
    this.#lastFrame = again ? time : undefined;
    if (again) this.#wake();
    this.emit("frame", undefined);
  }

  /** Returns whether another frame is needed. */
  #advanceAndDraw(time: number): boolean {
    const [world, screen, view] = [this.#world, this.#screen, this.view];
    if (!world || !screen) return false;
    const moving = view && !this.#options.paused && !this.#pace.isStill(this.#options);
    if (moving) {
      const seconds = this.#lastFrame === undefined ? undefined : (time - this.#lastFrame) / 1000;
      this.#pace.advance(world, seconds, this.#options, (allowed) => view.update(allowed));
    }
    return !screen.draw() || (Boolean(moving) && !world.asleep);
  }
}
