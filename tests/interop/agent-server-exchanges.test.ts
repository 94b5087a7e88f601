import { getResponse } from "msw";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createAgentServerMock } from "../../mocks/index.ts";
import { startAgentServer } from "./support/agent-server.ts";
import { readJsonFixture } from "./support/fixtures.ts";

type Server = Awaited<ReturnType<typeof startAgentServer>>;

const recorded = readJsonFixture("backends", "openhands-exchanges.json");
const WITHOUT_CIPHER = "get: encrypted on a server without a cipher key";

// These start a server or continue a sign-in that only the recording had. The contract suite and
// tests/mocks/ cover the same behaviour with servers of our own.
const NOT_REPLAYABLE = [
  "test: encrypted env is decrypted and echoed by the tool",
  "test: mask is dropped, not looked up",
  "oauth: status after success",
];
const CIPHERTEXT = /gAAAAA[\w=-]+/g;

function startMock({ sessionKey = "fake-session-key" } = {}) {
  const url = "http://agent-server.test";
  const mock = createAgentServerMock({ url, sessionKey, cipher: sessionKey !== "" });
  return { ...mock, url, sessionKey, fetch: (request) => getResponse(mock.handlers, request), stop() {} };
}

async function send(server, { method, path, headers, body }) {
  const response = await (server.fetch ?? fetch)(
    new Request(server.url + path, {
      method,
      headers: { "X-Session-API-Key": server.sessionKey, "Content-Type": "application/json", ...headers },
      body: body && JSON.stringify(body),
      redirect: "manual",
    }),
  );
  const text = await response.text();
  return { status: response.status, response: text && JSON.parse(text) };
}

/** Ciphertext is good only for the server that made it, so a recorded request gets this server's. */
async function withOwnCiphertext(server, request) {
  const text = JSON.stringify(request);
  if (!text.match(CIPHERTEXT)) return request;
  const read = await send(server, {
    method: "GET",
    path: "/api/settings",
    headers: { "X-Expose-Secrets": "encrypted" },
  });
  return JSON.parse(text.replace(CIPHERTEXT, JSON.stringify(read).match(CIPHERTEXT)[0]));
}

/** The recording keeps only the server map of the settings. A 500's text and all ciphertext vary. */
function comparable({ status, response }) {
  const body = status === 500 ? response.detail : (response.agent_settings?.mcp_config ?? response);
  return { status, body: JSON.parse(JSON.stringify(body).replace(CIPHERTEXT, "ciphertext")) };
}

describe.each([
  ["the mock", startMock],
  ["the real agent-server", startAgentServer],
])("the recorded exchanges, on %s", (_, start) => {
  let server: Server;
  let serverWithoutCipher: Server;
  beforeAll(async () => {
    server = await start();
    serverWithoutCipher = await start({ sessionKey: "" });
  });
  afterAll(() => Promise.all([server?.stop(), serverWithoutCipher?.stop()]));

  for (const exchange of recorded.filter(({ name }) => !NOT_REPLAYABLE.includes(name))) {
    test(exchange.name, async () => {
      const target = exchange.name === WITHOUT_CIPHER ? serverWithoutCipher : server;
      await target.store(exchange.stored_before);
      const answer = await send(target, await withOwnCiphertext(target, exchange.request));
      expect(comparable(answer)).toEqual(comparable(exchange));
      expect(await target.stored()).toEqual(exchange.stored_after);
    });
  }
});
