import type { Entry } from "../core/entry.ts";
import { pathId } from "../core/json.ts";
import type { Disclosure } from "../core/protocol/reasons.ts";
import { loadsCode } from "../core/secret-recognition.ts";
import { REDACTED } from "../core/secrets.ts";
import { variablesOf } from "../core/variables/uses.ts";
import type { Source } from "./discovery.ts";
import { redact, secretsIn } from "./redaction.ts";
import type { Workspace } from "./workspace.ts";

/** What the user is shown before a stranger's server is tested or approved (FILE-17). */
export function disclose(
  { machine }: Workspace,
  { client, file }: Pick<Source, "client" | "file">,
  entry: Entry,
): Disclosure {
  const uses = variablesOf(entry, client.id);
  const namesOf = (kind: string): string[] => [
    ...new Set(uses.filter((use) => use.kind === kind).map(({ name, concealed }) => (concealed ? REDACTED : name))),
  ];
  return {
    file: machine.display(file),
    entry: redact(entry, client, () => REDACTED),
    hidden: [...new Map(secretsIn(entry, client).map(({ path }) => [pathId(path), path])).values()],
    variables: namesOf("env"),
    files: namesOf("file"),
    loadsCode: Object.keys(entry.env ?? {}).filter(loadsCode),
  };
}
