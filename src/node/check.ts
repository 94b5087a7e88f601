import { listServers } from "../workspace/list.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { EXIT_FAILED } from "./command-error.ts";
import { messages } from "./messages.ts";
import { jsonLines, print } from "./terminal.ts";

export async function check(workspace: Workspace, { json }: { json?: boolean }): Promise<void> {
  const { problems } = await listServers(workspace);
  print(process.stdout, json ? jsonLines(problems) : problems.map(messages.fileProblem));
  if (problems.some(({ severity }) => severity === "error")) process.exitCode = EXIT_FAILED;
}
