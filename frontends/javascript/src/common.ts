// The entry points for Node and for browsers both export these names.
export type { Command, Engine, Fields, ReplyTo } from "./engine.js";
export { EngineDiedError, EngineError, EngineMissingError, RequestError } from "./errors.js";
export type { LoadOptions } from "./loading.js";
export type * from "./protocol.js";
