import type { Entry } from "../core/entry.ts";
import { valueAt } from "../core/json.ts";
import { effectiveView, type Layer, mergesByField } from "../core/layers/effective.ts";
import { faultsAddedBy, mergeFaults } from "../core/layers/validity.ts";
import type { Problem } from "../core/problems/problem.ts";
import type { Effective } from "../core/protocol/insights.ts";
import type { Eclipse } from "../core/protocol/problems.ts";
import type { Source } from "./discovery.ts";
import { inEntryTerms } from "./field-places.ts";
import type { ServerChange } from "./plan.ts";
import { Refused } from "./refused.ts";
import { remembered } from "./remembered.ts";
import type { Snapshot } from "./revisions.ts";
import type { Workspace } from "./workspace.ts";

export interface SourceLayer extends Layer {
  snapshot: Snapshot;
  state: Effective["layers"][number]["state"];
}

const natives = new WeakMap<Snapshot, Layer["servers"]>();

/** The sources that the client loads together with this one, lowest first. */
export function stackOf({ sources, machine }: Workspace, source: Source): Source[] {
  const isLayer = ({ client, standalone, project }: Source): boolean =>
    client === source.client && !standalone && (project ?? machine.places.repository) === machine.places.repository;
  return isLayer(source) ? sources.filter(isLayer) : [source];
}

export async function loadLayers(workspace: Workspace, source: Source): Promise<SourceLayer[]> {
  const snapshots = await Promise.all(stackOf(workspace, source).map(workspace.load));
  const user = snapshots.find((snapshot) => snapshot.source.scope === "user");
  const userContent = user?.files.get(user.source.file)?.document?.value;
  const isTrusted = !userContent || (source.client.trustsProject?.(userContent, workspace.machine.places) ?? true);

  function stateOf({ source: { fromProject }, exists, problems }: Snapshot): SourceLayer["state"] {
    if (problems.some(({ severity }) => severity === "error")) return "broken";
    if (!exists) return "missing";
    return fromProject && !isTrusted ? "untrusted" : "loaded";
  }
  return snapshots.map((snapshot) => ({
    id: snapshot.source.id,
    snapshot,
    state: stateOf(snapshot),
    servers: remembered(
      natives,
      snapshot,
      () => new Map([...snapshot.servers].map(([key, { native }]) => [key, native])),
    ),
  }));
}

/** The layers that count. `also` is taken as trusted: its entries must be sound on the day that it is. */
export function inForce(layers: readonly SourceLayer[], also?: Source): SourceLayer[] {
  return layers.filter(({ state, id }) => state !== "untrusted" || id === also?.id);
}

/** What an entry is laid over, lowest first, where its client merges by field. */
export function entriesBelow(source: Source, layers: readonly SourceLayer[], key: string): Entry[] {
  const lower = mergesByField(source.client.id)
    ? layers.slice(
        0,
        layers.findIndex(({ id }) => id === source.id),
      )
    : [];
  return inForce(lower).flatMap(({ snapshot }) => snapshot.servers.get(key)?.entry ?? []);
}

/** The entries of one source that do not load as they stand. */
export function eclipsesIn({ id: source, client }: Source, layers: readonly SourceLayer[]): Eclipse[] {
  const index = layers.findIndex(({ id }) => id === source);
  const higher = inForce(layers.slice(index + 1));
  return [...(layers[index]?.servers.keys() ?? [])].flatMap((key): Eclipse[] => {
    if (layers[index]?.state === "untrusted") return [{ source, key, how: "untrusted" }];
    const by = higher.findLast(({ servers }) => servers.has(key))?.id;
    return by ? [{ source, key, by, how: mergesByField(client.id) ? "overridden" : "replaced" }] : [];
  });
}

/** The faults of merged entries that are this source's doing, by key. */
export function mergeProblemsIn(
  workspace: Workspace,
  source: Source,
  layers: readonly SourceLayer[],
): [key: string, problem: Problem][] {
  const { id, client } = source;
  if (!mergesByField(client.id)) return [];
  const stack = inForce(layers, source);
  return [...effectiveView(client.id, stack)].flatMap(([key, { merged, winner }]) =>
    certain(workspace, layers, mergeFaults(client.id, merged))
      .filter(
        ({ path }) =>
          (stack.findLast(({ servers }) => valueAt(servers.get(key), path) !== undefined)?.id ?? winner) === id,
      )
      .map((fault): [string, Problem] => [key, inEntryTerms(fault, client.dialect, merged)]),
  );
}

/** @throws Refused if the changes would make a merged entry invalid (FILE-10). */
export async function assertMergesWell(
  workspace: Workspace,
  source: Source,
  changes: readonly ServerChange[],
): Promise<void> {
  const { id, client } = source;
  if (!mergesByField(client.id)) return;
  const layers = await loadLayers(workspace, source);
  const writes = changes.flatMap(({ from, to, after }) => [
    ...(from === undefined || from === to ? [] : [{ layer: id, key: from, native: undefined }]),
    ...(to === undefined ? [] : [{ layer: id, key: to, native: after }]),
  ]);
  for (const write of writes) {
    const faults = certain(workspace, layers, faultsAddedBy(client.id, inForce(layers, source), write));
    const problems = faults.map((fault) => inEntryTerms(fault, client.dialect, write.native));
    if (problems.length === 0) continue;
    const { key } = write;
    const other = layers.findLast((layer) => layer.id !== id && layer.servers.has(key));
    const mergedWith = other && workspace.machine.display(other.snapshot.source.file);
    throw new Refused({ code: "invalid-entry", key, problems, mergedWith });
  }
}

/** A layer that we cannot see may hold the command that an entry lacks. */
function certain({ root }: Workspace, layers: readonly SourceLayer[], faults: Problem[]): Problem[] {
  const isPartView = root?.scope === "project" || layers.some(({ state }) => state === "broken");
  return isPartView ? faults.filter(({ code }) => code !== "no-command") : faults;
}
