import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const TOOLS = ["search", "fetch", "summarise"].map((name) => ({ name, description: `Can ${name}.` }));

/** Serves `handle` on a free loopback port, and records what was asked. */
export async function listen(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers });
    handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/**
 * An MCP server with Streamable HTTP at /mcp and SSE at /sse, which lists TOOLS one to a page.
 * With `token` it wants that bearer token; with `oauth` its refusal offers a sign-in.
 */
export function startMcpServer({ token, oauth } = {}) {
  const streams = [];
  return listen(async (request, response) => {
    const route = `${request.method} ${request.url.split("?")[0]}`;
    if (token && request.headers.authorization !== `Bearer ${token}`) {
      const challenge = oauth ? `Bearer resource_metadata="http://${request.headers.host}/metadata"` : "Bearer";
      response.writeHead(401, { "www-authenticate": challenge }).end(`Refused ${request.headers.authorization}`);
    } else if (route === "POST /mcp") {
      const answer = answerTo(await json(request));
      response.writeHead(answer ? 200 : 202, { "content-type": "application/json", "mcp-session-id": "1" }).end(answer);
    } else if (route === "GET /sse") {
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.write(`event: endpoint\ndata: /messages?${streams.push(response) - 1}\n\n`);
    } else if (route === "POST /messages") {
      const answer = answerTo(await json(request));
      if (answer) streams[request.url.split("?")[1]].write(`data: ${answer}\n\n`);
      response.writeHead(202).end();
    } else {
      response.writeHead(/\/(mcp|sse)$/.test(route) ? 405 : 404).end();
    }
  });
}

function answerTo({ id, method, params }) {
  if (id === undefined) return undefined;
  const page = Number(params?.cursor ?? 0);
  const results = {
    initialize: {
      protocolVersion: "2025-06-18",
      capabilities: { tools: {} },
      serverInfo: { name: "test", version: "1" },
    },
    "tools/list": {
      tools: [{ ...TOOLS[page], inputSchema: { type: "object" } }],
      nextCursor: page + 1 < TOOLS.length ? `${page + 1}` : undefined,
    },
    ping: {},
  };
  const result = results[method];
  return JSON.stringify({
    jsonrpc: "2.0",
    id,
    ...(result ? { result } : { error: { code: -32601, message: method } }),
  });
}
