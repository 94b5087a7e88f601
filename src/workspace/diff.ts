import { diffLines } from "diff";
import { isObject, type Json, type Path } from "../core/json.ts";
import { REDACTED } from "../core/secrets.ts";
import { fromNative, toNative } from "../formats/dialect.ts";
import { editDocument, parseDocument } from "../formats/document.ts";
import type { DocumentEdit, Syntax } from "../formats/document-types.ts";
import { recordEdits } from "./off-switches.ts";
import { pathOf, type RecordChange, type ServerChange } from "./plan.ts";
import { redact, type Secret } from "./redaction.ts";
import type { Contents } from "./snapshot.ts";

const MAX_SERVERS_SHOWN = 100;
// Past this, finding the shortest diff would take quadratic time.
const MAX_EDIT_LENGTH = 2000;

/**
 * The change in the files' own syntax. It is drawn from the redacted values alone and never from the files' text,
 * where any comment or neighbouring line may hold a secret (FILE-7).
 */
export function redactedDiff(
  contents: Contents,
  changes: readonly ServerChange[],
  records: readonly RecordChange[],
  display: (file: string) => string,
): string {
  const { file, client } = contents.source;
  const section = (name: string, hunks: string[]): string =>
    hunks.some(Boolean) ? `--- ${display(name)}\n+++ ${display(name)}\n${hunks.join("")}` : "";

  const hunks = changes.slice(0, MAX_SERVERS_SHOWN).map((change) => {
    const { from, to = from ?? "" } = change;
    const path = pathOf(contents, change);
    const [before, after] = redactedNatives(contents, change);
    return hunk(to, client.syntax, setting(path, before), setting(path.with(-1, to), after));
  });
  const unshown = changes.length - hunks.length;

  // Records that reach into other projects are none of this page's business.
  const recordSections = records
    .filter(({ renameOnly }) => !renameOnly)
    .map(({ file, path, form, names }) => {
      const holding = (side: boolean): DocumentEdit[] =>
        recordEdits({}, path, form, new Map([...names].map(([name, off]) => [name, off === side])));
      return section(file, [hunk([...names.keys()].join(", "), "json", holding(false), holding(true))]);
    });
  return [section(file, [...hunks, unshown > 0 ? `@@ +${unshown} @@\n` : ""]), ...recordSections].join("");
}

/** A secret that the change brings in is marked, or replacing one would show as no change at all. */
function redactedNatives({ source, servers, maps }: Contents, change: ServerChange): (Json | undefined)[] {
  const stored = change.from === undefined ? undefined : servers.get(change.from);
  const dialect = stored?.dialect ?? maps[0].dialect ?? source.client.dialect;
  const kept = new Set<string>();
  const identity = ({ path, value }: Secret): string => JSON.stringify([path, value]);
  const hide = (native: Json | undefined, standIn: (secret: Secret) => string): Json | undefined => {
    if (!isObject(native)) return native === undefined ? undefined : REDACTED;
    return toNative(dialect, redact(fromNative(dialect, native), source.client, standIn), native).native;
  };
  const before = hide(change.before, (secret) => {
    kept.add(identity(secret));
    return REDACTED;
  });
  return [
    before,
    hide(change.after, (secret) => (!stored || kept.has(identity(secret)) ? REDACTED : `${REDACTED} (new)`)),
  ];
}

function setting(path: Path, value: Json | undefined): DocumentEdit[] {
  return value === undefined ? [] : [{ op: "set", path, value }];
}

function hunk(title: string, syntax: Syntax, ...sides: [DocumentEdit[], DocumentEdit[]]): string {
  const [before = "", after = ""] = sides.map((edits) => editDocument(parseDocument("", syntax), edits).text);
  if (before === after) return "";
  const parts = diffLines(before, after, { maxEditLength: MAX_EDIT_LENGTH }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  const lines = parts.flatMap(({ value, added, removed }) =>
    (value.match(/[^\n]+/g) ?? []).map((line) => `${added ? "+" : removed ? "-" : " "}${line}\n`),
  );
  return `@@ ${JSON.stringify(title)} @@\n${lines.join("")}`;
}
