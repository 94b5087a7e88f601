import { defineConfig } from "vite";

// One self-contained bundle, split at each dynamic import, so that `list` loads neither the server nor the MCP client.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    minify: true,
    rolldownOptions: { input: { main: "src/node/cli.ts" } },
  },
});
