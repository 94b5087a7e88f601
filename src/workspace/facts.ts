import type { ServerFacts } from "../core/catalog.ts";
import { isObject, type Json } from "../core/json.ts";
import { type CheckContext, checkEntry } from "../core/problems/check-entry.ts";
import type { Problem } from "../core/problems/problem.ts";
import type { NativeServer } from "../formats/clients/client.ts";
import { fieldNames, fromNative, unreadFields } from "../formats/dialect.ts";
import type { Source } from "./discovery.ts";
import type { StoredServer } from "./snapshot.ts";
import type { Workspace } from "./workspace.ts";

/** Everything that the page is told about a server beside its entry. */
export function factsOf({ machine }: Workspace, source: Source, server: StoredServer): ServerFacts {
  const partial = source.client.partialEntries && server.entry.transport === undefined;
  return {
    problems: problemsOf(source, server, { env: machine.places.env, partial }),
    fromProject: source.fromProject === true,
  };
}

export function problemsOf(
  { client }: Source,
  { dialect, native }: Pick<NativeServer, "dialect" | "native">,
  context: Pick<CheckContext, "env" | "partial" | "tracked"> = {},
): Problem[] {
  const stored: Json = isObject(native) ? { ...fromNative(dialect, native), ...unreadFields(dialect, native) } : native;
  return checkEntry(stored, { ...context, clientId: client.id, knownFields: fieldNames(dialect) });
}
