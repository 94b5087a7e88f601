import type { Catalog } from "../core/catalog.ts";
import type { Entry, MapPatch, ServerPatch } from "../core/entry.ts";
import { isEmpty, isEqual, type Json, valueAt } from "../core/json.ts";
import { applyMergePatch } from "../core/merge-patch.ts";
import { refuseIfAny } from "../core/refusal.ts";
import { hiddenPaths, pathsWhere } from "../core/secrets.ts";
import type { Write } from "../core/write.ts";

/** The groups that hold secrets, and how each is spelt to clear it. The cloud refills one that is left out. */
const CLEARED_GROUPS = { env: {}, headers: {}, auth: null } as const;

/**
 * A sparse write as the cloud needs it. There a map without a `null` replaces the whole catalog,
 * and a named entry is replaced whole.
 */
export function toCloudMap(write: Write, { servers }: Catalog): MapPatch {
  const changes = Object.entries(write.patch);
  const removed = changes.flatMap(([key, patch]) => (patch === null ? [servers.get(key)?.entry ?? {}] : []));
  const entries = changes.map(([key, patch]) => {
    if (patch === null) return [key, null];
    const stored = servers.get(key)?.entry;
    // A new key inherits the secrets of a removed entry with its endpoint.
    const predecessor = stored ?? removed.find((entry) => hasSameEndpoint(entry, patch)) ?? {};
    return [key, wholeEntry(key, stored, predecessor, patch)];
  });
  const unusedKey = `unused-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
  return Object.fromEntries(removed.length > 0 ? entries : [...entries, [unusedKey, null]]);
}

export function hasSameEndpoint(a: Entry, b: Entry): boolean {
  const endpoint = ({ url = "", command = "", args = [], cwd = "" }: Entry): Json => [url, command, args, cwd];
  return isEqual(endpoint(a), endpoint(b));
}

function wholeEntry(key: string, stored: Entry | undefined, predecessor: Entry, patch: ServerPatch): ServerPatch {
  const intended: Entry = applyMergePatch(stored, patch);
  const sent: ServerPatch = { ...intended };
  const isRefilled = stored !== undefined && hasSameEndpoint(stored, intended);
  for (const [group, cleared] of Object.entries(CLEARED_GROUPS)) {
    if (isRefilled && !Object.hasOwn(patch, group)) delete sent[group];
    else if (valueAt(predecessor, [group]) && isEmpty(sent[group] ?? {})) sent[group] = cleared;
  }
  refuseIfAny("retype-needed", hiddenPaths(sent), key);

  // `auth` of the same strategy is merged, so whatever is left out of it would stay.
  if (sent.auth && intended.auth?.strategy === predecessor.auth?.strategy) {
    refuseIfAny(
      "cannot-clear",
      pathsWhere({ auth: predecessor.auth }, (_, path) => valueAt(intended, path) === undefined),
      key,
    );
  }
  return sent;
}
