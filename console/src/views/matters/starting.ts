import { api, bodyOf, once } from "../../api/client";
import { exists } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { store } from "../../store";

export type Terms = Schemas["MatterTerms"];

const tried = new Set<string>();

export async function createMatter(matter: string, body: Terms, key: string) {
  const params = { path: { matter } };
  if (!tried.has(key + matter) && (await exists("/v1/matters/{matter}/terms", params))) {
    throw new Error(t("There is a matter of that name already.", "已存在同名事项。"));
  }
  tried.add(key + matter);
  await api.PUT("/v1/matters/{matter}", { params, body });
}

/** By matter, the review or report that this tab last began. */
const followed = store(new Map<string, string | undefined>(JSON.parse(sessionStorage.getItem("followed") ?? "[]")));

export const useFollowed = (matter: string) => followed.useValue().get(matter);

function follow(matter: string, run?: string) {
  followed.change((were) => new Map(were).set(matter, run));
  sessionStorage.setItem("followed", JSON.stringify([...followed.get()]));
}

/** Stops following a run that has ended, unless a later one has taken its place meanwhile. */
export function unfollow(matter: string, run: string) {
  if (followed.get().get(matter) === run) follow(matter);
}

/** By matter, what a review that waits for the user's word will cost. */
const estimates = store(new Map<string, Schemas["ReviewEstimate"] | undefined>());

export const useEstimate = (matter: string) => estimates.useValue().get(matter);

export function setEstimate(matter: string, estimate?: Schemas["ReviewEstimate"]) {
  estimates.change((were) => new Map(were).set(matter, estimate));
}

/** Starts a review at once if it calls no chat model. Otherwise the matter's page shows its cost, and asks. */
export async function startReview(matter: string) {
  const estimate = await bodyOf(api.POST("/v1/matters/{matter}/estimate", { params: { path: { matter } } }));
  if (estimate.requests || estimate.pending) setEstimate(matter, estimate);
  else await beginReview(matter);
}

/** A review does only what is missing, so a repeat is harmless. */
export async function beginReview(matter: string) {
  follow(matter, (await bodyOf(api.POST("/v1/matters/{matter}/reviews", { params: { path: { matter } } }))).id);
  setEstimate(matter);
}

export async function startReport(matter: string, body: Schemas["ReportOrder"], key: string) {
  follow(
    matter,
    (await bodyOf(api.POST("/v1/matters/{matter}/reports", { params: { path: { matter }, ...once(key) }, body }))).id,
  );
}
