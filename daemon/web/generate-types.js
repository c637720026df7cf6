// Usage: node generate-types.js
// Writes generated/schemas.ts, the TypeScript form of the protocol's JSON Schemas. `npm run lint`
// runs this before tsc. The bundles do not need it, because esbuild drops every import of a type.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/** @typedef {import("json-schema-to-typescript").JSONSchema} Schema */

const schemas = new URL("../../schemas/", import.meta.url);
const output = new URL("generated/", import.meta.url);

/** @param {string} path */
const readSchema = (path) => JSON.parse(readFileSync(new URL(path, schemas), "utf8"));

/**
 * The schema of an object that has exactly these properties.
 * @param {Record<string, Schema>} properties
 * @returns {Schema}
 */
function objectOf(properties) {
  const required = Object.keys(properties);
  return { type: "object", properties, required, additionalProperties: false };
}

/**
 * A command's name, and the schemas of what it takes and gives.
 * @param {string} file
 * @returns {[string, Schema]}
 */
function readCommand(file) {
  const { properties, $defs } = readSchema(`commands/${file}`);
  const { command, params, ...others } = properties;
  const options = { ...objectOf(others), required: [] };
  return [command.const, objectOf({ options, params: $defs.params, result: $defs.result })];
}

const files = readdirSync(new URL("commands/", schemas)).filter((file) => file.endsWith(".json"));
const commands = objectOf(Object.fromEntries(files.map(readCommand)));
const settings = {
  bannerComment: "// Made from the JSON Schemas by generate-types.js. Do not edit.",
  format: false,
};

mkdirSync(output, { recursive: true });
writeFileSync(
  new URL("schemas.ts", output),
  (await compile(commands, "Commands", settings)) +
    (await compile(readSchema("reply.schema.json"), "Reply", { ...settings, bannerComment: "" })),
);
