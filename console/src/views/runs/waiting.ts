import { usePages } from "../../api/queries";

/** What needs a person. */
export function useWaiting(every = 5000) {
  const approvals = usePages("/v1/approvals", { query: { status: "PENDING" } }, { every });
  const inputs = usePages("/v1/inputs", { query: { status: "PENDING" } }, { every });
  const unknown = usePages("/v1/effects", { query: { state: "MANUAL_RECONCILIATION" } }, { every });
  return { approvals, inputs, unknown, count: approvals.items.length + inputs.items.length + unknown.items.length };
}
