// Sends the protocol's commands to the daemon over HTTP.

import type {
  BareCommand,
  Command,
  Envelope,
  Failure,
  Options,
  Params,
  Problem,
  Result,
  Sendable,
  Success,
} from "./protocol";

/** An error whose message is meant for the user. Any other error is a bug in the page. */
export class Complaint extends Error {}

/** The daemon refused a command, or could not be reached. */
export class Refusal extends Complaint {
  constructor(
    readonly code: Failure["code"] | "disconnected",
    message: string,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}

const TOKEN_KEY = "satchel-token";

async function post<Value>(
  route: string,
  secret: string,
  body: string,
  parse: (text: string) => unknown = JSON.parse,
): Promise<Success<Value>> {
  const headers = { Authorization: `Bearer ${secret}` };
  const text = await fetch(route, { method: "POST", headers, body })
    .then((response) => response.text())
    .catch(() => {
      throw new Refusal("disconnected", "The daemon does not answer.");
    });
  const envelope = parse(text) as Envelope<Value>;
  if (!envelope.error) return envelope;
  throw new Refusal(envelope.error.code, envelope.error.message, envelope.error.problems);
}

/** Trades the one-time ticket that `satchel ui` puts in the link's fragment for the token. */
export async function signIn(ticket: string): Promise<void> {
  const { result } = await post<{ token: string }>("/ui/enter", ticket, "{}");
  localStorage.setItem(TOKEN_KEY, result.token);
}

/**
 * Sends a command and returns the whole reply, or throws a Refusal. Params that are already JSON
 * text are sent unchanged.
 */
export function send<Name extends Command>(
  command: Name,
  params: Sendable<Name>,
  options: Options = {},
  parse?: (text: string) => unknown,
): Promise<Success<Result<Name>>> {
  const head = JSON.stringify({ command, ...options }).slice(0, -1);
  const body = `${head},"params":${typeof params === "string" ? params : JSON.stringify(params)}}`;
  return post("/v1/command", localStorage.getItem(TOKEN_KEY) ?? "", body, parse);
}

export function ask<Name extends BareCommand>(command: Name): Promise<Result<Name>>;
export function ask<Name extends Command>(
  command: Name,
  params: Params<Name>,
): Promise<Result<Name>>;
export async function ask(command: Command, params: Params<Command> = {}): Promise<unknown> {
  return (await send(command, params)).result;
}
