import type { MapPatch } from "./entry.ts";

/** One change to a store, and so one request. */
export interface Write {
  /** A merge patch of the server map that names only the affected servers. */
  patch: MapPatch;
  /** The keys in `patch` that must not exist yet. */
  creates?: readonly string[];
  /** The stored entry moves first, and `patch[to]` then applies to it. Only for stores with `movesEntries`. */
  move?: { from: string; to: string };
  /** The revision of the catalog that the change was checked against. */
  revision?: string;
}
