import type { Backend } from "../backend.ts";

export type Workspace = NonNullable<Backend["workspace"]>;

/** A route of the backend's own source. Query values that are `undefined` are left out. */
export function pathIn({ sourceId }: Workspace, route: string, query: Record<string, string | undefined> = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
  const base = sourceId === undefined ? "" : `/sources/${encodeURIComponent(sourceId)}`;
  return `${base}/api/${route}${pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ""}`;
}
