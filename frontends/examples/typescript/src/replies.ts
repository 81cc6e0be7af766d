// Turns a line from the engine into a typed reply. The types and the check share one schema.
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { Reply } from "../generated/reply.schema.js";

const schemaFile = new URL("../../../../protocol/reply.schema.json", import.meta.url);
const schema = JSON.parse(readFileSync(schemaFile, "utf8"));
const isReply = new Ajv2020({ strict: true }).compile<Reply>(schema);

export function parseReply(line: string): Reply {
  const value = parseJson(line);
  if (!isReply(value)) throw new Error("the engine wrote something that is not a reply");
  return value;
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
