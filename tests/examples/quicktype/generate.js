// This script prints the Python types that quicktype generates from the schemas in a folder.
import { readFileSync } from "node:fs";
import { FetchingJSONSchemaStore, InputData, JSONSchemaInput, quicktype } from "quicktype-core";

const schemas = new JSONSchemaInput(new FetchingJSONSchemaStore());
for (const name of ["request", "reply"]) {
  const schema = readFileSync(`${process.argv[2]}/${name}.schema.json`, "utf8");
  await schemas.addSource({ name, schema });
}
const inputData = new InputData();
inputData.addInput(schemas);
const rendererOptions = { "python-version": "3.7" };
const { lines } = await quicktype({ inputData, lang: "python", rendererOptions });
console.log(lines.join("\n"));
