import type { Status } from "../core/approvals/gates.ts";
import { type Entry, isLocal, transportOf } from "../core/entry.ts";
import { effectiveServer, type Layer } from "../core/layers/effective.ts";
import { type Obstacle, type Overview, outlineOf } from "../core/protocol/overview.ts";
import { REDACTED } from "../core/secrets.ts";
import { inlineNamedVariables } from "../core/variables/named-variables.ts";
import { findReferences, type Reference, replaceReferences } from "../core/variables/references.ts";
import { mapTexts } from "../core/variables/texts.ts";
import { fromNative } from "../formats/dialect.ts";
import { entriesIn, openGates } from "./approvals/gate.ts";
import { redact } from "./redaction.ts";
import { remembered } from "./remembered.ts";
import type { Workspace } from "./workspace.ts";

type Row = Overview["servers"][number];

/** Where each key is in use, and which of its entries mean the same. Hidden values are compared here, and stay here. */
export async function overviewOf(workspace: Workspace): Promise<Overview> {
  const rows = new Map<string, { row: Row; meanings: Map<string, number> }>();
  const layersByClient = new Map<string, Layer[]>();

  const gates = await openGates(workspace);

  for (const { source, servers } of await workspace.loadAll()) {
    const { client, id } = source;
    const judged = entriesIn(gates.get(client.id), source);
    const layers = remembered(layersByClient, client.id, () => []);
    layers.push({ id, servers: new Map(Array.from(servers, ([key, { native }]) => [key, native])) });
    for (const [key, { entry: own, native, dialect }] of servers) {
      // Where layers merge by field, an entry means what it makes together with those below it.
      const merged = effectiveServer(client.id, layers, key)?.merged;
      const entry = merged === native ? own : fromNative(dialect, merged);
      const { row, meanings } = remembered(rows, key, () => ({
        row: { key, variants: [], places: [] },
        meanings: new Map(),
      }));
      const variant = remembered(meanings, meaningOf(entry, client.id), () => {
        const shown = redact(entry, client, () => REDACTED);
        return row.variants.push(outlineOf(shown, client.id)) - 1;
      });
      row.places.push({
        source: id,
        enabled: entry.enabled !== false,
        variant,
        obstacle: obstacleOf(entry, judged.get(key)?.status),
      });
    }
  }
  return { servers: Array.from(rows.values(), ({ row }) => row) };
}

function obstacleOf(entry: Entry, status: Status = "enabled"): Obstacle | undefined {
  if (status !== "enabled") return status === "pending" ? "pending" : "blocked";
  return (isLocal(entry) ? entry.command : entry.url) ? undefined : "incomplete";
}

/** The same text for entries that start or contact the same thing in the same way, however each is spelt. */
function meaningOf(stored: Entry, clientId: string): string {
  const neutral = ({ kind, name, fallback }: Pick<Reference, "kind" | "name" | "fallback">): string =>
    `\0${JSON.stringify([kind, name, fallback])}`;
  const respelt = mapTexts(stored, (text, path) =>
    replaceReferences(text, findReferences(text, clientId, path), neutral),
  );
  const entry = inlineNamedVariables(respelt, clientId, ({ name }) => neutral({ kind: "env", name }));
  const { command, args = [], cwd, env = {}, url, headers = {} } = entry;
  const caseless = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
  const parts = isLocal(entry) ? [command, args, cwd, Object.entries(env).sort()] : [url, caseless.sort()];
  return JSON.stringify([transportOf(entry), ...parts]);
}
