// Hands in front of a webcam, on a Player's sheet.
import { Emitter } from "../emitter.ts";
import { schema } from "../files.ts";
import type { Player } from "../player/player.ts";
import { type Act, Performer } from "./performer.ts";
import type { Point, Pose } from "./pose.ts";
import { type Gesture, noHands, recognize } from "./recognize.ts";
import { Tracker, type TrackerOptions } from "./tracker.ts";

export { type Act, Performer, type Touchable } from "./performer.ts";
export type { Landmark, Point, Pose } from "./pose.ts";
export * from "./recognize.ts";
export { HandsError, Tracker, type TrackerOptions } from "./tracker.ts";

export interface HandsEvents {
  /** After each of the camera's pictures: where to draw cursors, in the player's CSS pixels. */
  frame: { id: number; pose: Pose; at: Point }[];
  /** A gesture did something. Those that last repeat with each picture. */
  act: Act;
  /** The camera has gone and the hands have stopped, or the scene refused one gesture. */
  error: Error;
}

// Hands are lost near the picture's border, so only its middle is mapped to the player.
const usedShare = 0.75;

export class Hands extends Emitter<HandsEvents> {
  readonly #player: Pick<Player, "element" | "view">;
  readonly #tracker: Tracker;
  readonly #stocks: readonly string[];
  readonly #running: Promise<void>;
  #performer: Performer | undefined;
  #stopped = false;

  /** Asks for the camera, and loads the tracker. Rejects with a HandsError that can be shown. */
  static async start(
    player: Pick<Player, "element" | "view">,
    options: TrackerOptions,
  ): Promise<Hands> {
    const { properties } = (await schema("paper")) as { properties: { stock: { enum: string[] } } };
    return new Hands(player, await Tracker.open(options), properties.stock.enum);
  }

  private constructor(
    player: Pick<Player, "element" | "view">,
    tracker: Tracker,
    stocks: readonly string[],
  ) {
    super();
    this.#player = player;
    this.#tracker = tracker;
    this.#stocks = stocks;
    this.#running = this.#run();
  }

  /** What the camera sees, unmirrored, for a page that wants to show it. */
  get video(): HTMLVideoElement {
    return this.#tracker.video;
  }

  get running(): boolean {
    return !this.#stopped;
  }

  /** Lets go of the sheet, and turns the camera off. */
  stop(): Promise<void> {
    this.#stopped = true;
    return this.#running;
  }

  async #run(): Promise<void> {
    let seen = noHands;
    try {
      while (await this.#nextPicture()) {
        const [next, gestures] = recognize(seen, await this.#tracker.read());
        this.#perform(gestures, Math.min(next.time - seen.time, 0.2));
        seen = next;
        this.emit(
          "frame",
          seen.hands.map(({ id, pose, at }) => ({ id, pose, at: this.#onPlayer(at) })),
        );
      }
    } catch (error) {
      this.#stopped = true;
      this.emit("error", error as Error);
    } finally {
      await this.#tracker.close();
      const { view } = this.#player;
      if (view && view.world === this.#performer?.world) this.#performer.finish(view);
    }
  }

  // A pose must last three pictures, so none is read twice. The timer notices a camera that has gone.
  async #nextPicture(): Promise<boolean> {
    await new Promise((resolve) => {
      this.video.requestVideoFrameCallback(resolve);
      setTimeout(resolve, 500);
    });
    return !this.#stopped;
  }

  #perform(gestures: readonly Gesture[], seconds: number): void {
    const { view } = this.#player;
    if (!view || this.#stopped) return;
    if (this.#performer?.world !== view.world)
      this.#performer = new Performer(view.world, this.#stocks);
    const placed = gestures.map((gesture): Gesture => {
      if ("at" in gesture) return { ...gesture, at: this.#onPlayer(gesture.at) };
      return "path" in gesture
        ? { ...gesture, path: gesture.path.map((at) => this.#onPlayer(at)) }
        : gesture;
    });
    try {
      for (const act of this.#performer.perform(view, placed, seconds)) this.emit("act", act);
    } catch (error) {
      this.emit("error", error as Error);
    }
  }

  #onPlayer({ x, y }: Point): Point {
    const { clientWidth, clientHeight } = this.#player.element;
    return {
      x: (0.5 + (x / this.#tracker.aspect - 0.5) / usedShare) * clientWidth,
      y: (0.5 + (y - 0.5) / usedShare) * clientHeight,
    };
  }
}
