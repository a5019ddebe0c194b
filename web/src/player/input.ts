// Mouse, pen, touch, wheel and keys on an element.
import type { tt_gesture, tt_key, tt_phase } from "../../generated/api.ts";

export interface InputTarget {
  /** `x` and `y` are CSS pixels from the element's top left. */
  pointer(id: number, phase: tt_phase, x: number, y: number, time: number): tt_gesture;
  /** Returns whether it was used. `holding` is whether any pointer has hold of something. */
  wheel(delta: number, holding: boolean): boolean;
  key(key: tt_key, pressed: boolean): boolean;
  acted(): void;
}

const wheelUnits = [1, 16, 400]; // pixels in a pixel, a line and a page
const keys: Partial<Record<string, tt_key>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Home: "home",
  End: "end",
};
/** Keys that nothing else takes stand for the wheel. */
const keyDeltas: Partial<Record<string, number>> = {
  ArrowDown: 60,
  ArrowUp: -60,
  PageDown: 400,
  PageUp: -400,
};

/** What misses the sheets is left to the page, which still scrolls. Returns the undoing. */
export function bindInput(element: HTMLElement, target: InputTarget): () => void {
  const listening = new AbortController();
  const held = new Set<number>();
  const pressed = new Set<tt_key>();
  const ownCursor = element.style.cursor;

  function listen<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) {
    const options = { signal: listening.signal, passive: false, capture: true };
    element.addEventListener(type, listener, options);
  }

  function send(event: PointerEvent, phase: tt_phase): boolean {
    // The element may be scaled by a transform.
    const box = element.getBoundingClientRect();
    const x = ((event.clientX - box.left) * element.clientWidth) / (box.width || 1);
    const y = ((event.clientY - box.top) * element.clientHeight) / (box.height || 1);
    const gesture = target.pointer(event.pointerId, phase, x, y, event.timeStamp);
    if (phase === "down" && gesture !== "none") held.add(event.pointerId);
    const holding = held.has(event.pointerId);
    if (holding) target.acted();
    if (phase === "up" || phase === "leave") held.delete(event.pointerId);
    const idle = gesture === "press" ? "pointer" : gesture === "none" ? ownCursor : "grab";
    element.style.cursor = held.size > 0 ? "grabbing" : idle;
    return holding;
  }

  // Keeps it from the page, and from camera controls on the same element.
  function claim(event: Event) {
    if (event.cancelable) event.preventDefault();
    event.stopImmediatePropagation();
  }

  listen("pointerdown", (event) => {
    if (event.button !== 0 || !send(event, "down")) return;
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    claim(event);
  });
  listen("pointermove", (event) => send(event, "move"));
  listen("pointerup", (event) => send(event, "up")); // after a touch, pointerleave follows
  listen("pointercancel", (event) => send(event, "leave"));
  // Taking hold of a pointer makes it leave the element's children.
  listen("pointerleave", (event) => event.target === element && send(event, "leave"));
  // This comes after its pointerdown, and decides whether the finger scrolls the page.
  listen("touchstart", (event) => {
    if (held.size > 0) claim(event);
  });

  function turn(event: Event, delta: number) {
    if (delta === 0 || !target.wheel(delta, held.size > 0)) return;
    target.acted();
    claim(event);
  }
  listen("wheel", (event) => {
    if (!event.ctrlKey) turn(event, event.deltaY * (wheelUnits[event.deltaMode] ?? 1));
  });
  listen("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const key = keys[event.key];
    if (key && (pressed.has(key) || target.key(key, true))) {
      pressed.add(key);
      target.acted();
      claim(event);
    } else {
      turn(event, keyDeltas[event.key] ?? 0);
    }
  });
  function lift(key?: tt_key) {
    if (key && pressed.delete(key)) target.key(key, false);
  }
  listen("keyup", (event) => lift(keys[event.key]));
  listen("blur", () => pressed.forEach(lift));

  return () => {
    listening.abort();
    pressed.forEach(lift);
    for (const id of held) target.pointer(id, "leave", 0, 0, performance.now());
    element.style.cursor = ownCursor;
  };
}
