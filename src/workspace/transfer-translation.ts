import type { Entry } from "../core/entry.ts";
import { type Path, pathId, valueAt } from "../core/json.ts";
import { REDACTED } from "../core/secrets.ts";
import { findReferences } from "../core/variables/references.ts";
import { mapTexts, textsOf } from "../core/variables/texts.ts";
import { capabilitiesOf } from "../formats/clients/index.ts";
import { type Copy, describeCopy } from "../formats/copy.ts";
import { type Loss, type Translated, translateEntry } from "../formats/translate.ts";
import { secretsIn } from "./redaction.ts";
import { Refused } from "./refused.ts";
import type { Contents } from "./snapshot.ts";

/** The server under `key` as `to` would store it, secrets included. */
export function copyOf(key: string, from: Contents, to: Contents): Copy {
  const server = from.servers.get(key);
  if (!server) throw new Refused({ code: "unknown-server", key });
  const { client, fromProject } = to.source;
  const capabilities = capabilitiesOf(client, to.source);
  const { entry, losses } = sparingPasswords(server.entry, from, to, (spared) =>
    translateEntry(spared, from.source.client.id, capabilities),
  );
  const translated = { entry, losses: [...losses, ...undeclaredInputs(entry, to)] };
  return describeCopy(key, translated, { capabilities, fromProject });
}

/**
 * In a hidden value, what Gemini and DeerFlow read as a bare `$name` may well be a password. Respelling it
 * would damage it and put it on show, so it stays as written and is listed.
 */
function sparingPasswords(
  stored: Entry,
  { source: { client } }: Contents,
  to: Contents,
  translate: (entry: Entry) => Translated,
): Translated {
  if (client === to.source.client) return translate(stored);
  const doubtful = secretsIn(stored, client).flatMap(({ path, value }) =>
    findReferences(String(value), client.id, path).some(({ form }) => form.bare) ? [{ path, text: String(value) }] : [],
  );
  const spared = new Map<string, string>();
  const { entry, losses } = translate(
    mapTexts(stored, (text, path) => {
      if (!doubtful.some((secret) => secret.path[0] === path[0] && text.includes(secret.text))) return text;
      spared.set(pathId(path), text);
      return REDACTED;
    }),
  );
  const listed: Loss[] = [];
  const restored = mapTexts(entry, (text, path) => {
    if (spared.has(pathId(path))) listed.push({ code: "reference", path });
    return spared.get(pathId(path)) ?? text;
  });
  return { entry: restored, losses: [...losses, ...listed] };
}

/** An `${input:id}` is declared beside the server map, and that declaration stays behind. */
function undeclaredInputs(entry: Entry, { source, files }: Contents): Loss[] {
  const inputs = files.get(source.file)?.document?.value.inputs;
  const declared = new Set(Array.isArray(inputs) ? inputs.map((input) => valueAt(input, ["id"])) : []);
  const lacksInput = (text: string, path: Path): boolean =>
    findReferences(text, source.client.id, path).some(({ kind, name }) => kind === "input" && !declared.has(name));
  return textsOf(entry).flatMap(([path, text]): Loss[] =>
    lacksInput(text, path) ? [{ code: "reference", path }] : [],
  );
}
