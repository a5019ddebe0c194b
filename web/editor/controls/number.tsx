import { useState } from "react";
import { nudged, type Range, shareOf, textOf, typed, valueAt } from "../model/range.ts";
import { useDraft } from "./draft.ts";

const steps: Partial<Record<string, number>> = {
  ArrowUp: 1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};
const sliderSteps: typeof steps = { ...steps, ArrowRight: 1, ArrowLeft: -1 };

function nudge(event: React.KeyboardEvent, count: number | undefined, range: Range, value: number) {
  if (!count) return undefined;
  event.preventDefault();
  return nudged(range, value, event.shiftKey ? 10 * count : count);
}

interface SliderProps {
  label: string;
  range: Range;
  value: number | undefined;
  onSlide: (value: number) => unknown;
}

export function Slider({ label, range, value, onSlide }: SliderProps) {
  const [shown, slide] = useDraft(value ?? Math.min(Math.max(0, range.min), range.max), onSlide);
  const share = shareOf(range, shown);
  const origin = shareOf(range, Math.max(0, range.min));
  const fill = { "--from": Math.min(share, origin), "--to": Math.max(share, origin) };
  return (
    <input
      type="range"
      className={value === undefined ? "unset" : undefined}
      aria-label={label}
      aria-valuetext={value === undefined ? "automatic" : textOf(shown)}
      min={0}
      max={1}
      step="any"
      value={share}
      style={fill as React.CSSProperties}
      onChange={({ target }) => slide(valueAt(range, target.valueAsNumber))}
      onKeyDown={(event) => {
        const next = nudge(event, sliderSteps[event.key], range, shown);
        if (next !== undefined) slide(next);
      }}
    />
  );
}

interface BoxProps extends Omit<React.ComponentProps<"input">, "value"> {
  value: string;
  onEnter: (text: string) => unknown;
}

/** Text that counts once it is entered or left. Escape takes it back. */
export function Box({ value, onEnter, onKeyDown, ...rest }: BoxProps) {
  const [typing, setTyping] = useState<string>();
  const [shown, enter] = useDraft(value, onEnter);
  function finish() {
    if (typing !== undefined && typing !== value) enter(typing);
    setTyping(undefined);
  }
  return (
    <input
      type="text"
      spellCheck={false}
      autoComplete="off"
      {...rest}
      value={typing ?? shown}
      onChange={({ target }) => setTyping(target.value)}
      onBlur={finish}
      onKeyDown={(event) => {
        onKeyDown?.(event);
        if (event.key === "Enter") finish();
        else if (event.key === "Escape" || event.defaultPrevented) setTyping(undefined);
      }}
    />
  );
}

interface NumberBoxProps extends Omit<SliderProps, "onSlide"> {
  onSlide: (value: number | string | undefined) => unknown;
}

export function NumberBox({ label, range, value, onSlide }: NumberBoxProps) {
  const [shown, slide] = useDraft(value, onSlide);
  return (
    <Box
      className="number"
      aria-label={label}
      placeholder="auto"
      value={shown === undefined ? "" : textOf(shown)}
      onEnter={(text) => onSlide(typed(text))}
      onKeyDown={(event) => {
        const next = nudge(event, steps[event.key], range, shown ?? 0);
        if (next !== undefined) slide(next);
      }}
    />
  );
}
