import type { Cell, ErrorCode, Refusal } from "./protocol.js";

/** The client's other errors all extend this class. */
export class EngineError extends Error {
  override name = "EngineError";
}

/** The engine could not be started or loaded. */
export class EngineMissingError extends EngineError {
  override name = "EngineMissingError";
}

/** The engine has ended, crashed or been closed. Its games are gone, and every later call fails. */
export class EngineDiedError extends EngineError {
  override name = "EngineDiedError";
}

/** The engine refused a request. Nothing has changed, and the engine goes on. */
export class RequestError extends EngineError {
  override name = "RequestError";
  readonly code: ErrorCode;
  /** This names the wrong field, when only one is wrong. */
  readonly field: string | undefined;
  /** For an impossible position, this is a count that cannot be met. */
  readonly cell: Cell | undefined;

  constructor({ code, message, field, cell }: Refusal) {
    super(message);
    this.code = code;
    this.field = field;
    this.cell = cell;
  }
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

export function cannotLoad(cause: unknown): EngineMissingError {
  return new EngineMissingError(`cannot load the engine: ${messageOf(cause)}`, { cause });
}
