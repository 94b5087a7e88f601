import type { Auth, Entry } from "../core/entry.ts";
import { omit } from "../core/json.ts";
import { base64 } from "../core/scrub.ts";
import { refuseFields } from "./refused.ts";

/**
 * Files have only headers, so `auth` becomes the headers that it stands for (MCP-002.6).
 * The `superseded` headers, which are those of the credential before it, go.
 */
export function withAuthAsHeaders(
  key: string,
  { auth = { strategy: "none" }, ...entry }: Entry,
  superseded: readonly string[],
): { entry: Entry; produced: string[] } {
  refuseFields("unsupported", key, auth.strategy === "oauth2" ? [["auth", "strategy"]] : []);
  const headers = headersFor(auth);
  refuseFields("incomplete-auth", key, headers ? [] : [["auth"]]);

  const produced = Object.keys(headers ?? {});
  const replaced = new Set([...superseded, ...produced].map((name) => name.toLowerCase()));
  const stale = Object.keys(entry.headers ?? {}).filter((name) => replaced.has(name.toLowerCase()));
  return { entry: { ...entry, headers: { ...omit(entry.headers ?? {}, stale), ...headers } }, produced };
}

function headersFor({ strategy, value, header_name, username, password, headers }: Auth): Auth["headers"] {
  if (strategy === "none") return {};
  if (strategy === "header") return headers;
  if (strategy === "basic") {
    const isComplete = username !== undefined && password !== undefined;
    return isComplete ? { Authorization: `Basic ${base64(`${username}:${password}`)}` } : undefined;
  }
  if (!value) return undefined;
  return strategy === "api_key" && header_name ? { [header_name]: value } : { Authorization: `Bearer ${value}` };
}
