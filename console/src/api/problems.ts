import { language, t } from "../language";

export class Problem extends Error {
  constructor(
    message: string,
    /** 0 if there was no reply. */
    readonly status: number,
  ) {
    super(message);
  }

  get isPassing() {
    return this.status === 0 || this.status >= 502;
  }
}

/** The server will not show this to the user, so asking again is no use. */
export const isRefusal = (error: unknown) => error instanceof Problem && [403, 404].includes(error.status);

/** Gives up on a reply only when it is surely lost: to ask again sooner would add to a slow server's work. */
export const patience = (waitSeconds = 0) => AbortSignal.timeout((120 + waitSeconds) * 1000);

export const unreachable = () =>
  new Problem(t("Jurat cannot be reached. Check your connection.", "无法连接 Jurat，请检查网络。"), 0);

export async function problemIn(reply: Response) {
  const said = (await reply.json().catch(() => ({}))) as { detail?: string; code?: string };
  if (said.code === "last-owner" && language === "zh")
    said.detail = "该用户已是最后一位能够登录的所有者。请先将另一位有密码或单点登录的成员设为所有者。";
  return new Problem(said.detail?.replaceAll(/(^|; )body[.:] ?/g, "$1") ?? `HTTP ${reply.status}`, reply.status);
}

/** Like fetch, but whatever is no success is a Problem. */
export async function exchange(request: Request) {
  const reply = await fetch(request).catch((error: unknown) => {
    if (error instanceof DOMException && error.name === "TimeoutError")
      throw new Problem(t("Jurat did not answer in time.", "Jurat 未能及时响应。"), 0);
    throw request.signal.aborted ? error : unreachable();
  });
  if (!reply.ok) throw await problemIn(reply);
  return reply;
}
