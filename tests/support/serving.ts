import { onTestFinished } from "vitest";
import { startCommand } from "./command.ts";

/** `startCommand` for the length of one Vitest test. */
export async function serving(machine, args, options) {
  const server = await startCommand(machine, args, options);
  onTestFinished(() => server.stop());
  return server;
}
