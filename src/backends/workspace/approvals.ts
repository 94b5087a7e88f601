import {
  type Answer,
  type ApprovalsView,
  approvalsViewSchema,
  type PluginSwitchRequest,
} from "../../core/protocol/approvals.ts";
import type { Backend } from "../backend.ts";

type Workspace = NonNullable<Backend["workspace"]>;

function pathOf({ sourceId }: Workspace, rest = ""): string {
  return `${sourceId === undefined ? "" : `/sources/${encodeURIComponent(sourceId)}`}/api/approvals${rest}`;
}

export function readApprovals(workspace: Workspace, signal?: AbortSignal): Promise<ApprovalsView> {
  return workspace.http.json({ method: "GET", path: pathOf(workspace), signal }, approvalsViewSchema);
}

export function sendAnswer(workspace: Workspace, body: Answer): Promise<ApprovalsView> {
  return workspace.http.json({ method: "POST", path: pathOf(workspace, "/answers"), body }, approvalsViewSchema);
}

export function sendPluginSwitch(workspace: Workspace, body: PluginSwitchRequest): Promise<ApprovalsView> {
  return workspace.http.json({ method: "POST", path: pathOf(workspace, "/plugins"), body }, approvalsViewSchema);
}
