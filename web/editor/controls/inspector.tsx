import { useState } from "react";
import { flattened } from "../model/controls.ts";
import type { Inspection } from "../model/inspect.ts";
import { at } from "../model/json.ts";
import { labelOf } from "../model/schema.ts";
import { sectionsOf } from "../model/sections.ts";
import { type Mode, sheetsOf } from "../model/work.ts";
import { useParts } from "../page/context.ts";
import { IconButton } from "../page/icon.tsx";
import { Box } from "./number.tsx";
import { Fold, Rows } from "./rows.tsx";

const openAtFirst: Record<Mode, string[]> = {
  paper: ["Transition", "Sheet", "Shape"],
  cloth: ["Transition", "Sheet", "Wear"],
  field: ["Transition", "Layout"],
  stage: ["Words", "Walk"],
};

function Sheets({ inspection: { work, focus } }: { inspection: Inspection }) {
  const { editor } = useParts();
  const sheets = sheetsOf(work.file);
  const put = async (sheet: number, value?: (typeof sheets)[number]) => {
    await editor.edit({ path: ["sheets", sheet], value });
    await editor.focus({ sheet });
  };
  return (
    <div className="chips" role="group" aria-label="Sheet">
      <span>Sheet</span>
      {sheets.map((_, sheet) => (
        <button
          key={sheet}
          aria-pressed={sheet === focus.sheet}
          onClick={() => void editor.focus({ sheet })}
        >
          {sheet + 1}
        </button>
      ))}
      <IconButton
        icon="add"
        label="Copy this sheet"
        onClick={() => void put(sheets.length, sheets[focus.sheet])}
      />
      {sheets.length > 1 && (
        <IconButton icon="close" label="Remove this sheet" onClick={() => void put(focus.sheet)} />
      )}
    </div>
  );
}

function States({
  inspection: { work, focus, states, sheetPath = [] },
}: {
  inspection: Inspection;
}) {
  const { editor } = useParts();
  const [naming, setNaming] = useState(false);
  const pathOf = (state: string) => [...sheetPath, "states", "states", state];
  const choose = (state?: string) => editor.focus({ ...focus, state });
  const chosen = focus.state;

  async function add(name: string) {
    const state = `custom:${name.trim()}`;
    setNaming(false);
    if (!states.has(state)) await editor.edit({ path: pathOf(state), value: {} });
    if (!editor.state().error) await choose(state);
  }

  return (
    <div className="chips" role="group" aria-label="State">
      <span>State</span>
      <button aria-pressed={chosen === undefined} onClick={() => void choose()}>
        Base
      </button>
      {[...states].map(([state, present]) => (
        <button
          key={state}
          data-present={present}
          aria-pressed={state === chosen}
          onClick={() => void choose(state)}
        >
          {labelOf(state.replace("custom:", ""))}
        </button>
      ))}
      <IconButton icon="add" label="Add a state" onClick={() => setNaming(!naming)} />
      {chosen !== undefined && at(work.file, pathOf(chosen)) !== undefined && (
        <IconButton
          icon="close"
          label="Remove this state"
          onClick={() => void editor.edit({ path: pathOf(chosen), value: undefined })}
        />
      )}
      {naming && (
        <Box autoFocus aria-label="Name of the state" placeholder="Name" value="" onEnter={add} />
      )}
    </div>
  );
}

export function Inspector({ inspection }: { inspection: Inspection }) {
  const { work, controls, states, focus } = inspection;
  const [opened, setOpened] = useState<Partial<Record<string, boolean>>>({});
  const [help, setHelp] = useState<string>();

  function explain({ target }: React.SyntheticEvent) {
    const path = (target as Element).closest<HTMLElement>("[data-path]")?.dataset.path;
    setHelp(flattened(controls).findLast((control) => control.path.join(".") === path)?.help);
  }

  return (
    <aside id="inspector" className="inspector" aria-label="Controls" tabIndex={-1}>
      <div className="scroller" onFocus={explain} onPointerOver={explain}>
        <div className="title">
          <h2>
            {work.name}
            <small>.{work.format}</small>
          </h2>
          {work.format === "tatter" && states.size > 0 && <Sheets inspection={inspection} />}
          {states.size > 0 && work.mode !== "stage" && <States inspection={inspection} />}
        </div>
        {sectionsOf(controls).map(({ title, controls }) => (
          <Fold
            key={title}
            title={title}
            className="section"
            open={opened[title] ?? openAtFirst[work.mode].includes(title)}
            onToggle={(open) => setOpened({ ...opened, [title]: open })}
          >
            <Rows key={`${work.id} ${focus.sheet}`} controls={controls} />
          </Fold>
        ))}
      </div>
      <p className="help">{help}</p>
    </aside>
  );
}
