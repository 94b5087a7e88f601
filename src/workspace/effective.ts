import { transportOf } from "../core/entry.ts";
import { valueAt } from "../core/json.ts";
import { type EffectiveServer, effectiveAfter, effectiveView, mergesByField } from "../core/layers/effective.ts";
import type { Effective, EffectiveRow } from "../core/protocol/insights.ts";
import { REDACTED } from "../core/secrets.ts";
import { targetOf } from "../core/target.ts";
import { fromNative } from "../formats/dialect.ts";
import { entriesIn, openGate } from "./approvals/gate.ts";
import { redactNative } from "./diff.ts";
import type { Source } from "./discovery.ts";
import { inForce, loadLayers } from "./layers.ts";
import { redact } from "./redaction.ts";
import type { Workspace } from "./workspace.ts";

/** What this source's client loads (FILE-10). With `without`, only what it would load under that key once deleted here. */
export async function effectiveOf(workspace: Workspace, source: Source, without?: string): Promise<Effective> {
  const { client } = source;
  const layers = await loadLayers(workspace, source);
  const loaded = inForce(layers);
  const gate = client.gate && (await openGate(workspace, source));
  const judged = new Map(loaded.map(({ id, snapshot }) => [id, entriesIn(gate, snapshot.source)]));

  function rowOf(key: string, { merged, winner, shadowed, origins }: EffectiveServer): EffectiveRow {
    const top = loaded.find(({ id }) => id === winner)?.snapshot.servers.get(key);
    const dialect = top?.dialect ?? client.dialect;
    const { transport, command, args, url, enabled } = fromNative(dialect, merged);
    const shown = redact({ transport, command, args, url }, client, () => REDACTED);
    const hidden = origins && shadowed.length > 0 && redactNative({ dialect, native: merged }, client, () => REDACTED);
    return {
      key,
      winner,
      shadowed,
      transport: transportOf(shown),
      enabled: enabled !== false && !top?.off,
      approval: judged.get(winner)?.get(key)?.status,
      target: targetOf(shown),
      fields: hidden
        ? origins.map(({ path, layer }) => ({
            name: path.join("."),
            value: JSON.stringify(valueAt(hidden, path) ?? null),
            source: layer,
          }))
        : undefined,
    };
  }

  const view: [string, EffectiveServer | undefined][] =
    without === undefined
      ? [...effectiveView(client.id, loaded)]
      : [[without, effectiveAfter(client.id, loaded, { layer: source.id, key: without })]];
  return {
    mergesByField: mergesByField(client.id),
    layers: layers.map(({ id, state }) => ({ source: id, state })),
    servers: view.flatMap(([key, server]) => (server ? [rowOf(key, server)] : [])),
  };
}
