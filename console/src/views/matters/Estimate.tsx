/** What a review with a chat model will cost. It starts only when the user says so. */

import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Act, Button } from "../../ui/Button";
import { number } from "../../ui/format";
import { beginReview, setEstimate, useEstimate } from "./starting";

function inWords(estimate: Schemas["ReviewEstimate"]) {
  const { model, credits, most_reply_credits: replies, measured = 0, contracts = 0, pending = 0 } = estimate;
  const [tokens, requests] = [number(estimate.prompt_tokens ?? 0), number(estimate.requests ?? 0)];
  return [
    t(
      `With the chat model ${model}, this review sends about ${tokens} tokens. Requests: ${requests}.`,
      `本次审阅将向 ${model} 发送 ${requests} 次请求，约 ${tokens} 个 token。`,
    ),
    typeof credits === "number" &&
      t(
        `They cost about ${number(credits)} credits, and the replies up to ${number(replies ?? 0)}.`,
        `费用约 ${number(credits)} 点，回复部分至多另计 ${number(replies ?? 0)} 点。`,
      ),
    measured < contracts &&
      t(
        `That is judged from ${measured} of the ${number(contracts)} contracts.`,
        `此估算依据 ${number(contracts)} 份合同中的 ${measured} 份。`,
      ),
    pending > 0 &&
      t(
        `Documents that are still being read, and are not counted: ${number(pending)}.`,
        `另有 ${number(pending)} 份文档仍在读取，未计入。`,
      ),
  ]
    .filter(Boolean)
    .join(t(" ", ""));
}

export function Estimate({ matter }: { matter: string }) {
  const estimate = useEstimate(matter);
  if (!estimate) return null;
  return (
    <div className="strip row">
      <output>{inWords(estimate)}</output>
      <Act look="primary" label={t("Start the review", "开始审阅")} act={() => beginReview(matter)} />
      <Button label={t("Not now", "暂不开始")} onPress={() => setEstimate(matter)} />
    </div>
  );
}
