// The order of the inspector. A key that is not named here is shown in the last section.
import type { Control } from "./controls.ts";

const arrangement = {
  Transition: "transition onEnter",
  Layout: "layout count images keepAspect sheets",
  Words: "text lettering",
  Walk: "path progress shot showFigure figure stir",
  Sheet: "base stock sheet size round quality yarnsPerSpan grid simulate position rotation",
  Wear: "wear",
  Material: "material seed",
  Content: "content",
  Shape: "behavior deformers memory",
  Cuts: "cuts cutouts scores perforations mask",
  Surface: "surface",
  Holding: "frame settle pins clamps loads grabs colliders",
  Motion: "physics strip motion entrance idle air gravity damping onTwos",
  Hall: "room ground source suspension fog grade",
  Scene: "scene staging lighting light lights camera",
  Field: "field",
  Pointers: "states pointers",
};

export interface Section {
  title: string;
  controls: Control[];
}

export function sectionsOf(controls: readonly Control[]): Section[] {
  const named = Object.entries(arrangement).map(([title, keys]) => ({
    title,
    controls: keys.split(" ").flatMap((key) => controls.filter((control) => control.key === key)),
  }));
  const placed = new Set(named.flatMap((section) => section.controls));
  return [...named, { title: "More", controls: controls.filter((control) => !placed.has(control)) }]
    .filter((section) => section.controls.length > 0)
    .map(({ title, controls }) => ({
      title,
      controls: controls.flatMap((control) =>
        control.kind === "group" && control.label === title && control.value
          ? control.children
          : [control],
      ),
    }));
}
