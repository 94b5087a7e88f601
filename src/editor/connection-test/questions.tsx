import { Refusal } from "../../core/refusal.ts";
import type { Ask } from "../controls/ask.tsx";
import type { ServerTest } from "../hooks/use-test-mcp-server.ts";
import { confirmDestination } from "./destination-dialog.tsx";

/**
 * Asks the question that a refused test stands for, and resolves with what to add to the test,
 * or `undefined` if the user declines. Any other error is thrown again.
 */
export async function askAbout(error: unknown, test: ServerTest, ask: Ask): Promise<Partial<ServerTest> | undefined> {
  const { server, edited } = test;
  if (error instanceof Refusal && error.code === "confirm-destination" && server) {
    return (await confirmDestination(ask, server.entry, edited ?? server.entry))
      ? { keepCredentials: true }
      : undefined;
  }
  throw error;
}
