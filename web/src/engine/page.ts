// The answers to engine/page.hpp.
import { Resources } from "./resources.ts";
import { Typesetter } from "./typesetter.ts";

// Browsers do not expose their line breaker, so these are the main rules of Unicode's (UAX 14).
const breaksAfter = /[ \t\u00ad\u200b\u2014\u3000]$|\p{L}[-\u2010\u2013]$/u;
const ideograph =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3001-\u303f\uff01-\uff60]/u;
const unspaced = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const neverStarts =
  /^[\s\p{Pe}\p{Pf}!,.:;?\u2060、。々ー・！，．：；？ぁぃぅぇぉっゃゅょァィゥェォッャュョ]/u;
const neverEnds = /[\p{Ps}\p{Pi}\u00a0\u2060]$/u;
const rightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

const segments = (text: string, granularity: "grapheme" | "word") => [
  ...new Intl.Segmenter("en", { granularity }).segment(text),
];

export class Page {
  /** Those of the scene that the engine is working on. */
  resources = new Resources();
  readonly type = new Typesetter((font, text) => this.resources.font(font, text));

  /** The UTF-8 offsets at which a character ends, or a line may. */
  boundaries(text: string, lines: boolean): Uint32Array {
    const words = new Set(
      lines && unspaced.test(text) ? segments(text, "word").map(({ index }) => index) : [],
    );
    const encoder = new TextEncoder();
    const offsets: number[] = [];
    let offset = 0;
    for (const { segment, index } of segments(text, "grapheme")) {
      offset += encoder.encode(segment).length;
      const end = index + segment.length;
      const before = text.slice(Math.max(0, end - 3), end);
      const after = text.slice(end, end + 2);
      const pair = segment + (Array.from(after)[0] ?? "");
      const open =
        breaksAfter.test(before) || ideograph.test(pair) || (words.has(end) && unspaced.test(pair));
      if (!lines || !after || (open && !neverStarts.test(after) && !neverEnds.test(before))) {
        offsets.push(offset);
      }
    }
    return Uint32Array.from(offsets);
  }

  isRightToLeft(text: string): boolean {
    return rightToLeft.test(/\p{L}/u.exec(text)?.[0] ?? "");
  }

  language(text: string): string {
    if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text)) return "ja";
    return /\p{sc=Hangul}/u.test(text) ? "ko" : "";
  }

  file(path: string): Uint8Array | string {
    return this.resources.file(path);
  }

  picture(source: string, folder: string): ImageData | string {
    return this.resources.picture(source, folder);
  }
}
