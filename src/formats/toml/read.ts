import type { Path } from "../../core/json.ts";
import type { Reading } from "../document-reading.ts";
import { parseProgram } from "./parse.ts";
import { rewriteToml } from "./rewrite.ts";
import { tableValue, treeOf } from "./tree.ts";

export function readToml(text: string): Reading {
  const [top] = parseProgram(text).body;
  const root = treeOf(top);
  const value = tableValue(root);

  function offsetOf(path: Path): number {
    let slot = root;
    for (const key of path) {
      const child = slot.children.get(key);
      if (!child) break;
      slot = child;
    }
    const mention = slot.mentions.find(({ statement }) => statement === slot.header) ?? slot.mentions[0];
    return mention?.part.range[0] ?? 0;
  }

  return { value, notes: () => [], offsetOf, rewrite: (intent) => rewriteToml(text, top, root, value, intent) };
}
