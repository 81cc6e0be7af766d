// What the package exports both in Node and in a browser.
export type { Command, Engine, Fields, ReplyTo } from "./engine.js";
export { EngineDiedError, EngineError, EngineMissingError, RequestError } from "./errors.js";
export type { LoadOptions } from "./loading.js";
export type * from "./protocol.js";
