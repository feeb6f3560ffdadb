import { t } from "../language";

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

export const unreachable = () =>
  new Problem(t("Jurat cannot be reached. Check your connection.", "无法连接 Jurat，请检查网络。"), 0);

export async function problemIn(reply: Response) {
  const said = (await reply.json().catch(() => ({}))) as { detail?: string };
  return new Problem(said.detail?.replaceAll(/(^|; )body[.:] ?/g, "$1") ?? `HTTP ${reply.status}`, reply.status);
}

/** Like fetch, but whatever is no success is a Problem. */
export async function exchange(request: Request) {
  const reply = await fetch(request).catch((error: unknown) => {
    throw request.signal.aborted ? error : unreachable();
  });
  if (!reply.ok) throw await problemIn(reply);
  return reply;
}
