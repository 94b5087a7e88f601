import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useCatalogStore } from "../provider.tsx";
import type { Saved } from "./catalog-store.ts";
import { MUTATION_OPTIONS } from "./request-options.ts";

/** Deletes the server with this key, and names no other. */
export function useDeleteMcpServer(): UseMutationResult<Saved, Error, { key: string }> {
  const store = useCatalogStore();
  return useMutation({
    ...MUTATION_OPTIONS,
    mutationKey: [...store.queryKey, "delete"],
    mutationFn: ({ key }) => store.commit(key, () => ({ patch: { [key]: null } })),
  });
}
