import { resolve } from "node:path";

export const web = resolve(import.meta.dirname, "..");
export const root = resolve(web, "..");
export const generated = resolve(web, "generated");
export const dist = resolve(web, "dist");
