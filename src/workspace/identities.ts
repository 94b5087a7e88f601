import type { JudgedEntry } from "../core/approvals/review.ts";
import { entriesIn, type Gate } from "./approvals/gate.ts";
import type { SourceLayer } from "./layers.ts";

export interface IdentifiedLayer extends SourceLayer {
  /** The key in the file of each of `servers`. */
  keyOf(identity: string): string;
  identityOf(key: string): string;
  /** By key. Empty without a gate. */
  judged: ReadonlyMap<string, JudgedEntry>;
}

/**
 * The layers keyed by what makes two entries one server. That is the key, except under a gate
 * that has ids of its own: A2C-SMCP loads two servers of one name, and only one of an id.
 */
export function byIdentity(layers: readonly SourceLayer[], gate: Gate | undefined): IdentifiedLayer[] {
  return layers.map((layer) => {
    const judged = entriesIn(gate, layer.snapshot.source);
    const identityOf = (key: string): string => judged.get(key)?.id ?? key;
    const keys = new Map(Array.from(judged.values(), ({ id, name }) => [id, name]));
    const identified = { ...layer, judged, identityOf, keyOf: (identity: string) => keys.get(identity) ?? identity };
    if (judged.size === 0) return identified;
    const counted = [...layer.servers].filter(([key]) => !judged.get(key)?.yields);
    return { ...identified, servers: new Map(counted.map(([key, native]) => [identityOf(key), native])) };
  });
}
