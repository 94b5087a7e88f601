import type { Capabilities } from "../core/capabilities.ts";
import type { JsonObject } from "../core/json.ts";
import type { ProblemCode } from "../core/problems/problem.ts";
import type { SettingsExtension } from "../core/protocol/settings.ts";
import type { SourceSummary } from "../core/protocol/sources.ts";
import { capabilitiesOf } from "../formats/clients/index.ts";
import type { Source } from "./discovery.ts";
import { problemsOfStored } from "./entry-problems.ts";
import { stackOf } from "./layers.ts";
import { type Masked, mask } from "./masking.ts";
import { readable } from "./refused.ts";
import { remembered } from "./remembered.ts";
import type { Snapshot } from "./revisions.ts";
import type { StoredServer } from "./snapshot.ts";
import type { Workspace } from "./workspace.ts";

const BREAKING: readonly ProblemCode[] = ["no-command", "no-url", "unknown-transport", "wrong-type"];

const masks = new WeakMap<StoredServer, Masked>();

/** The agent-server's settings answer, with our additions under `workspace`. */
export function settingsOf(
  workspace: Workspace,
  snapshot: Snapshot,
  change?: string,
): { agent_settings: { mcp_config: JsonObject }; workspace: SettingsExtension } {
  const { source, servers, revision } = readable(snapshot);
  const shown = [...servers.values()].map((server) => {
    const { entry, stamps } = remembered(masks, server, () => mask(source, server.key, server.entry, workspace.stamp));
    const broken = problemsOfStored(workspace, source, server).some(({ code }) => BREAKING.includes(code));
    return { entry, details: { key: server.key, broken, stamps } };
  });
  return {
    agent_settings: { mcp_config: Object.fromEntries(shown.map(({ entry, details }) => [details.key, entry])) },
    workspace: {
      source: source.id,
      label: source.client.label,
      capabilities: capabilitiesFor(workspace, source),
      revision,
      servers: shown.map(({ details }) => details),
      change,
    },
  };
}

export function summaryOf(workspace: Workspace, snapshot: Snapshot): SourceSummary {
  const { machine } = workspace;
  const { source, exists, servers, problems, revision } = snapshot;
  return {
    id: source.id,
    client: source.client.id,
    label: source.client.label,
    scope: source.scope,
    path: machine.display(source.file),
    project: source.project,
    exists,
    count: servers.size,
    fromProject: source.fromProject === true,
    layered: stackOf(workspace, source).length > 1,
    hasSkills: source.client.hasSkills === true,
    chosen: source.chosen,
    capabilities: capabilitiesFor(workspace, source),
    problems: problems.map((problem) => ({ ...problem, file: machine.display(problem.file) })),
    revision,
  };
}

function capabilitiesFor({ machine }: Workspace, source: Source): Capabilities {
  return { ...capabilitiesOf(source.client, source), platform: machine.places.platform };
}
