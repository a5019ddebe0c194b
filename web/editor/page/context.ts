import { createContext, use, useSyncExternalStore } from "react";
import type { Editor } from "../model/editor.ts";
import type { Preview } from "./preview.ts";

export const Parts = createContext<{ editor: Editor; preview: Preview } | undefined>(undefined);

export function useParts() {
  const parts = use(Parts);
  if (!parts) throw new Error("this component belongs inside App");
  return parts;
}

export function usePreviewState() {
  const { preview } = useParts();
  return useSyncExternalStore(preview.subscribe, preview.state);
}
