/** A form's fields, and the way from what is typed in them to a request's body. */
import { MISSING, NOT_A_DATE, NOT_A_NUMBER, NOT_A_URL, NOT_AN_EMAIL, NOT_CHOSEN } from "../api/fieldErrors";
import { t } from "../language";
import { type Options, pairsOf } from "./Inputs";

type Kind =
  | "text"
  | "email"
  | "password"
  | "new-password"
  | "url"
  | "number"
  | "date"
  | "time"
  | "datetime-local"
  | "area"
  | "code"
  | "json"
  | "list"
  | "check"
  | "checks";
export type Typed = string | boolean | string[];

export interface Field<V> {
  name: keyof V & string;
  label: string;
  kind?: Kind;
  options?: Options;
  initial?: unknown;
  optional?: boolean;
  hint?: string;
  when?: (typed: Partial<Record<keyof V, unknown>>) => boolean;
}

export function initialOf<V>({ kind, initial, options, optional }: Field<V>): Typed {
  if (kind === "check") return !!initial;
  if (kind === "checks") return (initial as string[] | undefined) ?? [];
  if (initial === undefined || initial === null) return (!optional && options && pairsOf(options)[0]?.[0]) || "";
  if (kind === "json") return JSON.stringify(initial, null, 2);
  return Array.isArray(initial) ? initial.join(", ") : String(initial);
}

/** What some fields start with, a line for each that is not blank. */
export const inWords = <V>(fields: Field<V>[]) =>
  fields
    .flatMap((field) => {
      const [held, names] = [initialOf(field), new Map(pairsOf(field.options ?? []))];
      if (typeof held === "boolean") return held ? field.label : [];
      const values = [held].flat().flatMap((it) => names.get(it) ?? it.split("\n").filter(Boolean));
      return values.length ? field.label + t(": ") + values.join(t(", ")) : [];
    })
    .join("\n");

/** What a field holds. A choice that is no longer offered is dropped, since the list would show another. */
export function typedIn<V>(field: Field<V>, changed?: Typed): Typed {
  const isGone =
    !!changed &&
    typeof changed === "string" &&
    !!field.options &&
    !pairsOf(field.options).some(([it]) => it === changed);
  return changed === undefined || isGone ? initialOf(field) : changed;
}

export function valueOf<V>({ kind }: Field<V>, typed: Typed): unknown {
  if (typeof typed !== "string") return typed;
  if (!typed.trim()) return undefined;
  switch (kind) {
    case "number":
      return Number(typed);
    case "date":
      return new Date(`${typed}T23:59:59`).toISOString();
    case "list":
      return typed
        .split(/[,，;；、\n]/)
        .map((it) => it.trim())
        .filter(Boolean);
    case "json":
      return JSON.parse(typed);
    case "password":
    case "new-password":
    case "code":
      return typed;
    default:
      return typed.trim();
  }
}

/** Says why a field cannot be sent, if it cannot. `validity` is the browser's verdict on its input. */
export function faultOf<V>(field: Field<V>, typed: Typed, validity?: ValidityState) {
  const { kind, optional, options } = field;
  if (validity?.badInput) return kind === "number" ? NOT_A_NUMBER : NOT_A_DATE;
  if (validity?.typeMismatch) return kind === "email" ? NOT_AN_EMAIL : NOT_A_URL;
  try {
    if (valueOf(field, typed) !== undefined || optional) return undefined;
    return options ? NOT_CHOSEN : MISSING;
  } catch (error) {
    return kind === "json" ? t("This is not valid JSON. ") + (error as Error).message : NOT_A_DATE;
  }
}
