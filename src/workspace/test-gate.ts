import { redirectingPaths } from "../core/destination.ts";
import type { Entry } from "../core/entry.ts";
import { pathId } from "../core/json.ts";
import type { Disclosure } from "../core/protocol/reasons.ts";
import { loadsCode } from "../core/secret-recognition.ts";
import { REDACTED } from "../core/secrets.ts";
import { variablesOf } from "../core/variables/uses.ts";
import type { Source } from "./discovery.ts";
import { redact, secretsIn } from "./redaction.ts";
import { Refused, refuseFields } from "./refused.ts";
import type { TestRequest } from "./requests.ts";
import type { StoredServer } from "./snapshot.ts";
import type { Workspace } from "./workspace.ts";

export interface Candidate {
  source: Source;
  request: TestRequest;
  /** The server that the request names, and its entry as the page was shown it. */
  stored?: StoredServer;
  shown: Entry;
  /** What would be started or contacted, with its secrets. */
  entry: Entry;
}

/**
 * The one place that decides whether a test may start or contact a server.
 *
 * @throws Refused
 */
export function assertMayTest(workspace: Workspace, { source, request, stored, shown, entry }: Candidate): void {
  if (!stored) return;
  if (!request.keep_credentials)
    refuseFields("confirm-destination", stored.key, redirectingPaths(shown, request.server));
  if (source.fromProject) {
    // Hidden values are part of the stamp, so the consent lapses with any change to what would run (FILE-17).
    const consent = workspace.stamp("consent", source.id, stored.key, entry);
    if (request.consent !== consent) {
      throw new Refused({ code: "consent-needed", consent, disclosure: disclose(workspace, source, entry) });
    }
  }
}

function disclose({ machine }: Workspace, { client, file }: Source, entry: Entry): Disclosure {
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
