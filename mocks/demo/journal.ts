import { structuredPatch } from "diff";
import type { Texts } from "./services.ts";

const MOST_ITEMS = 30;
const MOST_CHANGES = 5;
// Enough to show a whole server, and so the secrets that a change left alone.
const CONTEXT_LINES = 9;

interface SeenRequest {
  method: string;
  path: string;
  body: string;
  status: number;
}

export interface JournalItem {
  id: number;
  /** Absent where somebody else made the change. */
  request?: SeenRequest;
  /** What it did to the store, for the first few texts that it changed. */
  changes: { name: string; diff: string }[];
}

export interface Journal {
  /** Newest first. The result keeps its identity until something is noted. */
  read(): { items: readonly JournalItem[]; stored: ReadonlyMap<string, string> };
  note(request?: SeenRequest): void;
  subscribe(listener: () => void): () => void;
}

/** What was asked of a mock, and what that did to its store. */
export function createJournal(readStore: () => Texts): Journal {
  const listeners = new Set<() => void>();
  const readAll = (): Map<string, string> => new Map(Object.entries(readStore()));
  let state: ReturnType<Journal["read"]> = { items: [], stored: readAll() };
  let lastId = 0;
  return {
    read: () => state,
    note(request) {
      const stored = request?.method === "GET" ? state.stored : readAll();
      const item = { id: ++lastId, request, changes: changesBetween(state.stored, stored) };
      state = { items: [item, ...state.items].slice(0, MOST_ITEMS), stored };
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

function changesBetween(before: ReadonlyMap<string, string>, after: typeof before): JournalItem["changes"] {
  const names = [...new Set([...before.keys(), ...after.keys()])];
  const changed = names.filter((name) => before.get(name) !== after.get(name));
  return changed.slice(0, MOST_CHANGES).map((name) => {
    const options = { context: CONTEXT_LINES, timeout: 200 };
    const patch = structuredPatch(name, name, before.get(name) ?? "", after.get(name) ?? "", "", "", options);
    return { name, diff: patch?.hunks.map(({ lines }) => lines.join("\n")).join("\n…\n") ?? "…" };
  });
}
