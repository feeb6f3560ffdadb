/** What to offer the user. The server decides what they may really do. */
import { useAll, useGet } from "./queries";

export function useRights() {
  const me = useGet("/v1/me").data;
  const account = useGet("/v1/account").data;
  const spaces = useAll("/v1/spaces", {}, { enabled: me?.role === "viewer" }).items;
  const isSeated = spaces.some((it) => me && (it.members[me.user] ?? "viewer") !== "viewer");
  return {
    user: account?.user,
    tenant: me?.tenant,
    role: me?.role,
    writes: !!me && (me.role !== "viewer" || isSeated),
    assisted: !!me && me.role !== "viewer",
    administers: me?.role === "owner" || me?.role === "admin",
    operates: !!account?.operator,
  };
}
