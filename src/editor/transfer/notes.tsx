import type { ReactElement, ReactNode } from "react";
import type { Path } from "../../core/json.ts";
import type { PasteProblem } from "../../formats/paste/problem.ts";
import { isBlocking, type Loss } from "../../formats/translate.ts";
import { Remark } from "../controls/remark.tsx";
import { fileText } from "../errors/file-text.ts";
import { useText } from "../i18n/dictionary.ts";
import { transferText } from "./text.ts";

/** Names a place in an entry as a person would: a variable or header by its name, an argument by its number. */
export function usePlaceName(): (path: Path) => string {
  const { fields } = useText(transferText);
  return ([field = "", ...rest]) => {
    if (field === "args" && rest.length > 0) return fields.argument(Number(rest[0]) + 1);
    if (field === "url" || field === "command") return fields[field];
    if (field === "auth") return [fields.auth, ...rest.slice(-1)].join(" · ");
    return rest.join(".") || field;
  };
}

export function LossNote({ loss, prefix }: { loss: Loss; prefix?: ReactNode }): ReactElement {
  const { losses } = useText(transferText);
  const place = usePlaceName()(loss.path);
  return (
    <Remark tone={isBlocking(loss) ? "error" : "warning"}>
      {prefix} {losses[loss.code](place)}
    </Remark>
  );
}

export function ProblemNote({ problem }: { problem: PasteProblem }): ReactElement {
  return <Remark tone={problem.severity}>{useProblemMessage()(problem)}</Remark>;
}

export function useProblemMessage(): (problem: PasteProblem) => string {
  const { problems, at } = useText(transferText);
  const sentences = { ...useText(fileText).syntax, ...problems };
  return ({ code, line, column = 1, path = [] }) =>
    (line === undefined ? "" : at(line, column, path.join("."))) + sentences[code];
}
