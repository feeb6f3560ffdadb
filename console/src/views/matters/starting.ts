import { api, bodyOf, once } from "../../api/client";
import { fieldProblem } from "../../api/problems";
import { exists } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { keptStore, store } from "../../store";
import { toast } from "../../ui/Toasts";

export type Terms = Schemas["MatterTerms"];

const tried = new Set<string>();

export async function createMatter(matter: string, body: Terms, key: string) {
  const params = { path: { matter } };
  if (!tried.has(key + matter) && (await exists("/v1/matters/{matter}/terms", params))) {
    throw fieldProblem("name", t("There is a matter of that name already."));
  }
  tried.add(key + matter);
  await api.PUT("/v1/matters/{matter}", { params, body });
}

/** By matter, the review or report that this tab last began. */
const followed = keptStore<[matter: string, run: string][]>("followed", []);

export const useFollowed = (matter: string) => new Map(followed.useValue()).get(matter);

function follow(matter: string, run: string) {
  followed.change((were) => [...new Map(were).set(matter, run)]);
}

/** Stops following a run that has ended. A later one of its matter is followed still. */
export function unfollow(run: string) {
  followed.change((were) => were.filter(([, it]) => it !== run));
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

/** For a change that is saved already, and so must not be reported as failed if its review cannot start. */
export const reviewAfterChange = (matter: string) =>
  startReview(matter).catch(({ message }: Error) =>
    toast(t("It is saved, but the review did not start. {message} Then choose “Review again”.", { message }), "bad"),
  );

/** A matter's terms as they are now, with the tag by which the server knows them. */
export async function latestTerms(matter: string) {
  const { data, response } = await api.GET("/v1/matters/{matter}/terms", { params: { path: { matter } } });
  return { terms: data as Terms, tag: response.headers.get("etag") ?? undefined };
}

export type SeenTerms = Awaited<ReturnType<typeof latestTerms>>;

/** Changes some terms and reviews again. The server refuses if they are no longer those that it starts from. */
export async function changeTerms(matter: string, how: (now: Terms) => Partial<Terms>, seen?: SeenTerms) {
  const { terms, tag } = seen ?? (await latestTerms(matter));
  const params = { path: { matter }, header: { "if-match": tag } };
  await api.PUT("/v1/matters/{matter}", { params, body: { ...terms, ...how(terms) } });
  await reviewAfterChange(matter);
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
