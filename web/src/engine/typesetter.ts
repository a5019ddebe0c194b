// Measures and draws lines of text with a canvas. Without one, as in Node, text takes no room.
import { createCanvas, hasCanvas } from "./canvas.ts";

interface Style {
  font: string;
  size: number;
  weight: number;
  tracking: number;
  rightToLeft: boolean;
  language: string;
}

const tabStop = 2; // em

export class Typesetter {
  readonly #needFont: (font: string, text: string) => void;
  readonly #canvas = hasCanvas() ? createCanvas(1, 1) : undefined;
  #style: Style = { font: "", size: 0, weight: 0, tracking: 0, rightToLeft: false, language: "" };

  constructor(needFont: (font: string, text: string) => void) {
    this.#needFont = needFont;
  }

  set(style: Style): void {
    this.#style = style;
    const canvas = this.#canvas;
    if (!canvas) return;
    // A canvas ignores a list of fonts that it cannot parse.
    for (const font of ["serif", `${style.font}, serif`]) {
      canvas.font = `${style.weight} ${style.size}px ${font}`;
    }
    canvas.letterSpacing = `${style.tracking * style.size}px`;
    canvas.direction = style.rightToLeft ? "rtl" : "ltr";
    canvas.textAlign = "left";
    Object.assign(canvas, { lang: style.language || "inherit" });
  }

  capHeight(): number {
    return this.#canvas?.measureText("H").actualBoundingBoxAscent ?? this.#style.size;
  }

  measure(text: string): number {
    return this.#runs(text).width;
  }

  draw(text: string, left: number, baseline: number, width: number, coverage: Uint8Array): void {
    const canvas = this.#canvas;
    const height = coverage.length / width;
    if (!canvas || height === 0) return;
    Object.assign(canvas.canvas, { width, height }); // clears it, and its style
    this.set(this.#style);
    this.#needFont(canvas.font, text);
    const line = this.#runs(text);
    for (const run of line.runs) {
      const start = this.#style.rightToLeft ? line.width - run.end : run.start;
      canvas.fillText(run.text, left + start, baseline);
    }
    const { data } = canvas.getImageData(0, 0, width, height);
    for (let i = 0; i < coverage.length; i++) coverage[i] = data[4 * i + 3] ?? 0;
  }

  // The parts between tabs.
  #runs(line: string) {
    const { size, tracking } = this.#style;
    let end = 0;
    const runs = line.split("\t").map((text, index) => {
      const start = index === 0 ? 0 : (Math.floor(end / size / tabStop) + 1) * size * tabStop;
      // A canvas puts tracking after the last character too.
      const measured = text && this.#canvas?.measureText(text).width;
      end = start + (measured ? measured - tracking * size : 0);
      return { text, start, end };
    });
    return { runs, width: end };
  }
}
