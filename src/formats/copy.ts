import type { Capabilities } from "../core/capabilities.ts";
import type { Entry } from "../core/entry.ts";
import { type Path, pathId } from "../core/json.ts";
import { findLiteralSecrets } from "../core/problems/literal-secrets.ts";
import { extractNamedVariables, inlineNamedVariables } from "../core/variables/named-variables.ts";
import { findReferences, spellVariable } from "../core/variables/references.ts";
import { syntaxOf } from "../core/variables/syntax.ts";
import { replaceSecrets, type SecretPart } from "./export-secrets.ts";
import type { Translated } from "./translate.ts";

/** One server as it would be stored in another source. */
export interface Copy extends Translated {
  key: string;
  /** Where it would put a literal secret into a project's file (FILE-10). */
  exposed: Path[];
  /** The same server with variables in place of as many of those as the target can take. */
  safer?: { entry: Entry; exposed: Path[]; variables: string[] };
}

export interface CopyTarget {
  capabilities: Capabilities;
  fromProject?: boolean;
}

export function describeCopy(key: string, translated: Translated, { capabilities, fromProject }: CopyTarget): Copy {
  const { client = "" } = capabilities;
  const exposed = fromProject ? findLiteralSecrets(translated.entry, client) : [];
  if (exposed.length === 0) return { key, ...translated, exposed };
  const { entry, variables } = withVariablesAt(exposed, key, translated.entry, client);
  const safer = variables.length > 0 ? { entry, variables, exposed: findLiteralSecrets(entry, client) } : undefined;
  return { key, ...translated, exposed, safer };
}

// Stands for a variable until Codex's fields that name them are filled again. No value in a file starts like this.
const NAMED = "\0";

function withVariablesAt(
  paths: readonly Path[],
  key: string,
  source: Entry,
  client: string,
): { entry: Entry; variables: string[] } {
  const { namesVariables } = syntaxOf(client);
  const places = new Set(paths.map(pathId));
  const variables = new Set<string>();

  function standIn(secret: SecretPart): string {
    const { path, value } = secret;
    if (!places.has(pathId(path))) return value;
    const wanted = namesVariables && path[0] === "env" ? (path[1] ?? "") : variableName(key, path);
    let name = wanted;
    for (let n = 2; variables.has(name); n++) name = `${wanted}_${n}`;
    const reference = namesVariables ? asNamed(name, secret) : asReference(name, secret, client);
    if (reference) variables.add(name);
    return reference ?? value;
  }

  if (!namesVariables) return { entry: replaceSecrets(source, client, standIn), variables: [...variables] };
  const inlined = inlineNamedVariables(replaceSecrets(source, client, standIn), client, ({ name }) => NAMED + name);
  const entry = extractNamedVariables(inlined, (text) => (text.startsWith(NAMED) ? text.slice(1) : undefined));
  return { entry, variables: [...variables] };
}

function asReference(name: string, { path, lead }: SecretPart, client: string): string | undefined {
  const reference = spellVariable(name, client, path);
  if (reference === undefined) return undefined;
  // DeerFlow expands a reference only as the whole value. We try that nowhere but in a variable or header.
  const needsWhole = findReferences(reference, client, path)[0]?.form.whole;
  return needsWhole && !(isMapValue(path) && lead === "") ? undefined : reference;
}

function asNamed(name: string, { path, lead }: SecretPart): string | undefined {
  const isBearer = path[0] === "headers" && /^authorization$/i.test(path[1] ?? "") && lead === "Bearer ";
  return isMapValue(path) && (lead === "" || isBearer) ? NAMED + name : undefined;
}

function isMapValue([field]: Path): boolean {
  return field === "env" || field === "headers";
}

/** It starts with the server's name, so that two servers' `API_KEY`s stay apart. */
function variableName(key: string, path: Path): string {
  const shout = (text: string): string => (text.toUpperCase().match(/[A-Z\d]+/g) ?? []).join("_");
  const server = /^[A-Z]/.test(shout(key)) ? shout(key) : shout(`MCP ${key}`);
  const own = isMapValue(path) ? shout(path[1] ?? "") : "";
  if (own.startsWith(`${server}_`)) return own;
  return `${server}_${own === "" || own === "AUTHORIZATION" ? "TOKEN" : own}`;
}
