import { getResponse } from "msw";
import { createAgentServerMock, createCloudMock } from "../../mocks/index.ts";
import { agentServerBackend } from "../../src/backends/agent-server.ts";
import { cloudBackend } from "../../src/backends/cloud.ts";

// A target is a store under test: `connect` makes our adapter for it, `fetch` reaches it, and `stored` and
// `store` go round the adapter, in plaintext.

/** Answers from a mock's handlers, with no interception to share between tests. */
export const fetchFrom =
  ({ handlers }) =>
  async (url, init) =>
    (await getResponse(handlers, new Request(url, init))) ?? new Response("Not Found", { status: 404 });

export function agentServerTarget({ url, sessionKey, stored, store }) {
  return { stored, store, fetch, connect: (options) => agentServerBackend({ url, sessionKey, ...options }) };
}

export function agentServerMockTarget(options = {}) {
  const access = { url: "http://agent-server.test", sessionKey: "fake-session-key" };
  const mock = createAgentServerMock({ ...access, ...options });
  return { ...agentServerTarget({ ...access, ...mock }), fetch: fetchFrom(mock) };
}

export function cloudMockTarget() {
  const access = { url: "https://cloud.test", apiKey: "fake-api-key" };
  const mock = createCloudMock(access);
  const connect = (options) => cloudBackend({ ...access, ...options });
  return { isCloud: true, stored: mock.stored, store: mock.store, fetch: fetchFrom(mock), connect };
}
