// One widget for each kind of control that holds a value.
import { useState } from "react";
import { type Control, type ControlOf, raisedOf } from "../model/controls.ts";
import { progressOf } from "../model/inspect.ts";
import { type Json, same } from "../model/json.ts";
import { isEmbedded } from "../model/pictures.ts";
import { labelOf } from "../model/schema.ts";
import { useParts } from "../page/context.ts";
import { IconButton } from "../page/icon.tsx";
import { chooseFiles } from "../page/opening.ts";
import { useDraft } from "./draft.ts";
import { Box, NumberBox, Slider } from "./number.tsx";

interface Props<K extends Control["kind"]> {
  control: ControlOf<K>;
}

const numberOf = (value: Json | undefined) => (typeof value === "number" ? value : undefined);
const stringOf = (value: Json | undefined) => (typeof value === "string" ? value : "");

function useWriters({ path }: Control) {
  const { editor, preview } = useParts();
  return {
    set: (value: Json | undefined) => editor.edit({ path, value }),
    slide: (value: Json | undefined) => {
      const { inspection } = editor.state();
      // Playing would hide the change.
      if (inspection && same(progressOf(inspection)?.path, path)) preview.play(false);
      return editor.slide({ path, value });
    },
  };
}

function Scalar({ control }: Props<"number">) {
  const { label, range, value } = control;
  const shared = { range, value: numberOf(value), onSlide: useWriters(control).slide };
  return (
    <>
      <Slider label={label} {...shared} />
      <NumberBox label={`${label}, as a number`} {...shared} />
    </>
  );
}

function Vector({ control }: Props<"vector">) {
  const { label, range, value, length } = control;
  const { slide } = useWriters(control);
  const parts = Array.isArray(value) ? value : Array<Json>(length).fill(Math.max(0, range.min));
  return parts.map((part, index) => (
    <NumberBox
      key={index}
      label={`${label} ${index + 1}`}
      range={range}
      value={value ? numberOf(part) : undefined}
      onSlide={(next) => slide(next === undefined ? undefined : parts.with(index, next))}
    />
  ));
}

function Choice({ control }: Props<"choice">) {
  const { set } = useWriters(control);
  const [chosen, choose] = useDraft(control.chosen, (name) => set(control.options.get(name)));
  return (
    <select
      aria-label={control.label}
      value={chosen}
      onChange={({ target }) => choose(target.value)}
    >
      {[...control.options.keys()].map((name) => (
        <option key={name} value={name}>
          {labelOf(name) || "Default"}
        </option>
      ))}
    </select>
  );
}

function Flags({ control }: Props<"flags">) {
  const [raised, raise] = useDraft(raisedOf(control), useWriters(control).set);
  const toggled = (name: string) =>
    raised.includes(name) ? raised.filter((other) => other !== name) : [...raised, name];
  return (
    <div className="segments" role="group" aria-label={control.label}>
      {control.options.map((name) => (
        <button
          key={name}
          aria-pressed={raised.includes(name)}
          onClick={() => raise(toggled(name))}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

function Toggle({ control }: Props<"toggle">) {
  const [on, turn] = useDraft(control.value === true, useWriters(control).set);
  return (
    <input
      type="checkbox"
      role="switch"
      aria-label={control.label}
      checked={on}
      onChange={() => turn(!on)}
    />
  );
}

/** What is printed follows the typing. Other text has rules, so it waits to be entered. */
function Text({ control }: Props<"text">) {
  const { set, slide } = useWriters(control);
  const [text, type] = useDraft(stringOf(control.value), slide);
  if (!control.path.some((key) => key === "content" || key === "text") || control.key === "font") {
    return <Box aria-label={control.label} value={text} onEnter={set} />;
  }
  return (
    <textarea
      aria-label={control.label}
      rows={1}
      value={text}
      onChange={({ target }) => type(target.value)}
    />
  );
}

function hexOf(color: string): string {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context || /^#[\da-f]{6}$/i.test(color)) return color;
  context.fillStyle = color || "white";
  return /^#/.test(context.fillStyle) ? context.fillStyle : "#ffffff";
}

function Color({ control }: Props<"color">) {
  const { set, slide } = useWriters(control);
  const [color, pick] = useDraft(stringOf(control.value), slide);
  return (
    <>
      <input
        type="color"
        aria-label={control.label}
        value={hexOf(color)}
        onChange={({ target }) => pick(target.value)}
      />
      <Box
        aria-label={`${control.label}, as text`}
        placeholder="auto"
        value={color}
        onEnter={(text) => set(text || undefined)}
      />
    </>
  );
}

function Picture({ control }: Props<"picture">) {
  const { editor } = useParts();
  const { set } = useWriters(control);
  const name = stringOf(control.value);
  const own = isEmbedded(name);
  return (
    <>
      <Box
        aria-label={control.label}
        placeholder={own ? "Your picture" : "URL"}
        value={own ? "" : name}
        onEnter={set}
      />
      <IconButton
        icon="open"
        label="Choose a picture"
        onClick={() => chooseFiles(editor, control.path)}
      />
    </>
  );
}

function Raw({ control }: Props<"json">) {
  const { editor } = useParts();
  const { set } = useWriters(control);
  const [open, setOpen] = useState(false);
  const { label, value } = control;
  if (Array.isArray(value) && value.length > 4 && !open) {
    return (
      <button className="quiet" onClick={() => setOpen(true)}>
        Edit {value.length} items
      </button>
    );
  }
  function enter(text: string) {
    try {
      return set(text.trim() ? (JSON.parse(text) as Json) : undefined);
    } catch {
      editor.report(`${control.path.join(".")}: must be JSON, such as ["a", "b"]`);
      return undefined;
    }
  }
  return (
    <Box
      aria-label={label}
      autoFocus={open}
      value={value === undefined ? "" : JSON.stringify(value)}
      onEnter={enter}
    />
  );
}

const widgets = {
  number: Scalar,
  vector: Vector,
  choice: Choice,
  flags: Flags,
  toggle: Toggle,
  text: Text,
  color: Color,
  picture: Picture,
  json: Raw,
};

export function Widget({ control }: Props<keyof typeof widgets>) {
  const Chosen = widgets[control.kind] as React.FC<Props<keyof typeof widgets>>;
  return <Chosen control={control} />;
}
