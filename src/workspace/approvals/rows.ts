import type { Gate as GateName, Status } from "../../core/approvals/gates.ts";
import type { JudgedEntry } from "../../core/approvals/review.ts";
import { fromNative } from "../../formats/dialect.ts";
import { entryColumns, type ServerRow } from "../list.ts";
import type { Workspace } from "../workspace.ts";
import { entriesIn, fileOf, openGates } from "./gate.ts";

/** What a client's approval gate says about a server. The row's `enabled` stays the server's own switch. */
interface VerdictColumns {
  verdict?: Status;
  /** What the gate knows it by. */
  id?: string;
  gate?: GateName;
  /** The settings file that decided. */
  decidedBy?: string;
  /** The file whose entry with the same id loads instead. */
  overriddenBy?: string;
  plugin?: string;
}

/** A plugin's server has no source. */
export type JudgedRow = Omit<ServerRow, "source"> & { source?: string } & VerdictColumns;

/** The rows with their verdicts, followed by the servers of active plugins unless only one file was asked for. */
export async function withVerdicts(workspace: Workspace, rows: readonly ServerRow[]): Promise<JudgedRow[]> {
  const gates = await openGates(workspace);
  const bySource = new Map(workspace.sources.map((each) => [each.id, entriesIn(gates.get(each.client.id), each)]));
  const declared = rows.map((row) => {
    const entry = bySource.get(row.source)?.get(row.key);
    return entry ? { ...row, ...verdictColumns(entry) } : row;
  });
  const bundled = (workspace.root ? [] : [...gates.values()]).flatMap(({ client, entries }) =>
    entries
      .filter(({ plugin }) => plugin !== undefined)
      .map((entry) => ({
        client: client.id,
        scope: "plugin" as const,
        file: fileOf(workspace, entry.origin, entry.name),
        key: entry.name,
        ...entryColumns(fromNative(client.dialect, entry.config), client),
        ...verdictColumns(entry),
      })),
  );
  return [...declared, ...bundled];
}

function verdictColumns({ status, id, gate, decidedBy, overriddenBy, plugin }: JudgedEntry): VerdictColumns {
  return { verdict: status, id, gate, decidedBy: decidedBy?.file, overriddenBy: overriddenBy?.file, plugin };
}
