import { BackendError } from "../backends/backend-error.ts";
import { backendFor } from "./connection.ts";
import type { Connection } from "./stored.ts";

export type ConnectFault =
  | "url-invalid"
  | "url-has-secret"
  | "wrong-url"
  | "unreachable"
  | "blocked"
  | "mixed-content"
  | "key-missing"
  | "key-invalid"
  | "wrong-key";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/;

/** An address as people type or copy it, as the base URL of the service. */
export function baseUrlOf(typed: string): string {
  const text = typed.trim().replace(/\/(api(\/v1)?(\/settings)?|docs)?\/*$/, "");
  return text.includes("://") ? text : `${LOOPBACK.test(text) ? "http" : "https"}://${text}`;
}

/**
 * Tries a connection, and says what is wrong with it as far as a browser can tell.
 * Resolves with `undefined` if it works, and rejects for any failure that is not the user's to correct here.
 */
export async function diagnose(connection: Connection): Promise<ConnectFault | undefined> {
  if (!/^https?:\/\/\S+$/i.test(connection.url) || !URL.canParse(connection.url)) return "url-invalid";
  const url = new URL(connection.url);
  if (url.username || url.password || url.search || url.hash) return "url-has-secret";
  if (/[^ -~]/.test(connection.key + connection.orgId)) return "key-invalid";
  if (location.protocol === "https:" && url.protocol === "http:" && !LOOPBACK.test(url.host)) return "mixed-content";
  try {
    await backendFor(connection).read();
    return undefined;
  } catch (error) {
    const code = error instanceof BackendError ? error.code : undefined;
    if (code === "unauthorized" || code === "forbidden") return connection.key ? "wrong-key" : "key-missing";
    if (code === "not-found" || code === "html-answer" || code === "malformed-answer") return "wrong-url";
    if (code === "timeout") return "unreachable";
    if (code !== "unreachable") throw error;
    // A request that gives up reading the answer needs no CORS permission, so it fails only if nobody answers.
    return fetch(url, { mode: "no-cors", signal: AbortSignal.timeout(5000) }).then(
      () => "blocked",
      () => "unreachable",
    );
  }
}
