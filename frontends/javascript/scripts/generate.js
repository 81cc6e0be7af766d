// This script makes TypeScript types from the protocol's schemas. Its argument is the output file.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

function readSchema(name) {
  const file = new URL(`../../../protocol/${name}.schema.json`, import.meta.url);
  return JSON.parse(readFileSync(file, "utf8"), withoutNoise);
}

// A bound on an array's length would become a tuple, which `string[]` does not satisfy, and a
// description beside a reference would become a numbered copy of the type.
function withoutNoise(key, value) {
  if (key === "minItems" || key === "maxItems") return undefined;
  return value?.$ref ? { $ref: value.$ref } : value;
}

// The two schemas are joined, so that the types which they share are declared once.
function bothSchemas() {
  const { $defs: requestParts, ...Request } = readSchema("request");
  const { $defs: replyParts, ...Reply } = readSchema("reply");
  return {
    title: "Message",
    description: "A line of the protocol, in either direction.",
    anyOf: [{ $ref: "#/$defs/Request" }, { $ref: "#/$defs/Reply" }],
    $defs: { ...requestParts, ...replyParts, Request, Reply },
  };
}

const types = await compile(bothSchemas(), "Message", {
  additionalProperties: false,
  bannerComment: "// Generated from the protocol's schemas by `npm run generate`. Do not edit.",
});
writeFileSync(process.argv[2], types);
