import { useCallback } from "react";
import type { TestResult } from "../../core/test-result.ts";
import { useAsk } from "../controls/ask.tsx";
import { type ServerTest, useTestMcpServer } from "../hooks/use-test-mcp-server.ts";

/** Runs a test, asking for whatever confirmation or input it needs. Resolves with `undefined` if the user declines. */
export function useGuidedTest(): (test: ServerTest) => Promise<TestResult | undefined> {
  const { mutateAsync } = useTestMcpServer();
  const ask = useAsk();
  return useCallback(
    async function run(test: ServerTest): Promise<TestResult | undefined> {
      try {
        return await mutateAsync(test);
      } catch (error) {
        const { askAbout } = await import("./questions.tsx");
        const answer = await askAbout(error, test, ask);
        return answer && run({ ...test, ...answer });
      }
    },
    [mutateAsync, ask],
  );
}
