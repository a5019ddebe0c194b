// Play and scrub: a behavior's progress, a strip's scroll, or else time.
import { type ReactNode, useEffect, useState } from "react";
import { Slider } from "../controls/number.tsx";
import { type Inspection, progressOf } from "../model/inspect.ts";
import { at } from "../model/json.ts";
import { useParts, usePreviewState } from "./context.ts";
import { IconButton } from "./icon.tsx";

function Clock() {
  const { editor, preview } = useParts();
  const [{ time, seconds }, setInfo] = useState({ time: 0, seconds: 1 });
  useEffect(() => {
    const { player } = preview;
    const look = () => setInfo((last) => player.world?.info ?? last);
    look();
    return player.on("frame", look);
  }, [preview]);
  const range = { min: 0, max: Math.max(seconds, 1), whole: false };
  return (
    <>
      <Slider
        label="Time"
        range={range}
        value={Math.min(time, range.max)}
        onSlide={(to) => preview.seek(to).catch(editor.report)}
      />
      <output aria-live="off">{time.toFixed(1)} s</output>
    </>
  );
}

function Scroll({ length }: { length: number }) {
  const { preview } = useParts();
  const [scroll, setScroll] = useState(0);
  useEffect(() => preview.player.on("ready", () => setScroll(0)), [preview]);
  function slide(to: number) {
    preview.touch();
    // Only changes count, and the first value is the origin.
    for (const value of [scroll, to]) preview.player.world?.scroll(value);
    setScroll(to);
  }
  return (
    <>
      <Slider
        label="Scroll"
        range={{ min: 0, max: length, whole: false }}
        value={scroll}
        onSlide={slide}
      />
      <output aria-live="off">{scroll.toFixed(1)}</output>
    </>
  );
}

function Scrubber({ inspection }: { inspection: Inspection }) {
  const { editor, preview } = useParts();
  const { kind } = usePreviewState();
  const progress = progressOf(inspection);
  const length = at(inspection.shown, ["sheet", "height"]);
  if (kind === "strip" && typeof length === "number") return <Scroll length={length} />;
  if (!progress) return <Clock />;
  const { path, range, value } = progress;
  function slide(to: number) {
    preview.play(false);
    return editor.slide({ path, value: to });
  }
  return (
    <>
      <Slider
        label={`Scrub the ${progress.key}`}
        range={range}
        value={Number(value)}
        onSlide={slide}
      />
      <output aria-live="off">{Math.round(100 * Number(value))}%</output>
    </>
  );
}

export function Transport({
  inspection,
  children,
}: {
  inspection: Inspection;
  children: ReactNode;
}) {
  const { preview } = useParts();
  const { playing } = usePreviewState();
  return (
    <div className="transport">
      <IconButton
        className="play"
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        onClick={() => preview.play(!playing)}
      />
      <IconButton icon="restart" label="Start again" onClick={() => preview.restart()} />
      <Scrubber inspection={inspection} />
      {children}
    </div>
  );
}
