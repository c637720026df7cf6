// Reads JSON without losing digits. An item's value and its properties can be 64-bit integers,
// which JSON.parse would round to doubles.

/** A number too long for a double. JSON.stringify writes its digits as they are. */
export type LongNumber = ReturnType<JSON["rawJSON"]>;
export type Json = null | boolean | number | LongNumber | string | Json[] | JsonMap;
export type JsonMap = { [key: string]: Json };

const MAY_NOT_FIT = /[\d.]{16}/;

export function isLongNumber(value: unknown): value is LongNumber {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === null;
}

export function isMap(value: unknown): value is JsonMap {
  return value instanceof Object && !Array.isArray(value);
}

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  const source = context?.source ?? "";
  const fits = typeof value !== "number" || !MAY_NOT_FIT.test(source) || `${value}` === source;
  return fits ? value : JSON.rawJSON(source);
}

export function parseExact<Result = Json>(text: string): Result {
  // A reviver makes parsing several times slower, and few documents need one.
  return MAY_NOT_FIT.test(text) ? JSON.parse(text, keepDigits) : JSON.parse(text);
}

/**
 * Looks up a key that a user chose. Plain indexing would find inherited ones like "constructor".
 */
export function own<Value>(map: Record<string, Value> | undefined, key: string): Value | undefined {
  return map && Object.hasOwn(map, key) ? map[key] : undefined;
}

/** The merge patch (RFC 7396) that turns `before` into exactly `after`. */
export function patchFor(before: Json | undefined, after: Json): Json {
  if (!isMap(before) || !isMap(after)) return after;
  return Object.fromEntries([
    ...Object.keys(before).map((key) => [key, null]),
    ...Object.entries(after).map(([key, value]) => [key, patchFor(own(before, key), value)]),
  ]);
}

export function splitPointer(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}
