import { HttpResponse, http, type RequestHandler } from "msw";
import { entriesOf, type Json, type JsonObject } from "../../src/core/json.ts";
import { asStored, complaintsAbout } from "./server-model.ts";

export interface MockOptions {
  /** Where the service lives, without its `/api` part. */
  url: string;
  /** What it holds at first: a map of entries, with secrets in the clear. */
  servers?: JsonObject;
}

export interface LoggedRequest {
  method: string;
  /** From `/api` on, as it was sent. */
  path: string;
  body: Json | undefined;
  status: number;
}

export interface OpenHandsMock {
  handlers: RequestHandler[];
  /** The server map, with secrets in the clear. */
  stored(): JsonObject;
  /** Replaces the map, as somebody else would. An invalid entry is kept as it is. */
  store(servers: JsonObject): void;
  /** Every request that was answered, oldest first. */
  requests: LoggedRequest[];
}

export interface Call {
  path: string;
  body: Json | undefined;
  request: Request;
}

export type Route = [method: keyof typeof http, path: string, answer: (call: Call) => Response];

export function reply(status: number, body: JsonObject): Response {
  return HttpResponse.json(body, { status });
}

/** The stored entries. A write is checked whole before it reaches this map, so none is ever half made. */
export type Servers = Map<string, Json>;

interface Service {
  routes(servers: Servers): Route[];
  /** The answer to a request that lacks the right key. */
  turnAway(headers: Headers): Response | undefined;
}

export function createMock({ url, servers: initial = {} }: MockOptions, service: Service): OpenHandsMock {
  const base = url.replace(/\/$/, "");
  const servers: Servers = new Map();
  const requests: LoggedRequest[] = [];

  function store(map: JsonObject): void {
    servers.clear();
    for (const [key, entry] of entriesOf(structuredClone(map)))
      servers.set(key, complaintsAbout(entry).length === 0 ? asStored(entry) : entry);
  }
  store(initial);

  const handlers = service.routes(servers).map(([method, pattern, answer]) =>
    http[method](base + pattern, async ({ request }) => {
      const path = request.url.slice(new URL(`${base}/`, request.url).href.length - 1);
      const copy: Request = request.clone();
      const body: Json | undefined = await copy.json().catch(() => undefined);
      const response = service.turnAway(request.headers) ?? answer({ path, body, request });
      requests.push({ method: request.method, path, body, status: response.status });
      return response;
    }),
  );
  return { handlers, requests, store, stored: () => structuredClone(Object.fromEntries(servers)) };
}
