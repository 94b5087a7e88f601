import { once } from "node:events";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";

const SUB_PATH = "/some/sub-path";
const STRICT_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'";

/** Serves folders as one, like a plain static host: on loopback, under a sub-path and a strict content security policy. */
export async function hostStatically(...folders) {
  const app = new Hono().use((c, next) => {
    c.header("Content-Security-Policy", STRICT_POLICY);
    return next();
  });
  const rewriteRequestPath = (path) => path.slice(SUB_PATH.length);
  for (const root of folders) app.use(`${SUB_PATH}/*`, serveStatic({ root, rewriteRequestPath }));
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, url: `${origin}${SUB_PATH}/`, stop: () => server.close().closeAllConnections() };
}
