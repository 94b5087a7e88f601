import type { Entry } from "../core/entry.ts";
import type { Path } from "../core/json.ts";
import { findSecretsInArgs, findSecretsInText, isSecretName, loadsCode } from "../core/secret-recognition.ts";
import { isSecretPath, REDACTED, SECRET_REFERENCE } from "../core/secrets.ts";
import { replaceSpans, type Span, withoutOverlaps } from "../core/spans.ts";
import { isOnlyReferences } from "../core/variables/references.ts";
import { mapTexts } from "../core/variables/texts.ts";

const MASK = new RegExp(`\\*{${REDACTED.length},}|${SECRET_REFERENCE.source}`, "g");
const SCHEME = /^(?:bearer|basic|token) (?=\S)/i;

/** Where a text holds the sentinel or a hidden reference. */
export function findMasks(text: string): Span[] {
  return Array.from(text.matchAll(MASK), ({ 0: mask, index }) => ({ start: index, end: index + mask.length }));
}

export interface SecretPart {
  path: Path;
  value: string;
  /** What leads up to it: the text before it, or else the argument before it. */
  lead: string;
}

/** The entry with a stand-in for each secret, be it hidden or written out. References to variables are none. */
export function replaceSecrets(entry: Entry, clientId: string, standIn: (secret: SecretPart) => string): Entry {
  const inArgs = findSecretsInArgs(entry.args ?? []);
  return mapTexts(entry, (text, path) => {
    const index = path[0] === "args" ? Number(path[1]) : -1;
    const found = holdsOnlySecret(path)
      ? [{ start: SCHEME.exec(text)?.[0].length ?? 0, end: text.length }]
      : (inArgs[index] ?? findSecretsInText(text));
    const literal = found.filter(
      ({ start, end }) => start < end && !isOnlyReferences(text.slice(start, end), clientId, path),
    );
    return replaceSpans(text, withoutOverlaps([...literal, ...findMasks(text)]), ({ start, end }) => {
      const lead = text.slice(Math.max(0, start - 80), start) || (entry.args?.[index - 1] ?? "");
      return standIn({ path, value: text.slice(start, end), lead });
    });
  });
}

function holdsOnlySecret(path: Path): boolean {
  const name = path.at(-1) ?? "";
  // Codex keeps the names of variables under the names of headers.
  if (path[0] === "extra") return path[1] !== "env_http_headers" && isSecretName(name);
  return isSecretPath(path) && !(path[0] === "env" && loadsCode(name));
}
