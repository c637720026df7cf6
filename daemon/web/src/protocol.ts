// The protocol's types, by command name. `npm run types` generates them from the JSON Schemas, and
// this file adjusts them where the page handles a value otherwise than its schema says.
//
// Import this file with `import type`, so that the bundles never need the generated one.

import type { Commands, Reply } from "../generated/schemas";
import type { Json, JsonMap, LongNumber } from "./json";

/** `Base` with new types for some of its fields. It is an error to name a field that it lacks. */
export type With<
  Base,
  Fields extends { [Key in keyof Fields]: Key extends keyof Base ? unknown : never },
> = Omit<Base, keyof Fields> & Fields;

/** `Base` where the optional fields `Key` are known to have values, given what was asked for. */
export type Having<Base, Key extends keyof Base> = Omit<Base, Key> & {
  [Field in Key]-?: NonNullable<Base[Field]>;
};

/** `Base` where the daemon leaves out the fields `Key`, although the schema also allows null. */
export type NeverNull<Base, Key extends keyof Base> = Omit<Base, Key> & {
  [Field in Key]?: NonNullable<Base[Field]>;
};

/** A value as `parseExact` reads it: any number in it may be a `LongNumber`. */
export type Exact<Value> = unknown extends Value
  ? Json
  : Value extends number
    ? Value | LongNumber
    : { [Key in keyof Value]: Exact<Value[Key]> };

export type Point = [x: number, y: number, z: number];

/** The schemas let any position be [x, y] or [x, y, z], but the daemon always writes all three. */
type WithFullPoints<Value> = unknown extends Value
  ? Value
  : [Extract<Value, Point>] extends [never]
    ? { [Key in keyof Value]: WithFullPoints<Value[Key]> }
    : Exclude<Value, [number, number]>;

export type Command = keyof Commands;
export type Options = Commands[Command]["options"];
export type Result<Name extends Command> = WithFullPoints<Commands[Name]["result"]>;

type SchemaParams<Name extends Command> = Commands[Name]["params"];

/** The page sends these values as the user typed them, so that the daemon says what is wrong. */
interface UncheckedParams {
  "inventory.set": With<
    SchemaParams<"inventory.set">,
    { patch: { [Key in keyof SchemaParams<"inventory.set">["patch"]]: Json } }
  >;
  "item.batch": Partial<With<SchemaParams<"item.batch">, { items: JsonMap[] }>>;
}

export type Params<Name extends Command> = Name extends keyof UncheckedParams
  ? UncheckedParams[Name]
  : SchemaParams<Name>;

/** The commands that need no params. */
export type BareCommand = {
  [Name in Command]: Record<never, never> extends Params<Name> ? Name : never;
}[Command];

/** The commands that act on one session of a game. */
export type PlayCommand = {
  [Name in Command]: "session" extends keyof Params<Name> ? Name : never;
}[Command];

/** The commands that import a file. Their params may be JSON text, with the file's text inside. */
export type ImportCommand = "item.batch" | "project.import";
export type Sendable<Name extends Command> =
  Params<Name> | (Name extends ImportCommand ? string : never);

/**
 * Refuses fields that the command does not take. TypeScript does that by itself for an object
 * literal that is an argument, but not for one that a callback returns.
 */
export type NoUnknownParams<Name extends Command, Given> = Given extends string
  ? unknown
  : Record<Exclude<keyof Given, ParamName<Name>>, never>;
type ParamName<Name extends Command> = { [One in Name]: keyof Params<One> }[Name];

/** The reply to a command that was carried out. */
export type Success<Value> = With<Having<Omit<Reply, "error">, "revision">, { result: Value }>;
export type Failure = NonNullable<Reply["error"]>;
export type Envelope<Value> = Success<Value> & Pick<Reply, "error">;
export type Problem = Failure["problems"][number];
