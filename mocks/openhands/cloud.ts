import { entriesOf, isEqual, isObject, type Json, type JsonObject, omit, valueAt } from "../../src/core/json.ts";
import { probeRoutes } from "./probe-routes.ts";
import { asStored, authorizationIn, complaintsAbout, MASK, mapSecrets, masked, merged } from "./server-model.ts";
import { createMock, type MockOptions, type OpenHandsMock, type Route, reply, type Servers } from "./service.ts";

export interface CloudMockOptions extends MockOptions {
  /** Without one, every request is let in. */
  apiKey?: string;
}

const SETTINGS = "/api/v1/settings";

/**
 * The MCP routes of OpenHands cloud, as its source describes them.
 * Without `servers` it is an account that has never saved, whose settings are a 404.
 */
export function createCloudMock(options: CloudMockOptions): OpenHandsMock {
  const { apiKey } = options;
  return createMock(options, {
    turnAway: (headers) =>
      apiKey && headers.get("Authorization") !== `Bearer ${apiKey}` ? reply(401, { error: "Unauthorized" }) : undefined,
    routes: (servers) => [
      ...settingsRoutes(servers, options.servers !== undefined),
      ...probeRoutes({
        path: "/api/v1/mcp",
        resolve: (server, name) =>
          server.transport === "stdio" || /\/\/(localhost|127\.|\[::1\])/.test(String(server.url))
            ? reply(422, { error: "Only remote servers on a public address can be tested" })
            : unmasked(server, servers.get(name)),
        seal: String,
        acceptsCallback: false,
      }),
    ],
  });
}

function settingsRoutes(servers: Servers, hasSaved: boolean): Route[] {
  function read(): Response {
    if (!hasSaved && servers.size === 0) return reply(404, { error: "Settings not found" });
    const mcp_config = Object.fromEntries(Array.from(servers, ([key, entry]) => [key, masked(entry)]));
    return reply(200, { agent_settings: { mcp_config } });
  }

  function write(diff: Json | undefined): Response {
    // A key called `mcpServers` is always taken for a wrapper.
    const wrapped = valueAt(diff, ["mcpServers"]);
    const sent = new Map(entriesOf(wrapped === undefined ? diff : wrapped));
    // No merge patch: only a null somewhere in the map spares the servers that it does not name.
    const isSparse = diff === undefined || [...sent.values()].includes(null);
    const unwritten = [...servers].filter(([key]) => !sent.get(key));
    const written = new Map<string, Json>();
    for (const [key, entry] of sent) {
      if (entry === null) continue;
      // A new key is taken for a rename of the one server with its endpoint, even if that server stays.
      const twins = servers.has(key) ? [] : unwritten.filter(([, old]) => hasSameEndpoint(old, entry));
      const stored = twins.length === 1 ? twins[0]?.[1] : servers.get(key);
      const enabled = valueAt(servers.get(key), ["enabled"]);
      const whole = isObject(entry) ? withHeaderAsAuth({ enabled, ...refilled(entry, stored) }) : entry;
      if (complaintsAbout(whole).length > 0) return reply(400, { error: "Invalid settings" });
      written.set(key, asStored(whole));
    }
    for (const [key] of unwritten) if (!isSparse || sent.has(key)) servers.delete(key);
    for (const [key, entry] of written) servers.set(key, entry);
    hasSaved = true;
    return reply(200, { message: "Settings stored" });
  }

  return [
    ["get", SETTINGS, read],
    ["post", SETTINGS, ({ body }) => write(valueAt(body, ["agent_settings_diff", "mcp_config"]))],
  ];
}

function hasSameEndpoint(a: Json | undefined, b: Json): boolean {
  const endpoint = (entry: Json | undefined): Json => {
    const { url, command = null, args = [], cwd = null } = isObject(entry) ? entry : ({} as JsonObject);
    return url ?? [command, args, cwd];
  };
  return isEqual(endpoint(a), endpoint(b));
}

/** For another endpoint the secret behind a mask is lost, and nothing says so. */
function unmasked(sent: JsonObject, stored: Json | undefined): JsonObject {
  const source = hasSameEndpoint(stored, sent) ? stored : undefined;
  return mapSecrets(sent, (secret, path) => (secret === MASK ? (valueAt(source, path) ?? MASK) : secret));
}

/** The entry that replaces `stored`, with what the service carries over from it. */
function refilled(sent: JsonObject, stored: Json | undefined): JsonObject {
  if (!isObject(stored) || !hasSameEndpoint(stored, sent)) return sent;
  const { env, headers, auth } = stored;
  const bringsOwnAuth = authorizationIn(sent.headers) !== undefined;
  const entry: JsonObject = { env, headers, auth: bringsOwnAuth ? null : auth, ...unmasked(sent, stored) };
  if (entry.headers && entriesOf(sent.headers).some(([, value]) => value === MASK))
    entry.headers = merged(headers, entry.headers);
  if (entry.auth && valueAt(sent.auth, ["strategy"]) === valueAt(auth, ["strategy"]))
    entry.auth = merged(auth, entry.auth);
  return entry;
}

function withHeaderAsAuth(sent: JsonObject): JsonObject {
  const [name, value] = authorizationIn(sent.headers) ?? [];
  if (sent.auth || !isObject(sent.headers) || !name || typeof value !== "string" || value === MASK) return sent;
  const auth = value.startsWith("Bearer ")
    ? { strategy: "bearer", value: value.slice("Bearer ".length) }
    : { strategy: "header", headers: { [name]: value } };
  return { ...sent, headers: omit(sent.headers, [name]), auth };
}
