import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Backend } from "../../backends/backend.ts";
import { fixProblem } from "../../backends/workspace/insights.ts";
import type { Problem } from "../../core/problems/problem.ts";
import { Button } from "../controls/button.tsx";
import { useToast } from "../controls/toasts.tsx";
import { ErrorMessage } from "../errors/error-message.tsx";
import { MUTATION_OPTIONS } from "../hooks/request-options.ts";
import { useText } from "../i18n/dictionary.ts";
import { useSession } from "../provider.tsx";
import { useOptions } from "../shell/options.ts";
import { problemText } from "./problem-text.ts";

interface FixButtonProps {
  backend: Backend;
  serverKey: string;
  problem: Problem;
  onFixed?(): void;
}

/** Has the server correct a problem, which works in a hidden value too. */
export function FixButton({ backend, serverKey, problem, onFixed }: FixButtonProps): ReactNode {
  const text = useText(problemText);
  const session = useSession();
  const { readOnly } = useOptions();
  const toast = useToast();
  const { workspace, capabilities } = backend;
  const { mutate, isPending } = useMutation({
    ...MUTATION_OPTIONS,
    mutationKey: [...session.queryKey, "fix"],
    mutationFn: (at: NonNullable<typeof workspace>) => session.change(() => fixProblem(at, serverKey, problem)),
    onSuccess() {
      toast({ tone: "success", message: text.fixed(serverKey) });
      onFixed?.();
    },
    onError: (error) => toast({ tone: "error", message: <ErrorMessage error={error} /> }),
  });
  const { fix } = problem;
  if (!fix || !workspace || readOnly || capabilities.readOnly) return null;
  return (
    <Button variant="link" busy={isPending} onClick={() => mutate(workspace)}>
      {fix.kind === "quote" ? text.quote : text.changeTo(fix.to)}
    </Button>
  );
}
