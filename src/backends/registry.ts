import * as z from "zod/mini";
import { createHttp } from "./http.ts";

export const OFFICIAL_REGISTRY = "https://registry.modelcontextprotocol.io";

const PAGE_SIZE = 30;
const OFFICIAL_META = "io.modelcontextprotocol.registry/official";

const standingSchema = z.object({ status: z.optional(z.string()), isLatest: z.optional(z.boolean()) });
const pageSchema = z.object({
  servers: z.nullable(
    z.array(
      z.object({
        server: z.unknown(),
        _meta: z.catch(z.optional(z.object({ [OFFICIAL_META]: standingSchema })), undefined),
      }),
    ),
  ),
  metadata: z.optional(z.object({ nextCursor: z.nullish(z.string()) })),
});

export interface RegistryPage {
  /** `server` is a server.json, unchecked. `status` is `active`, `deprecated` or `deleted`. */
  rows: { server: unknown; status?: string }[];
  nextCursor?: string;
}

interface RegistryQuery {
  url: string;
  /** A part of the name. */
  search: string;
  cursor?: string;
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** One page of a registry's servers, each in its latest version. A failure is a `BackendError`. */
export async function searchRegistry({ url, search, cursor, signal, timeoutMs }: RegistryQuery): Promise<RegistryPage> {
  const anonymously: typeof fetch = (address, init) =>
    fetch(address, { ...init, credentials: "omit", referrerPolicy: "no-referrer" });
  const query = new URLSearchParams({
    version: "latest",
    limit: `${PAGE_SIZE}`,
    ...(search && { search }),
    ...(cursor && { cursor }),
  });
  const { servers, metadata } = await createHttp({ url, fetch: anonymously, timeoutMs }, [], {}).json(
    { method: "GET", path: `/v0.1/servers?${query}`, signal },
    pageSchema,
  );
  const rows = (servers ?? []).flatMap(({ server, _meta }) => {
    const { status, isLatest = true } = _meta?.[OFFICIAL_META] ?? {};
    return isLatest ? [{ server, status }] : [];
  });
  return { rows, nextCursor: metadata?.nextCursor || undefined };
}
