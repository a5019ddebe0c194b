// The files, pictures and fonts of one scene. The engine asks without waiting, so the first answer
// is often "not yet", and the caller tries again when `takeAwaited` settles.
import { asError } from "../error.ts";
import { createCanvas, loadImage } from "./canvas.ts";
import { bytesAt, here } from "./fetch.ts";

export const notYet = "it has not arrived yet";

/** Faces are painted 2048 pixels long, and backdrops 4096. */
const longestSide = 4096;

/** The engine knows folders only as paths, so a URL's scheme is dropped, or kept as a first name. */
export function pathOf(url: URL): string {
  const home = new URL(here());
  const sameSite = url.protocol === home.protocol && url.host === home.host;
  return sameSite ? url.pathname : `/${url.protocol}${url.host}${url.pathname}`;
}

const urlOf = (path: string) => new URL(path.replace(/^\/(https?:|file:)/, "$1//"), here());

export class Resources {
  readonly #given = new Map<string, Uint8Array>();
  /** A text is the reason why there is nothing. */
  readonly #files = new Map<string, Uint8Array | string>();
  readonly #images = new Map<string, HTMLImageElement | string>();
  readonly #fonts = new Set<string>();
  #awaited: Promise<unknown>[] = [];

  /** Stands in for the file at a path. */
  give(path: string, bytes: Uint8Array): void {
    this.#given.set(urlOf(path).href, bytes);
  }

  /** Lets what has failed be tried again. */
  forgetFailures(): void {
    for (const known of [this.#files, this.#images]) {
      for (const [url, entry] of known) {
        if (typeof entry === "string" && entry !== notYet) known.delete(url);
      }
    }
  }

  /** Settles when all that was asked for since the last call has arrived or failed. */
  takeAwaited(): Promise<unknown> | undefined {
    return this.#awaited.length > 0 ? Promise.allSettled(this.#awaited.splice(0)) : undefined;
  }

  file(path: string): Uint8Array | string {
    const url = urlOf(path).href;
    const file = this.#given.get(url) ?? this.#look(this.#files, url, bytesAt);
    return typeof file === "string" ? `${path}: cannot be read: ${file}` : file;
  }

  picture(source: string, folder: string): ImageData | string {
    const url = URL.parse(source, urlOf(`${folder}/`))?.href;
    const image = url ? this.#look(this.#images, url, loadImage) : "it is not a URL";
    if (typeof image === "string") {
      const name = source.startsWith("data:") ? "in a data URI" : `"${source.slice(0, 200)}"`;
      return `the picture ${name} cannot be read: ${image}`;
    }
    const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
    const width = Math.max(1, Math.round(image.width * scale));
    const height = Math.max(1, Math.round(image.height * scale));
    const canvas = createCanvas(width, height);
    canvas.imageSmoothingQuality = "high";
    canvas.drawImage(image, 0, 0, width, height);
    return canvas.getImageData(0, 0, width, height);
  }

  /** Starts to load any web font that this text needs. */
  font(font: string, text: string): void {
    if (typeof document === "undefined" || this.#fonts.has(font + text)) return;
    if (document.fonts.check(font, text)) return;
    this.#fonts.add(font + text);
    this.#awaited.push(document.fonts.load(font, text));
  }

  #look<T>(known: Map<string, T | string>, url: string, load: (url: string) => Promise<T>) {
    if (!known.has(url)) {
      known.set(url, notYet);
      const arrival = load(url).catch((error: unknown) => asError(error).message);
      this.#awaited.push(arrival.then((entry) => known.set(url, entry)));
    }
    return known.get(url) ?? notYet;
  }
}
