import { redirectingPaths } from "../core/destination.ts";
import type { Entry } from "../core/entry.ts";
import { assertGateAllows } from "./approvals/guards.ts";
import { disclose } from "./disclosure.ts";
import type { Source } from "./discovery.ts";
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
export async function assertMayTest(workspace: Workspace, candidate: Candidate): Promise<void> {
  await assertGateAllows(workspace, candidate);
  const { source, request, stored, shown, entry } = candidate;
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
