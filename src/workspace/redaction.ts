import type { Entry } from "../core/entry.ts";
import { entriesOf, isObject, type Json, mapLeaves, type Path } from "../core/json.ts";
import { findSecretsInArgs, findSecretsInText, isSecretName, loadsCode } from "../core/secret-recognition.ts";
import { isSecretPath } from "../core/secrets.ts";
import { replaceSpans, type Span } from "../core/spans.ts";
import { isOnlyReferences } from "../core/variables/references.ts";
import type { Client } from "../formats/clients/client.ts";

export interface Secret {
  /** The field that holds it. */
  path: Path;
  value: Json;
  /** It is only a part of that field's text or list. */
  inline: boolean;
}

// Variables and headers under a name that this client does not read are as secret as those under one that it does.
const LIKE_ENV_OR_HEADERS = /^[Ee]nv(?!_?[Ff]ile)|[Hh]eaders?$|^[A-Z][A-Z\d_]+$/;

/** The entry with `standIn`'s text in place of each secret (FILE-7). */
export function redact(entry: Entry, client: Client, standIn: (secret: Secret) => string): Entry {
  function isSecretPlace(path: Path): boolean {
    const [field, name = ""] = path;
    if (field !== "extra") return isSecretPath(path) && !(field === "env" && loadsCode(name));
    if (client.plainExtras?.includes(name)) return false;
    return path.some((key) => isSecretName(key) || LIKE_ENV_OR_HEADERS.test(key) || client.secretExtras?.includes(key));
  }

  /** `place` goes on into lists, where `path` stops. */
  function visit(value: Json, path: Path, place: Path, spans?: Span[]): Json {
    if (Array.isArray(value)) {
      const found = findSecretsInArgs(value.map((item) => (typeof item === "object" ? "" : String(item))));
      return value.map((item, i) => visit(item, path, [...place, String(i)], found[i]));
    }
    if (isObject(value)) {
      return Object.fromEntries(entriesOf(value).map(([key, child]) => [key, visit(child, path, [...place, key])]));
    }
    if (value === null || value === "" || typeof value === "boolean") return value;

    const text = String(value);
    const isLiteral = (part: string): boolean => !isOnlyReferences(part, client.id, path);
    if (isSecretPlace(place)) return isLiteral(text) ? standIn({ path, value, inline: place !== path }) : value;

    const hidden = (spans ?? findSecretsInText(text)).filter(({ start, end }) => isLiteral(text.slice(start, end)));
    if (hidden.length === 0) return value;
    if (typeof value === "number") return standIn({ path, value, inline: true });
    return replaceSpans(text, hidden, ({ start, end }) =>
      standIn({ path, value: text.slice(start, end), inline: true }),
    );
  }

  return mapLeaves(entry, (value, path) => visit(value, path, path));
}

export function secretsIn(entry: Entry, client: Client): Secret[] {
  const secrets: Secret[] = [];
  redact(entry, client, (secret) => String(secrets.push(secret)));
  return secrets;
}
