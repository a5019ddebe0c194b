// A number's range, and where its values lie on a slider.

export interface Range {
  min: number;
  max: number;
  whole: boolean;
  /** A wide range is even up to about this size, and logarithmic beyond it. */
  knee?: number;
}

export const containing = (range: Range, values: readonly number[]): Range => ({
  ...range,
  min: Math.min(range.min, ...values),
  max: Math.max(range.max, ...values),
});

const warp = ({ knee }: Range, value: number) => (knee ? Math.asinh(value / knee) : value);
const unwarp = ({ knee }: Range, warped: number) => (knee ? knee * Math.sinh(warped) : warped);

/** From 0 to 1. */
export function shareOf(range: Range, value: number): number {
  const [low, high] = [warp(range, range.min), warp(range, range.max)];
  return high > low ? (warp(range, value) - low) / (high - low) : 0;
}

function exactAt(range: Range, share: number): number {
  const [low, high] = [warp(range, range.min), warp(range, range.max)];
  return unwarp(range, low + share * (high - low));
}

/** The power of ten at or below a hundredth of the slider, at that place. */
function stepAt(range: Range, share: number): number {
  const step =
    10 ** Math.floor(Math.log10(exactAt(range, share + 0.01) - exactAt(range, share)) + 1e-6);
  return range.whole ? Math.max(1, step) : step;
}

const tidy = ({ min, max }: Range, value: number) =>
  Math.min(Math.max(Number(value.toPrecision(12)), min), max);

export function valueAt(range: Range, share: number): number {
  if (share <= 0 || share >= 1) return share <= 0 ? range.min : range.max;
  const step = stepAt(range, share);
  return tidy(range, Math.round(exactAt(range, share) / step) * step);
}

export function nudged(range: Range, value: number, steps: number): number {
  const step = stepAt(range, shareOf(range, value));
  return tidy(range, (Math.round(value / step) + steps) * step);
}

/** Short enough for a box. It is never read back unless it is typed over. */
export const textOf = (value: number) =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));

/** Takes a decimal comma too. Anything else stays text, for the engine to take or refuse. */
export function typed(text: string): number | string | undefined {
  const word = text.trim();
  if (word === "") return undefined;
  const number = Number(word.replace(",", "."));
  return Number.isFinite(number) ? number : word;
}
