/** The login. Its refresh token is in localStorage; its access token is only in this page's memory. */
import { exchange, Problem } from "./problems";
import type { Grant } from "./types";

const LOGIN = "login";
const TENANT = "tenant";

let access: { token: Promise<string>; until: number } | undefined;

export const isSignedIn = () => localStorage.getItem(LOGIN) !== null;

/** Loads the page anew, so that nothing of the last user or tenant stays in memory. */
function restartAt(path: string) {
  history.replaceState(null, "", `/#${path}`);
  location.reload();
}

function remember(tenant: string | null) {
  // Each tab keeps its own tenant, and a new tab opens the latest.
  for (const storage of [sessionStorage, localStorage]) {
    if (tenant) storage.setItem(TENANT, tenant);
    else storage.removeItem(TENANT);
  }
}

export function enter(grant: Grant) {
  const wanted = sessionStorage.getItem("wanted");
  sessionStorage.removeItem("wanted");
  localStorage.setItem(LOGIN, grant.refresh_token);
  remember(grant.tenant);
  restartAt(wanted ?? "/");
}

export function returnHereAfterLogin() {
  const here = location.hash.slice(1);
  if (!here.startsWith("/login")) sessionStorage.setItem("wanted", here || "/");
}

export function switchTenant(tenant: string | null) {
  remember(tenant);
  restartAt("/");
}

export function leave() {
  localStorage.removeItem(LOGIN);
  localStorage.removeItem("setup");
  remember(null);
  restartAt("/login");
}

async function refreshed(): Promise<string> {
  const tenant = sessionStorage.getItem(TENANT) ?? localStorage.getItem(TENANT);
  const body = JSON.stringify({ refresh_token: localStorage.getItem(LOGIN) ?? "", tenant });
  try {
    const grant = (await (await exchange(new Request("/v1/auth/refresh", { method: "POST", body }))).json()) as Grant;
    if (grant.tenant) sessionStorage.setItem(TENANT, grant.tenant);
    return grant.access_token;
  } catch (error) {
    access = undefined;
    if (error instanceof Problem && error.status === 404 && tenant) switchTenant(null);
    if (error instanceof Problem && error.status === 401) {
      returnHereAfterLogin();
      leave();
    }
    throw error;
  }
}

function accessToken() {
  if (!access || access.until < Date.now()) access = { token: refreshed(), until: Date.now() + 600_000 };
  return access.token;
}

export async function authorized(request: Request): Promise<Response> {
  if (new URL(request.url).pathname.startsWith("/v1/auth/")) return exchange(request);
  request.headers.set("Authorization", `Bearer ${await accessToken()}`);
  try {
    return await exchange(request);
  } catch (error) {
    if (error instanceof Problem && error.status === 401) {
      // If the login has ended, or this tenant is no longer theirs, the refresh leads them out.
      access = undefined;
      await accessToken();
    }
    throw error;
  }
}

addEventListener("storage", (event) => {
  if (event.key === LOGIN) {
    sessionStorage.removeItem(TENANT);
    restartAt("/");
  }
});
