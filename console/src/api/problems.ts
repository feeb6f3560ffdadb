/** Whatever is no success, as a sentence for the user. */
import { language, t } from "../language";
import { type FieldError, inWords } from "./fieldErrors";

export class Problem extends Error {
  constructor(
    message: string,
    /** 0 if there was no reply. */
    readonly status: number,
    /** What is wrong with single fields. A form shows each beside its field. */
    readonly fields: readonly { name: string; sentence: string }[] = [],
  ) {
    super(message);
  }

  get isPassing() {
    return this.status === 0 || this.status >= 502;
  }
}

/** For a form's `submit` to throw. */
export const fieldProblem = (name: string, sentence: string) => new Problem(sentence, 422, [{ name, sentence }]);

export const hasStatus = (error: unknown, ...statuses: number[]) =>
  error instanceof Problem && statuses.includes(error.status);

/** The server will not show this to the user, so asking again is no use. */
export const isRefusal = (error: unknown) => hasStatus(error, 403, 404);

/** Jurat failed or gave no reply. So the request was not at fault, and a write may have happened all the same. */
export const isOutage = (error: unknown) => error instanceof Problem && (error.status === 0 || error.status >= 500);

/** Gives up on a reply only when it is surely lost: to ask again sooner would add to a slow server's work. */
export function patience(moreSeconds = 0, signal?: AbortSignal | null) {
  const limit = AbortSignal.timeout((120 + moreSeconds) * 1000);
  return signal ? AbortSignal.any([signal, limit]) : limit;
}

export const unreachable = () => new Problem(t("Jurat cannot be reached. Check your connection."), 0);

const POSTED_READ = /\/v1\/(comparisons|collections\/[^/]+\/search)$/;

const unanswered = ({ method, url }: Request) =>
  new Problem(
    method === "GET" || POSTED_READ.test(url)
      ? t("Jurat did not answer in time. Try again in a moment.")
      : t("Jurat did not answer in time. It may have been done all the same, so look before you try again."),
    0,
  );

/** The console builds addresses from names, so a name is the likely fault. */
function unrouted({ url, status }: Response) {
  const sentence = url.includes("%2F")
    ? t("A name may not contain a slash.")
    : t("Jurat has nothing of that name. Check it, or reload the page.");
  return new Problem(sentence, status, [{ name: "name", sentence }]);
}

export async function problemIn(reply: Response) {
  const { status } = reply;
  const said = (await reply.json().catch(() => ({}))) as { detail?: string; code?: string; errors?: FieldError[] };
  if (said.code === "no-route") return unrouted(reply);
  if (said.errors?.length) {
    const fields = said.errors.map((it) => ({ name: it.location[1] ?? "", sentence: inWords(it, 2) }));
    return new Problem(said.errors.map((it) => inWords(it, 1)).join(" "), status, fields);
  }
  const unexplained = t("The server answered with error {status}. Try again, and tell the operator if it goes on.", {
    status,
  });
  return new Problem(said.detail ?? unexplained, status);
}

/** Like fetch, but whatever is no success is a Problem. */
export async function exchange(request: Request) {
  request.headers.set("Accept-Language", language);
  const reply = await fetch(request).catch((error: unknown) => {
    if (error instanceof DOMException && error.name === "TimeoutError") throw unanswered(request);
    throw request.signal.aborted ? error : unreachable();
  });
  if (!reply.ok) throw await problemIn(reply);
  return reply;
}
