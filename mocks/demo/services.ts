import type { RequestHandler } from "msw";
import { agentServerBackend, type Backend, cloudBackend, workspaceBackend } from "../../src/index.ts";
import { createAgentServerMock, createCloudMock, createWorkspaceMock, type OpenHandsMock } from "../index.ts";
import type { Choice } from "./choice.ts";
import { json } from "./machines/machine.ts";
import { manyServers, TEAM_SERVERS } from "./servers.ts";

/** Stored texts by name: a file under its path, or one server's JSON under its key. */
export type Texts = Record<string, string>;

/** A seeded mock, and the adapter that goes with it. */
export interface Service {
  handlers: RequestHandler[];
  stored(): Texts;
  /** Replaces these texts and keeps the others. */
  store(texts: Texts): void;
  connect(fetch: typeof globalThis.fetch): Backend;
}

const KEY = "demo-key";
const MANY = 5000;

export function createService({ backend, scenario, machine }: Choice, url: string): Service {
  if (backend === "files") {
    const many = scenario === "many" && { "~/.claude.json": json({ mcpServers: typed(manyServers(MANY)) }) };
    const mock = createWorkspaceMock({ ...machine, url, token: KEY, files: { ...machine.files, ...many } });
    return { ...mock, connect: (fetch) => workspaceBackend({ url, token: KEY, fetch }) };
  }
  const more = scenario === "many" && manyServers(MANY - Object.keys(TEAM_SERVERS).length);
  const servers = { ...TEAM_SERVERS, ...more };
  return backend === "cloud"
    ? {
        ...asTexts(createCloudMock({ url, apiKey: KEY, servers })),
        connect: (fetch) => cloudBackend({ url, apiKey: KEY, fetch }),
      }
    : {
        ...asTexts(createAgentServerMock({ url, sessionKey: KEY, servers })),
        connect: (fetch) => agentServerBackend({ url, sessionKey: KEY, fetch }),
      };
}

function asTexts({ handlers, stored, store }: OpenHandsMock): Omit<Service, "connect"> {
  return {
    handlers,
    stored: () => mapValues(stored(), json),
    store: (texts) => store({ ...stored(), ...mapValues(texts, (text) => JSON.parse(text)) }),
  };
}

/** Claude Code wants each server's transport spelled out. */
function typed(servers: ReturnType<typeof manyServers>): object {
  return mapValues(servers, (entry) => ({ type: entry.url ? "http" : "stdio", ...entry }));
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
