import { StrictMode, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import type { World } from "tatter";
import { Paper } from "tatter/react";

function onScroll(listener: () => void) {
  addEventListener("scroll", listener, { passive: true });
  return () => removeEventListener("scroll", listener);
}

// For the console.
const expose = (world: World) => Object.assign(window, { world });

function Roll() {
  const scroll = useSyncExternalStore(onScroll, () => scrollY / 120);
  return (
    <Paper
      className="full"
      preset="toilet-roll"
      physics={{ type: "strip", scroll }}
      interactive
      onReady={expose}
    />
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Roll />
  </StrictMode>,
);
