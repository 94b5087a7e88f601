import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import type { Backend } from "../../backends/backend.ts";
import { listSources } from "../../backends/workspace/extensions.ts";
import type { SourceList } from "../../core/protocol/sources.ts";
import { QUERY_OPTIONS } from "../hooks/request-options.ts";
import { type Session, useSession } from "../provider.tsx";
import type { SourceItem } from "./source-items.ts";

interface Sources {
  /** `undefined` while a workspace's files are being listed. */
  items: readonly SourceItem[] | undefined;
  project?: string;
  error: Error | null;
  refetch(): unknown;
}

// A save can touch two files, and a new event stream reports all of them.
const SETTLE_MS = 150;

/** The start of the key of any query about a workspace's files. They are all read again when a file changes. */
export function filesQueryKey({ queryKey }: Session): readonly string[] {
  return [...queryKey, "files"];
}

/** The backends as sources, with each workspace spread into its files. */
export function useSources(backends: readonly Backend[]): Sources {
  const session = useSession();
  const workspaces = useMemo(() => backends.filter(({ workspace }) => workspace), [backends]);
  const {
    data: lists,
    error,
    refetch,
  } = useQuery({
    ...QUERY_OPTIONS,
    queryKey: [...filesQueryKey(session), "sources", ...workspaces.map(({ id }) => id)],
    queryFn: ({ signal }) =>
      Promise.all(workspaces.flatMap(({ workspace }) => (workspace ? [listSources(workspace, signal)] : []))),
  });

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    function refreshSoon(): void {
      clearTimeout(timer);
      timer = setTimeout(() => session.client.invalidateQueries({ queryKey: filesQueryKey(session) }), SETTLE_MS);
    }
    const stops = workspaces.map((backend) => backend.subscribe?.(refreshSoon));
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop?.();
    };
  }, [workspaces, session]);

  const items = useMemo(() => {
    if (!lists && !error) return undefined;
    return backends.flatMap((backend) => {
      const index = workspaces.indexOf(backend);
      return index < 0
        ? [{ id: backend.id, backend }]
        : filesOf(backend, lists?.[index], index === 0 ? "" : `${index}.`);
    });
  }, [backends, workspaces, lists, error]);

  return { items, project: lists?.[0]?.project, error, refetch };
}

function filesOf({ workspace }: Backend, list: SourceList | undefined, idPrefix: string): SourceItem[] {
  if (!workspace || !list) return [];
  const files = list.sources.filter(({ id }) => id === (workspace.sourceId ?? id));
  return files.map((file) => ({
    id: idPrefix + file.id,
    file,
    backend: workspace.backendOf({ ...file, label: `${file.label} · ${file.path}` }),
  }));
}
