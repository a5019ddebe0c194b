import { useRef, useState } from "react";

/** The editor answers a moment later. Until then a widget shows what it was last given. */
export function useDraft<T>(value: T, send: (value: T) => unknown): [T, (value: T) => void] {
  const [draft, setDraft] = useState<{ value: T }>();
  const latest = useRef(draft);
  function change(next: T) {
    const mine = (latest.current = { value: next });
    setDraft(mine);
    void Promise.resolve(send(next)).then(() => {
      if (latest.current === mine) setDraft(undefined);
    });
  }
  return [draft ? draft.value : value, change];
}
