import type { ReactElement } from "react";
import type { SettingsProblem } from "../../core/protocol/approvals.ts";
import { useCauseText } from "../errors/file-problem.tsx";
import { useText } from "../i18n/dictionary.ts";
import { approvalsText } from "./text.ts";

export function SettingsProblemMessage({ problem }: { problem: SettingsProblem }): ReactElement {
  const { problems, notices } = useText(approvalsText);
  const causeText = useCauseText();
  const { field, cause, reason, hint } = problem;
  return (
    <>
      {cause ? causeText(cause) : <code>{field}:</code>} {problems[reason]} {hint && notices.hint(hint)}
    </>
  );
}
