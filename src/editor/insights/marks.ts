import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useCallback, useSyncExternalStore } from "react";
import { listProblems } from "../../backends/workspace/problems.ts";
import type { Server } from "../../core/catalog.ts";
import type { Problem } from "../../core/problems/problem.ts";
import type { Eclipse, Finding } from "../../core/protocol/problems.ts";
import { QUERY_OPTIONS } from "../hooks/request-options.ts";
import { type Session, useBackend, useSession } from "../provider.tsx";
import { type SourceItem, useSourceItems } from "../sources/source-items.ts";
import { filesQueryKey } from "../sources/use-sources.ts";

export interface ServerMarks {
  problems: Problem[];
  eclipse?: Eclipse;
}

/** Its sources are named as a `Selection` names them. */
interface Marks {
  problems: Finding[];
  /** By backend id and key. A plain object, so that the cache keeps the identity of what has not changed. */
  servers: Record<string, ServerMarks>;
}

const keyIn = (session: Session): string[] => [...filesQueryKey(session), "marks"];

/** The problems of every config file, read again whenever one changes. */
export function useMarks(items: readonly SourceItem[]): UseQueryResult<Marks> {
  return useQuery({
    ...QUERY_OPTIONS,
    refetchOnMount: false,
    enabled: items.some(({ file }) => file),
    queryKey: keyIn(useSession()),
    queryFn: ({ signal }) => readMarks(items, signal),
  });
}

/** Follows `useMarks` for one server, and renders again only when that server's marks change. */
export function useCardMarks(key: string): ServerMarks | undefined {
  const session = useSession();
  const { id } = useBackend();
  return useSyncExternalStore(
    session.client.getQueryCache().subscribe,
    () => session.client.getQueryData<Marks>(keyIn(session))?.servers[`${id} ${key}`],
  );
}

/** Tells which servers of this source have a problem on their card. */
export function useHasProblems({ backend: { id } }: SourceItem): (server: Server) => boolean {
  const servers = useMarks(useSourceItems()).data?.servers;
  return useCallback(({ key }) => Boolean(servers?.[`${id} ${key}`]?.problems.length), [servers, id]);
}

async function readMarks(items: readonly SourceItem[], signal: AbortSignal): Promise<Marks> {
  const marks: Marks = { problems: [], servers: {} };
  function marksOf({ backend }: SourceItem, key: string): ServerMarks {
    const id = `${backend.id} ${key}`;
    marks.servers[id] ??= { problems: [] };
    return marks.servers[id];
  }

  for (const http of new Set(items.flatMap(({ backend }) => backend.workspace?.http ?? []))) {
    const { problems, eclipsed } = await listProblems(http, signal);
    const itemOf = (id: string | undefined): SourceItem | undefined =>
      items.find(({ backend, file }) => backend.workspace?.http === http && file?.id === id);
    for (const finding of problems) {
      const item = itemOf(finding.source);
      if (item) marks.problems.push({ ...finding, source: item.id });
      if (item && finding.about === "server") {
        marksOf(item, finding.key).problems.push({ ...finding, line: undefined, column: undefined });
      }
    }
    for (const eclipse of eclipsed) {
      const item = itemOf(eclipse.source);
      if (item) marksOf(item, eclipse.key).eclipse = { ...eclipse, by: itemOf(eclipse.by)?.id };
    }
  }
  return marks;
}
