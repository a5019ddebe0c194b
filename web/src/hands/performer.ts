// Does to a world what gestures ask. A pinch grabs any sheet; the rest edit a .paper file.
import type { Settings } from "../source.ts";
import type { Tatter } from "../tatter.ts";
import type { World } from "../world.ts";
import * as edits from "./edits.ts";
import type { Deformer, Paper, Place } from "./edits.ts";
import type { Point } from "./pose.ts";
import type { Gesture } from "./recognize.ts";

/** Points given to the performer are in this view's CSS pixels. */
export type Touchable = Pick<Tatter, "world" | "ray" | "pointer">;

/** What a gesture did, for a status line. */
export type Act =
  | "grab"
  | "peel"
  | "deckle"
  | "crease"
  | "fold"
  | "crumple"
  | "smooth"
  | "stock"
  | "wash"
  | "throw"
  | "rip"
  | "resize"
  | "blow";

interface Pinch {
  readonly place: Place;
  grabbing: boolean;
  spent: boolean; // it has left its one mark
}

/** A deformer that comes and goes. */
interface Overlay {
  readonly make: (share: number) => Deformer;
  share: number;
  aim: number;
}

const firstPointer = 1 << 20; // above the ids of a page's own
const [peelBegins, peelEnds, pullTears] = [0.4, 2.5, 0.8]; // palm lengths
const overlayRate = 2.5; // a second
const [windRises, windFalls] = [1.5, 0.8]; // a second

function toward(value: number, aim: number, most: number): number {
  return value + Math.min(Math.max(aim - value, -most), most);
}

export class Performer {
  readonly world: World;
  readonly #stocks: readonly string[];
  readonly #pinches = new Map<number, Pinch>();
  readonly #overlays = new Map<"peel" | "crush", Overlay>();
  #ownDeformers: readonly Deformer[] | undefined;
  #breath: { readonly calm: number; wind: number } | undefined;
  #pucker = 0;

  /** `stocks` are the names that a turning palm goes through. */
  constructor(world: World, stocks: readonly string[]) {
    this.world = world;
    this.#stocks = stocks;
  }

  /** Takes the gestures of one frame, which lasted `seconds`. */
  perform(view: Touchable, gestures: readonly Gesture[], seconds: number): Act[] {
    // A flick must find the sheet still held, even if the fingers opened in the same frame.
    const inOrder = gestures.toSorted(
      (a, b) => Number(a.type === "release") - Number(b.type === "release"),
    );
    const acts = inOrder.map((gesture) => this.#take(view, gesture));
    this.#moveOverlays(seconds);
    acts.push(this.#blow(seconds));
    return acts.filter((act) => act !== undefined);
  }

  /** Lets go, and takes back what lasts only while a hand or a breath keeps it up. */
  finish(view: Touchable): void {
    for (const hand of this.#pinches.keys()) view.pointer(firstPointer + hand, "leave", 0, 0);
    this.#pinches.clear();
    this.#pucker = 0;
    this.#aim("peel", 0);
    this.perform(view, [], Infinity);
  }

  #take(view: Touchable, gesture: Gesture): Act | undefined {
    switch (gesture.type) {
      case "pinch": {
        const place = this.#placeAt(view, gesture.at);
        if (!place) return undefined;
        this.#pinches.set(gesture.hand, { place, grabbing: true, spent: false });
        view.pointer(firstPointer + gesture.hand, "down", gesture.at.x, gesture.at.y);
        return "grab";
      }
      case "drag":
        return this.#drag(view, gesture);
      case "release": {
        const pinch = this.#pinches.get(gesture.hand);
        if (pinch?.grabbing) this.#letGo(view, gesture.hand, gesture.at);
        else if (pinch) this.#aim("peel", 0);
        this.#pinches.delete(gesture.hand);
        return undefined;
      }
      case "stroke": {
        const placeOf = (point: Point): Place | undefined => this.#placeAt(view, point);
        const [from, to] = [gesture.path.find(placeOf), gesture.path.findLast(placeOf)].map(
          (point) => point && placeOf(point),
        );
        return from && to && this.#edit("crease", (paper) => edits.crease(paper, from, to));
      }
      case "fist": {
        const paper = this.#paper();
        if (!paper || this.#overlays.get("crush")?.aim === 1) return undefined;
        this.#overlay("crush", edits.crush(paper)).aim = 1;
        return paper.memory.creases.length > 0 ? "fold" : "crumple";
      }
      case "palm":
        return this.#aim("crush", 0) ? "smooth" : undefined;
      case "turn":
        return this.#edit("stock", (paper) => edits.nextStock(paper, this.#stocks));
      case "flick":
        return gesture.holding
          ? this.#throw(view, gesture.hand)
          : this.#edit("wash", edits.addWash);
      case "rip": {
        const pinch = this.#pinches.get(gesture.hand) ?? [...this.#pinches.values()][0];
        for (const each of this.#pinches.values()) each.spent = true;
        return (
          pinch && this.#edit("rip", (paper) => edits.rip(paper, edits.nearestEdge(pinch.place)))
        );
      }
      case "spread":
        return this.#edit("resize", (paper) => edits.resize(paper, gesture.factor));
      case "pucker":
        this.#pucker = gesture.amount;
        return undefined;
    }
  }

  #drag(view: Touchable, { hand, at, moved, lift }: Gesture & { type: "drag" }): Act | undefined {
    const pinch = this.#pinches.get(hand);
    if (!pinch) return undefined;
    if (!pinch.grabbing) {
      this.#aim("peel", Math.min(lift / peelEnds, 1));
      return "peel";
    }
    view.pointer(firstPointer + hand, "move", at.x, at.y);
    if (pinch.spent || this.#pinches.size > 1) return undefined;
    const [corner, edge] = [edits.cornerAt(pinch.place), edits.edgeAt(pinch.place)];
    if (corner) {
      if (lift < peelBegins) return undefined;
      pinch.spent = true;
      if (!this.#paper()) return undefined;
      pinch.grabbing = false;
      this.#letGo(view, hand, at);
      this.#overlay("peel", (amount) => ({ type: "curl", options: { corner, amount } })).aim =
        peelBegins / peelEnds;
      return "peel";
    }
    if (!edge || moved.x * edits.outward[edge].x + moved.y * edits.outward[edge].y < pullTears)
      return undefined;
    pinch.spent = true;
    return this.#edit("deckle", (paper) => edits.deckle(paper, edge));
  }

  #throw(view: Touchable, hand: number): Act | undefined {
    const simulated = (paper: Paper): Settings =>
      windOf(paper) === undefined ? {} : { "physics.pins": "none" };
    // With two hands on it, a quick pull is a rip.
    const alone = this.#pinches.size === 1 && this.#pinches.get(hand)?.grabbing;
    const act = alone ? this.#edit("throw", simulated) : undefined;
    if (act) {
      view.pointer(firstPointer + hand, "leave", 0, 0);
      this.#pinches.delete(hand);
    }
    return act;
  }

  // A hand does not hover, so it leaves as it opens.
  #letGo(view: Touchable, hand: number, at: Point): void {
    for (const phase of ["up", "leave"] as const)
      view.pointer(firstPointer + hand, phase, at.x, at.y);
  }

  #placeAt(view: Touchable, point: Point): Place | undefined {
    const hit = this.world.pick(view.ray(point.x, point.y));
    if (!hit || hit.inField) return hit && { u: 0.5, v: 0.5 };
    const { size } = this.world.sheet(hit.sheet);
    return { u: hit.at.x / size.x + 0.5, v: hit.at.y / size.y + 0.5 };
  }

  // Undefined for any other format, and for a strip, which takes no deformers.
  #paper(): Paper | undefined {
    const file: Partial<Paper> = this.world.file({ defaults: true }) as object;
    const isStrip = typeof file.physics === "object" && file.physics.type === "strip";
    return file.stock && file.memory && !isStrip ? (file as Paper) : undefined;
  }

  #edit(act: Act, change: (paper: Paper) => Settings): Act | undefined {
    const paper = this.#paper();
    const settings = paper ? change(paper) : {};
    if (Object.keys(settings).length === 0) return undefined;
    this.world.set(settings);
    return act;
  }

