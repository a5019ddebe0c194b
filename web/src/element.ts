// Importing this defines <tatter-sheet>.
import { asError } from "./error.ts";
import { Player } from "./player/player.ts";
import type { Settings } from "./source.ts";
import type { World } from "./world.ts";

export * from "./index.ts";

const style = `
  :host { display: block; position: relative; aspect-ratio: 16 / 10; contain: content; }
  :host([hidden]) { display: none; }
  [role="figure"] { position: absolute !important; inset: 0; }
  [part="error"] {
    position: absolute; inset: auto 0 0; z-index: 1; margin: 0; padding: 0.6em 0.9em;
    background: #2b1212; color: #ffd9d4; font: 14px/1.4 system-ui, sans-serif; overflow-wrap: anywhere;
  }
`;

// So that a server can import the module.
const Base = (globalThis as Partial<typeof globalThis>).HTMLElement ?? (Object as never);

export class TatterSheet extends Base {
  static readonly observedAttributes = [
    "src",
    "settings",
    "face",
    "scroll",
    "page-scroll",
    "interactive",
    "paused",
    "transparent",
    "pixel-ratio",
  ];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #error = document.createElement("p");
  /** The element's children stand in until there is a picture. */
  readonly #placeholder = document.createElement("slot");
  readonly #changed = new Set<string>();
  #player?: Player;
  #ready: Promise<void> = Promise.resolve();

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
    this.#root.adoptedStyleSheets = [sheet];
    Object.assign(this.#error, { part: "error", role: "alert", hidden: true });
    this.#root.append(this.#placeholder, this.#error);
  }

  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(src: string) {
    this.setAttribute("src", src);
  }

  /** Undefined while it is not in a document. */
  get player(): Player | undefined {
    return this.#player;
  }

  get world(): World | undefined {
    return this.#player?.world;
  }

  /** Settles when the attributes have taken effect, or their error is shown. */
  get ready(): Promise<void> {
    return this.#ready;
  }

  connectedCallback(): void {
    if (this.#player) return;
    const player = (this.#player = new Player(this.#root));
    player.on("ready", () => {
      this.#placeholder.hidden = true;
      this.toggleAttribute("flat", !player.view);
      this.#tell("ready");
    });
    player.on("event", (event) => this.#tell(event.kind, event));
    player.on("warning", (warning) => this.#tell("warning", warning));
    player.on("error", (error) => this.#fail(error));
    addEventListener("scroll", this.#followPage, { passive: true });
    for (const name of TatterSheet.observedAttributes) this.attributeChangedCallback(name);
  }

  disconnectedCallback(): void {
    // An element that is only moved is back by then, and keeps its tears.
    queueMicrotask(() => {
      if (this.isConnected) return;
      removeEventListener("scroll", this.#followPage);
      this.#player?.dispose();
      this.#player = undefined;
      this.#placeholder.hidden = false;
    });
  }

  attributeChangedCallback(name: string, before?: string | null, now?: string | null): void {
    if (!this.#player || (before !== undefined && before === now)) return;
    if (this.#changed.size === 0) {
      const applied = Promise.resolve().then(() => this.#apply());
      const reported = applied.catch((error: unknown) => this.#fail(error));
      this.#ready = Promise.all([this.#ready, reported]).then(() => undefined);
    }
    this.#changed.add(name);
  }

  async #apply(): Promise<void> {
    const changed = new Set(this.#changed);
    this.#changed.clear();
    const player = this.#player;
    if (!player) return;
    player.configure({
      interactive: this.getAttribute("interactive") !== "false",
      wheel: !this.hasAttribute("page-scroll"),
      paused: this.hasAttribute("paused"),
      transparent: this.hasAttribute("transparent"),
      pixelRatio: this.#number("pixel-ratio", 0.01),
    });
    const scroll = this.#number("scroll");
    if (scroll !== undefined) player.scroll(scroll);
    this.#followPage();

    if (!this.src) return;
    if (changed.has("src") || changed.has("settings")) {
      const source = { src: this.src, settings: this.#settings() };
      await (changed.has("src") ? player.open(source) : player.change(source));
      this.#error.hidden = true;
    }
    const face = this.getAttribute("face");
    if (changed.has("src") ? face !== null : changed.has("face")) await player.world?.setFace(face);
  }

  readonly #followPage = () => {
    const pixelsInUnit = Number(this.getAttribute("page-scroll") ?? NaN) || 120;
    if (this.hasAttribute("page-scroll")) this.#player?.scroll(scrollY / pixelsInUnit);
  };

  #number(name: string, least = -Infinity): number | undefined {
    const text = this.getAttribute(name);
    if (text === null) return undefined;
    const number = Number(text);
    if (Number.isFinite(number) && number >= least) return number;
    throw new Error(`${name}: must be a${least > 0 ? " positive" : ""} number, and is "${text}"`);
  }

  #settings(): Settings {
    try {
      const settings: unknown = JSON.parse(this.getAttribute("settings") ?? "{}");
      if (settings?.constructor === Object) return settings as Settings;
    } catch {
      // The message below says more than the parser's.
    }
    throw new Error('settings: must be a JSON object, such as {"air.wind": [2, 0, 0]}');
  }

  #fail(thrown: unknown): void {
    const error = asError(thrown);
    this.#error.textContent = error.message;
    this.#error.hidden = false;
    this.#tell("error", error);
  }

  #tell(name: string, detail?: unknown): void {
    const type = `tatter-${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "tatter-sheet": TatterSheet;
  }
}

if (typeof customElements !== "undefined" && !customElements.get("tatter-sheet")) {
  customElements.define("tatter-sheet", TatterSheet);
}
