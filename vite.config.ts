import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [react()],
  build: { outDir: "dist/page", cssTarget: "chrome123", modulePreload: { polyfill: false } },
});
