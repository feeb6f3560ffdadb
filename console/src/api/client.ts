import createClient from "openapi-fetch";
import { t } from "../language";
import type { paths } from "./schema";
import { authorized } from "./session";

/** JavaScript rounds a long whole number, such as a 64-bit id, as soon as it reads it. */
export const exactJson = (value: unknown) =>
  JSON.stringify(value, (name, it: unknown) => {
    if (!Number.isInteger(it) || Number.isSafeInteger(it)) return it;
    throw new Error(
      t(
        `A browser would round the number in “${name}”. Write it in quotes, or use the API.`,
        `浏览器会舍入“${name}”中的数字。请为其加引号，或改用 API。`,
      ),
    );
  });

export const api = createClient<paths>({ fetch: authorized, bodySerializer: exactJson });

/** A failure has been thrown by now, so there is a body. */
export async function bodyOf<T>(reply: Promise<{ data?: T }>) {
  return (await reply).data as T;
}

/** Joins the parts of an address, with each value escaped. */
export const address = (fixed: TemplateStringsArray, ...values: (string | number)[]) =>
  String.raw({ raw: fixed }, ...values.map(encodeURIComponent));

export const fetched = (url: string, init?: RequestInit) => authorized(new Request(url, init));

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const once = (key: string) => ({ header: { "idempotency-key": key } });

export function save(name: string, content: Blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function download(url: string, fallbackName = "download") {
  const reply = await fetched(url);
  const named = reply.headers.get("content-disposition")?.split("UTF-8''")[1];
  save(named ? decodeURIComponent(named) : fallbackName, await reply.blob());
}
