import type { ServerFacts } from "../core/catalog.ts";
import { type CheckContext, checkEntry } from "../core/problems/check-entry.ts";
import type { Problem } from "../core/problems/problem.ts";
import type { NativeServer } from "../formats/clients/client.ts";
import { fieldNames, withFaults } from "../formats/dialect.ts";
import type { Source } from "./discovery.ts";
import { remembered } from "./remembered.ts";
import type { StoredServer } from "./snapshot.ts";
import type { Workspace } from "./workspace.ts";

const checked = new WeakMap<StoredServer, Problem[]>();

/** Everything that the page is told about a server beside its entry. */
export function factsOf({ machine }: Workspace, source: Source, server: StoredServer): ServerFacts {
  const partial = source.client.partialEntries && server.entry.transport === undefined;
  const problems = remembered(checked, server, () => problemsOf(source, server, { env: machine.places.env, partial }));
  return { problems, fromProject: source.fromProject === true };
}

export function problemsOf(
  { client }: Source,
  { dialect, native }: Pick<NativeServer, "dialect" | "native">,
  context: Pick<CheckContext, "env" | "partial" | "tracked"> = {},
): Problem[] {
  return checkEntry(withFaults(dialect, native), { ...context, clientId: client.id, knownFields: fieldNames(dialect) });
}
