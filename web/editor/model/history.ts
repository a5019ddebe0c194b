// Undo and redo.

export interface History<T> {
  past: readonly T[];
  present: T;
  future: readonly T[];
  /** Names the drag or the typing that made the present. */
  gesture?: string;
}

const mostSteps = 200;

/** Changes of one gesture are one step. */
export function pushed<T>(
  history: History<T> | undefined,
  present: T,
  gesture?: string,
): History<T> {
  if (!history) return { past: [], present, future: [] };
  const continues = gesture !== undefined && gesture === history.gesture;
  const past = continues ? history.past : [...history.past, history.present].slice(-mostSteps);
  return { past, present, future: [], gesture };
}

export function undone<T>(history: History<T>): History<T> {
  const present = history.past.at(-1);
  if (present === undefined) return history;
  return { past: history.past.slice(0, -1), present, future: [history.present, ...history.future] };
}

export function redone<T>(history: History<T>): History<T> {
  const [present, ...future] = history.future;
  if (present === undefined) return history;
  return { past: [...history.past, history.present], present, future };
}
