// An element's size, and whether anyone can see it.
import { reducedMotionQuery } from "./pace.ts";
import type { Size } from "./screens.ts";

/** What every WebGPU device allows. */
const longestSide = 8192;

export class Surroundings {
  readonly #element: HTMLElement;
  readonly #listening = new AbortController();
  readonly #observers: (ResizeObserver | IntersectionObserver)[];
  #inViewport = false;

  constructor(element: HTMLElement, changed: () => void) {
    this.#element = element;
    const { signal } = this.#listening;
    this.#observers = [
      new ResizeObserver(changed),
      new IntersectionObserver((entries) => {
        this.#inViewport = entries.at(-1)?.isIntersecting ?? false;
        changed();
      }),
    ];
    for (const observer of this.#observers) observer.observe(element);
    document.addEventListener("visibilitychange", changed, { signal });
    reducedMotionQuery()?.addEventListener("change", changed, { signal });
    const watchRatio = () => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      for (const listener of [changed, watchRatio]) {
        query.addEventListener("change", listener, { signal, once: true });
      }
    };
    watchRatio();
  }

  get visible(): boolean {
    const { clientWidth, clientHeight } = this.#element;
    return this.#inViewport && !document.hidden && clientWidth * clientHeight > 0;
  }

  size(pixelRatio = devicePixelRatio): Size {
    const cssWidth = Math.max(1, this.#element.clientWidth);
    const cssHeight = Math.max(1, this.#element.clientHeight);
    const ratio = Math.min(pixelRatio, longestSide / Math.max(cssWidth, cssHeight));
    const pixels = (length: number) => Math.max(1, Math.round(length * ratio));
    return { width: pixels(cssWidth), height: pixels(cssHeight), cssWidth, cssHeight };
  }

  dispose(): void {
    this.#listening.abort();
    for (const observer of this.#observers) observer.disconnect();
  }
}
