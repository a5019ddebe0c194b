// How much time a frame simulates.
import type { World } from "../world.ts";

/** With reduced motion, sheets move for this many milliseconds after the visitor last acted. */
const answerTime = 1500;
/** The first frame after a pause. */
const usualFrame = 1 / 60;

export interface PaceOptions {
  /** Milliseconds of simulation that a frame may take, 10 by default. Beyond it, time slows down. */
  budget?: number;
  /** Keeps sheets still but while they are handled. By default it follows the visitor's system. */
  reducedMotion?: boolean;
}

export const reducedMotionQuery = () =>
  typeof matchMedia === "undefined" ? undefined : matchMedia("(prefers-reduced-motion: reduce)");

export class Pace {
  readonly #query = reducedMotionQuery();
  #stepCost = Infinity; // ms
  #actedAt = -Infinity;

  /** The visitor pressed, dragged or scrolled. */
  acted(): void {
    this.#actedAt = performance.now();
  }

  isStill({ reducedMotion = this.#query?.matches }: PaceOptions): boolean {
    return Boolean(reducedMotion) && performance.now() - this.#actedAt > answerTime;
  }

  /** Calls `update` with as many of the seconds as the budget allows, and at least a step's worth. */
  advance(
    world: World,
    seconds: number | undefined,
    { budget = 10 }: PaceOptions,
    update: (seconds: number) => void,
  ): void {
    const { timestep, steps } = world.info;
    const affordable = Math.max(1, Math.floor(budget / this.#stepCost));
    const start = performance.now();
    update(Math.min(seconds ?? usualFrame, affordable * timestep));
    const taken = world.info.steps - steps;
    if (taken <= 0) return;
    // It believes a rise at once, and a fall slowly.
    const cost = (performance.now() - start) / taken;
    const known = Number.isFinite(this.#stepCost) ? this.#stepCost : cost;
    this.#stepCost = Math.max(cost, (cost + known) / 2, 1e-3);
  }
}
