// A sheet's faces as pictures, for whatever draws it without WebGPU.
import type { Maps, Picture, SheetId } from "./arrays.ts";
import type { World } from "./world.ts";

const plain = (color: Picture) => ({ color, roughness: 0.85 });

export class Look {
  readonly #sheet: SheetId;
  readonly #texels: number;
  #revisions = "";

  /** With no `texels`, or beside a video, it is only the print, without weave, grain or cut edges. */
  constructor(sheet: SheetId, texels: number) {
    this.#sheet = sheet;
    this.#texels = texels;
  }

  /** Undefined if they are as last time. They lie in the engine's memory. */
  changedMaps(world: World): Maps | undefined {
    const print = (face: "front" | "back") => world.picture(this.#sheet, face);
    const revisions = `${print("front").revision} ${print("back").revision}`;
    if (revisions === this.#revisions) return undefined;
    this.#revisions = revisions;
    if (this.#texels > 0 && !world.hasMovingFace) return world.bake(this.#sheet, this.#texels);
    return { front: plain(print("front")), back: plain(print("back")), cover: "whole" };
  }
}
