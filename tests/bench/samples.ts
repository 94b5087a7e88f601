export const keyOf = (index) => `server-${String(index).padStart(4, "0")}`;
export const mapOf = (count, entryAt) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [keyOf(index), entryAt(index)]));

/** Local and remote servers by turns, each with a secret. `field` is the client's word for the transport. */
export const servers = (count, field = "type") =>
  mapOf(count, (index) =>
    index % 2 === 0
      ? { [field]: "stdio", command: "npx", args: ["-y", `${keyOf(index)}@1.0.0`], env: { API_KEY: "fake-key" } }
      : { [field]: "http", url: `https://mcp.example.com/${keyOf(index)}`, headers: { "X-Api-Key": "fake-key" } },
  );

/** A `.claude.json` of about this size: a few servers, and the agent's own records of many projects. */
export function claudeState(megabytes) {
  const prompt = (index) => ({ display: `Explain why "test ${index}" fails,\nand fix it`, pastedContents: {} });
  const project = { allowedTools: [], history: Array.from({ length: 100 }, (_, i) => prompt(i)), mcpServers: {} };
  const textOf = (count) => {
    const projects = Object.fromEntries(Array.from({ length: count }, (_, i) => [`/code/project-${i}`, project]));
    return JSON.stringify({ numStartups: 412, projects, mcpServers: servers(20) }, null, 2);
  };
  return textOf(Math.ceil((megabytes * 2 ** 20) / (textOf(2).length - textOf(1).length)));
}

export const codexConfig = (count) =>
  Object.keys(mapOf(count, () => null))
    .map((key) => `[mcp_servers.${key}]\ncommand = "npx"\nargs = ["-y", "${key}@1.0.0"]\n`)
    .join("\n");

/** Five agents with eight servers each, beside 200 kB of Claude Code's records. */
export const usualHome = () => ({
  "~/.claude.json": { ...JSON.parse(claudeState(0.2)), mcpServers: servers(8) },
  "~/.codex/config.toml": codexConfig(8),
  "~/.cursor/mcp.json": { mcpServers: servers(8) },
  "~/.gemini/settings.json": { mcpServers: servers(8) },
  "./.vscode/mcp.json": { servers: servers(8) },
});
