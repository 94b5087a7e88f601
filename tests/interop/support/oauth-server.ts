import { createHash, randomUUID } from "node:crypto";
import { json, text } from "node:stream/consumers";
import { listen, startMcpServer } from "../../support/mcp-http.ts";

/**
 * An MCP server at `url` behind its own OAuth provider, with discovery, client registration and PKCE.
 * `consent(url)` plays the user and resolves with the address that their browser would be sent to.
 */
export async function startOAuthServer({ clients: registered = {} } = {}) {
  const mcp = await startMcpServer();
  const clients = new Map(Object.entries(registered));
  const grants = new Map();
  const issued = [];
  const settings = { refreshTokens: true };

  async function token(request) {
    const form = new URLSearchParams(await text(request));
    const [id, secret] = atob(request.headers.authorization?.slice("Basic ".length) ?? "").split(":");
    const grant = grants.get(form.get("code"));
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    const client = form.get("client_id") ?? id;
    if (!clients.has(client) || clients.get(client) !== (form.get("client_secret") ?? secret))
      return [401, { error: "invalid_client" }];
    if (grant?.get("code_challenge") !== challenge || !grants.delete(form.get("code")))
      return [400, { error: "invalid_grant" }];
    const tokens = {
      access_token: `fake-access-${randomUUID()}`,
      refresh_token: settings.refreshTokens ? `fake-refresh-${randomUUID()}` : undefined,
    };
    issued.push(tokens);
    return [200, { ...tokens, token_type: "Bearer", expires_in: settings.refreshTokens ? 3600 : undefined }];
  }

  async function register(request) {
    const client = {
      ...(await json(request)),
      client_id: randomUUID(),
      client_secret: `fake-client-${randomUUID()}`,
      token_endpoint_auth_method: "client_secret_post",
    };
    clients.set(client.client_id, client.client_secret);
    return [201, client];
  }

  async function answer(request) {
    const { origin } = server;
    const { pathname } = new URL(request.url, origin);
    if (pathname.startsWith("/.well-known/oauth-protected-resource"))
      return [200, { resource: `${origin}/mcp`, authorization_servers: [origin] }];
    if (pathname === "/.well-known/oauth-authorization-server") {
      const endpoints = {
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
      };
      return [
        200,
        {
          issuer: origin,
          ...endpoints,
          response_types_supported: ["code"],
          code_challenge_methods_supported: ["S256"],
        },
      ];
    }
    if (pathname === "/register") return register(request);
    if (pathname === "/token") return token(request);
    if (pathname === "/authorize") return [200, {}];
    if (pathname !== "/mcp") return [404, {}];
    if (!issued.some(({ access_token }) => request.headers.authorization === `Bearer ${access_token}`))
      return [401, {}];
    if (request.method !== "POST") return [405, {}];
    const passedOn = await fetch(`${mcp.origin}/mcp`, { method: "POST", body: await text(request) });
    return [passedOn.status, await passedOn.json().catch(() => undefined)];
  }

  const server = await listen(async (request, response) => {
    const [status, body] = await answer(request);
    const challenge = `Bearer resource_metadata="${server.origin}/.well-known/oauth-protected-resource"`;
    response
      .writeHead(status, { "content-type": "application/json", "www-authenticate": challenge })
      .end(JSON.stringify(body));
  });

  function consent(consentUrl, { allow = true } = {}) {
    const asked = new URL(consentUrl).searchParams;
    const code = randomUUID();
    if (allow) grants.set(code, asked);
    return `${asked.get("redirect_uri")}?${new URLSearchParams({ ...(allow ? { code } : { error: "access_denied" }), state: asked.get("state") })}`;
  }

  return {
    url: `${server.origin}/mcp`,
    issued,
    settings,
    consent,
    close: () => Promise.all([server.close(), mcp.close()]),
  };
}
