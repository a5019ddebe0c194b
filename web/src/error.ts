import type { tt_status } from "../generated/api.ts";

export type ErrorCode = Exclude<tt_status, "ok">;

/** Its message may quote a user's file, so show it as text and never as HTML. */
export class TatterError extends Error {
  override readonly name = "TatterError";
  readonly code: ErrorCode;
  /** The dotted path of the key at fault, such as "sheet.width", or empty. */
  readonly path: string;

  constructor(code: ErrorCode, message: string, path = "") {
    super(message);
    this.code = code;
    this.path = path;
  }
}

export function asError(thrown: unknown): TatterError {
  if (thrown instanceof TatterError) return thrown;
  return new TatterError("failed", thrown instanceof Error ? thrown.message : String(thrown));
}
