import { type UseMutationOptions, type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useToast } from "../controls/toasts.tsx";
import { ErrorMessage } from "../errors/error-message.tsx";
import { useSession } from "../provider.tsx";
import { MUTATION_OPTIONS } from "./request-options.ts";

/** Work that one click starts, outside any dialog. Its failure is shown in a toast, and reaches the host. */
export function useAction<Input>(
  work: (input: Input) => Promise<unknown>,
  options?: Pick<UseMutationOptions, "scope">,
): UseMutationResult<unknown, Error, Input> {
  const toast = useToast();
  return useMutation({
    ...MUTATION_OPTIONS,
    ...options,
    mutationKey: [...useSession().queryKey, "action"],
    mutationFn: work,
    onError: (error) => toast({ tone: "error", message: <ErrorMessage error={error} /> }),
  });
}
