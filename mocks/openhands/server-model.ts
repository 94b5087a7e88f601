// What OpenHands accepts as a server and what it keeps of one. The editor's own model is left out of
// this on purpose: a mock that shared it would share its mistakes.
import * as z from "zod/mini";
import { entriesOf, isEmpty, isObject, type Json, type JsonObject, mapLeaves, valueAt } from "../../src/core/json.ts";

export const MASK = "**********";

const text = z.nullish(z.string());
const filledText = z.nullish(z.string().check(z.minLength(1)));
const seconds = z.nullish(z.number());
const flag = z.nullish(z.boolean());
const textMap = z.record(z.string(), z.string());
const anyMap = z.nullish(z.record(z.string(), z.unknown()));

const oauthClient = z.strictObject({
  type: z.literal("oauth"),
  client_auth_method: z.nullish(z.enum(["none", "client_secret_post", "client_secret_basic", "private_key_jwt"])),
  scopes: z.nullish(z.union([z.string(), z.array(z.string())])),
  client_name: text,
  client_metadata_url: text,
  client_id: text,
  client_secret: text,
  additional_client_metadata: anyMap,
});

const oauthState = z.object({ tokens: anyMap, client_info: anyMap, token_expires_at: seconds });

const STRATEGIES = [
  z.object({ strategy: z.literal("none") }),
  z.object({ strategy: z.literal("api_key"), value: text, header_name: text }),
  z.object({ strategy: z.literal("bearer"), value: text }),
  z.object({ strategy: z.literal("basic"), username: z.string(), password: text }),
  z.object({ strategy: z.literal("header"), headers: z.optional(textMap) }),
  z.object({ strategy: z.literal("oauth2"), authentication: z.nullish(oauthClient), state: z.nullish(oauthState) }),
] as const;

const serverSchema = z.strictObject({
  url: filledText,
  transport: z.nullish(z.enum(["stdio", "http", "streamable-http", "sse"])),
  command: filledText,
  args: z.nullish(z.array(z.string())),
  env: z.nullish(textMap),
  cwd: text,
  description: text,
  icon: text,
  timeout: seconds,
  sse_read_timeout: seconds,
  keep_alive: flag,
  headers: z.nullish(textMap),
  auth: z.nullish(z.discriminatedUnion("strategy", STRATEGIES)),
  enabled: z.optional(z.boolean()),
});

const removableMap = z.nullish(z.record(z.string(), z.nullable(z.string())));
const patchSchema = z.extend(serverSchema, { env: removableMap, headers: removableMap, enabled: flag });

/** Why this is no valid server, as the items of a 422. Their `input` echoes what was sent. */
export function complaintsAbout(entry: Json | undefined): JsonObject[] {
  const complaints = schemaComplaints(serverSchema, entry);
  const error = complaints.length === 0 && isObject(entry) && inconsistencyOf(entry);
  if (!error) return complaints;
  return [{ type: "value_error", loc: ["body"], msg: `Value error, ${error}`, input: echo(entry), ctx: { error } }];
}

export function complaintsAboutPatch(patch: Json | undefined): JsonObject[] {
  return schemaComplaints(patchSchema, patch);
}

function inconsistencyOf({ transport, command, url, auth, headers }: JsonObject): string | undefined {
  if (transport === "stdio" && !command) return "stdio MCP servers require 'command'";
  if (transport && transport !== "stdio" && !url) return "remote MCP servers require 'url'";
  if (auth && authorizationIn(headers)) return "'auth' cannot be combined with a top-level 'Authorization' header";
  return undefined;
}

export function authorizationIn(headers: Json | undefined): [name: string, value: Json] | undefined {
  return entriesOf(headers).find(([name]) => name.toLowerCase() === "authorization");
}

function schemaComplaints(schema: z.ZodMiniType, body: Json | undefined): JsonObject[] {
  return (z.safeParse(schema, body).error?.issues ?? []).map((issue) => {
    const isExtra = issue.code === "unrecognized_keys";
    const path = [...issue.path.map(String), ...(isExtra ? issue.keys.slice(0, 1) : [])];
    const strategy = path[0] === "auth" && valueAt(body, ["auth", "strategy"]);
    const loc = ["body", ...(strategy ? path.toSpliced(1, 0, String(strategy)) : path)];
    const input = valueAt(body, path);
    if (input === undefined)
      return { type: "missing", loc, msg: "Field required", input: echo(valueAt(body, path.slice(0, -1))) };
    if (isExtra) return { type: "extra_forbidden", loc, msg: "Extra inputs are not permitted", input: echo(input) };
    const expected = issue.code === "invalid_type" ? issue.expected : "value";
    return { type: `${expected}_type`, loc, msg: `Input should be a valid ${expected}`, input: echo(input) };
  });
}

// The echo is redacted by field name, which misses `auth.value`.
function echo(input: Json | undefined): Json | undefined {
  const looksSecret = /env|headers|password|secret|token/i;
  return isObject(input)
    ? mapLeaves(input, (value, path) => (path.some((name) => looksSecret.test(name)) ? "<redacted>" : value))
    : input;
}

const SECRET_PATH =
  /^((env|headers|auth\/headers)\/.*|auth\/(value|password|(authentication|state\/client_info)\/client_secret|state\/tokens\/(access|refresh)_token))$/s;

/** A copy with each secret replaced, or left out where `replace` gives `undefined`. An `id_token` is none. */
export function mapSecrets(
  entry: Json | undefined,
  replace: (secret: string, path: readonly string[]) => Json | undefined,
): JsonObject {
  return mapLeaves(isObject(entry) ? entry : {}, (value, path) =>
    typeof value === "string" && SECRET_PATH.test(path.join("/")) ? replace(value, path) : value,
  );
}

export function masked(entry: Json): Json {
  return isObject(entry) ? mapSecrets(entry, () => MASK) : entry;
}

/** What is kept of a valid entry: no blank or masked secret, no unset field, nothing of another strategy. */
export function asStored(entry: Json | undefined): JsonObject {
  const kept = mapSecrets(entry, (secret) => (secret.trim() && secret !== MASK ? secret : undefined));
  return compact({ ...kept, auth: isObject(kept.auth) ? storedAuth(kept.auth) : null, enabled: kept.enabled ?? true });
}

function storedAuth(auth: JsonObject): JsonObject {
  const fields = STRATEGIES.find(({ shape }) => z.safeParse(shape.strategy, auth.strategy).success)?.shape ?? {};
  const { tokens, client_info, token_expires_at } = compact(auth.state);
  const state = compact({ tokens: compact(tokens), client_info: compact(client_info), token_expires_at });
  const holdsAnything = valueAt(tokens, ["access_token"]) || state.client_info || token_expires_at !== undefined;
  const whole = compact({ ...auth, authentication: compact(auth.authentication), state: holdsAnything ? state : null });
  return Object.fromEntries(entriesOf(whole).filter(([name]) => Object.hasOwn(fields, name)));
}

function compact(object: Json | undefined): JsonObject {
  return Object.fromEntries(
    entriesOf(object).filter(([, value]) => value !== null && !(isObject(value) && isEmpty(value))),
  );
}

/** A merge patch as OpenHands applies it: where the target has no object, the patch's is taken whole, nulls and all. */
export function merged(target: Json | undefined, patch: Json): Json {
  if (!isObject(target) || !isObject(patch)) return patch;
  const result = new Map(entriesOf(target));
  for (const [key, value] of entriesOf(patch)) {
    if (value === null) result.delete(key);
    else result.set(key, merged(result.get(key), value));
  }
  return Object.fromEntries(result);
}