  #overlay(name: "peel" | "crush", make: Overlay["make"]): Overlay {
    if (this.#overlays.size === 0) this.#ownDeformers = this.#paper()?.deformers;
    const overlay = { make, share: this.#overlays.get(name)?.share ?? 0, aim: 0 };
    this.#overlays.set(name, overlay);
    return overlay;
  }

  /** Returns whether that changed anything. */
  #aim(name: "peel" | "crush", aim: number): boolean {
    const overlay = this.#overlays.get(name);
    if (!overlay || overlay.aim === aim) return false;
    overlay.aim = aim;
    return true;
  }

  #moveOverlays(seconds: number): void {
    if ([...this.#overlays.values()].every(({ share, aim }) => share === aim)) return;
    for (const [name, overlay] of this.#overlays) {
      overlay.share = toward(overlay.share, overlay.aim, overlayRate * seconds);
      const peeling =
        name === "peel" && [...this.#pinches.values()].some(({ grabbing }) => !grabbing);
      if (overlay.share === 0 && overlay.aim === 0 && !peeling) this.#overlays.delete(name);
    }
    const laid = [...this.#overlays.values()].map(({ make, share }) => make(share));
    const own = this.#ownDeformers;
    this.world.set({ deformers: laid.length > 0 ? [...(own ?? []), ...laid] : (own ?? null) });
  }

  #blow(seconds: number): Act | undefined {
    if (!this.#breath && this.#pucker > 0) {
      const paper = this.#paper();
      const calm = paper && windOf(paper);
      if (calm !== undefined) this.#breath = { calm, wind: calm };
    }
    const breath = this.#breath;
    if (!breath) return undefined;
    const aim = breath.calm + (1 - breath.calm) * this.#pucker;
    breath.wind = toward(breath.wind, aim, (aim > breath.wind ? windRises : windFalls) * seconds);
    if (this.#pucker === 0 && breath.wind - breath.calm < 1e-9) this.#breath = undefined;
    this.world.set({ "physics.wind": this.#breath ? Math.min(breath.wind, 1) : breath.calm });
    return this.#pucker > 0 ? "blow" : undefined;
  }
}

function windOf({ physics }: Paper): number | undefined {
  return typeof physics === "object" ? physics.wind : undefined;
}
