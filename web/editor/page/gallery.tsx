import { memo, useEffect, useState } from "react";
import { labelOf } from "../model/schema.ts";
import { type Starter, starters, type Work } from "../model/work.ts";
import type { Tiles } from "../tiles.ts";
import { useParts } from "./context.ts";

/** From the build. */
declare const galleryTiles: Tiles;

const Thumbnail = memo(function Thumbnail({ name }: { name: string }) {
  const tile = galleryTiles[name];
  if (!tile) {
    return (
      <svg viewBox="0 0 40 40" aria-hidden>
        <path d="M13 10h14v14l-6 6h-8zM27 24h-6v6" className="outline" />
      </svg>
    );
  }
  return (
    <svg viewBox={tile.box.join(" ")} preserveAspectRatio="xMidYMid slice" aria-hidden>
      <image href={tile.sheet} />
    </svg>
  );
});

export function Gallery({ work }: { work: Work }) {
  const { editor } = useParts();
  const [all, setAll] = useState<Starter[]>([]);
  useEffect(() => {
    starters().then(setAll, editor.report);
  }, [editor]);
  const places = Object.keys(galleryTiles);
  const placeOf = ({ name }: Starter) =>
    places.includes(name) ? places.indexOf(name) : places.length;
  const shown = all
    .filter(({ mode }) => mode === work.mode)
    .sort((a, b) => placeOf(a) - placeOf(b));

  return (
    <aside className="gallery" aria-label="Presets">
      {shown.map(({ name, caption }) => (
        <button
          key={name}
          title={caption}
          aria-pressed={name === work.name}
          onClick={() => void editor.openPreset(name)}
        >
          <Thumbnail name={name} />
          {labelOf(name.replace(/^(field|stage)-/, ""))}
        </button>
      ))}
    </aside>
  );
}
