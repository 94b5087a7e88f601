import { createAgentServerMock } from "mcp-settings-editor/mocks";
import { getResponse } from "msw";

export const PLATFORM_URL = "https://platform.example.com";
export const LOGIN_TOKEN = "demo-login";

const { handlers } = createAgentServerMock({
  url: PLATFORM_URL,
  sessionKey: LOGIN_TOKEN,
  servers: {
    github: {
      url: "https://code.example.com/mcp",
      description: "Issues and pull requests",
      auth: { strategy: "bearer", value: "ghp_demo4f9a1c7e52b8d036" },
    },
    tickets: {
      transport: "sse",
      url: "https://tickets.example.com/sse",
      headers: { "X-API-Key": "tk_demo27c5f39e81" },
    },
    docs: { url: "https://docs.example.com/mcp", description: "Product manuals" },
    billing: { url: "https://billing.example.com/mcp", enabled: false },
  },
});

/** Stands in for the platform that a real console would call. */
export const platformFetch: typeof fetch = async (input, init) =>
  (await getResponse(handlers, new Request(input, init))) ?? new Response(null, { status: 404 });
