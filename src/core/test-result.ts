export const TEST_CAUSES = [
  "command-not-found",
  "exited",
  "unauthorized",
  "needs-sign-in",
  "not-found",
  "unreachable",
  "timeout",
  "unknown",
] as const;
export type TestCause = (typeof TEST_CAUSES)[number];

export interface Tool {
  name: string;
  description?: string;
}

/** The outcome of a connection test. All its text is already scrubbed. */
export type TestResult =
  | { ok: true; tools: Tool[]; durationMs?: number }
  | { ok: false; cause: TestCause; detail?: string; durationMs?: number };
