/** A form from a list of fields. Its values are a request's body: what is left blank is left out. */
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { newKey } from "../api/client";
import { refresh } from "../api/queries";
import { t } from "../language";
import { Button, type Look } from "./Button";
import { Check, Labelled, OptionList, type Options, pairsOf } from "./Inputs";
import { Notice } from "./States";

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
type Typed = string | boolean | string[];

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

export interface FormProps<V> {
  fields: (Field<V> | false)[];
  /** `key` stays the same until it succeeds, so that a repeat after a lost reply does nothing twice. */
  submit: (values: V, key: string) => Promise<unknown>;
  /** For a PATCH: submits only the fields that the user changed, and null for one that they emptied. */
  onlyChanges?: boolean;
  verb?: string;
  verbLook?: Look["look"];
  children?: ReactNode;
}

function initialOf<V>({ kind, initial, options, optional }: Field<V>): Typed {
  if (kind === "check") return !!initial;
  if (kind === "checks") return (initial as string[] | undefined) ?? [];
  if (initial === undefined || initial === null) return (!optional && options && pairsOf(options)[0]?.[0]) || "";
  if (kind === "json") return JSON.stringify(initial, null, 2);
  return Array.isArray(initial) ? initial.join(", ") : String(initial);
}

function valueOf<V>({ kind, label }: Field<V>, typed: Typed): unknown {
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
      try {
        return JSON.parse(typed);
      } catch (error) {
        throw new Error(`${label}: ${(error as Error).message}`, { cause: error });
      }
    case "password":
    case "new-password":
    case "code":
      return typed;
    default:
      return typed.trim();
  }
}

function Input<V>({
  field,
  typed,
  first,
  onChange,
}: {
  field: Field<V>;
  typed: Typed;
  first: boolean;
  onChange: (typed: Typed) => void;
}) {
  const { kind = "text", label, options, optional, hint } = field;
  if (typeof typed === "boolean") {
    return (
      <div className="field">
        <Check label={label} checked={typed} onChange={onChange} />
        {hint && <small>{hint}</small>}
      </div>
    );
  }
  if (Array.isArray(typed)) {
    return (
      <fieldset className="field">
        <legend>{label}</legend>
        <div className="row">
          {pairsOf(options ?? []).map(([value, name]) => (
            <Check
              key={value}
              label={name}
              checked={typed.includes(value)}
              onChange={(on) => onChange(on ? [...typed, value] : typed.filter((it) => it !== value))}
            />
          ))}
        </div>
        {hint && <small>{hint}</small>}
      </fieldset>
    );
  }
  const shared = {
    value: typed,
    required: !optional,
    autoFocus: first,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const isSecret = kind.endsWith("password");
  return (
    <Labelled label={optional ? `${label}${t(" (optional)", "（可选）")}` : label} hint={hint}>
      {(ties) =>
        options ? (
          <select {...ties} {...shared}>
            {optional && <option value="">—</option>}
            <OptionList options={options} />
          </select>
        ) : ["area", "code", "json"].includes(kind) ? (
          <textarea
            {...ties}
            {...shared}
            className={kind === "area" ? "" : "mono"}
            spellCheck={kind === "area"}
            rows={3}
          />
        ) : (
          <input
            {...ties}
            {...shared}
            type={isSecret ? "password" : kind === "list" ? "text" : kind}
            step={kind === "number" ? "any" : undefined}
            autoComplete={kind === "password" ? "current-password" : isSecret || kind === "email" ? kind : "off"}
          />
        )
      }
    </Labelled>
  );
}

export function Form<V>({
  fields,
  submit,
  onlyChanges,
  verb = t("Save", "保存"),
  verbLook = "primary",
  children,
  cancel,
  focus = true,
}: FormProps<V> & { cancel?: () => void; focus?: boolean }) {
  const [changes, setChanges] = useState<Record<string, Typed>>({});
  const [key, setKey] = useState(newKey);
  const all = fields.filter((it) => !!it);
  const typed = Object.fromEntries(all.map((it) => [it.name, changes[it.name] ?? initialOf(it)]));
  const shown = all.filter((it) => it.when?.(typed as Record<keyof V, unknown>) ?? true);
  const sending = useMutation({
    async mutationFn() {
      const given = shown
        .filter((it) => !onlyChanges || typed[it.name] !== initialOf(it))
        .map((it) => [it.name, valueOf(it, typed[it.name] ?? "") ?? (onlyChanges ? null : undefined)]);
      await submit(Object.fromEntries(given.filter(([, value]) => value !== undefined)) as V, key);
      setKey(newKey());
    },
    onSettled: () => void refresh(),
  });
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        if (!sending.isPending) sending.mutate();
      }}
    >
      {children}
      {shown.map((it, at) => (
        <Input
          key={it.name}
          field={it}
          first={focus && at === 0}
          typed={typed[it.name] ?? ""}
          onChange={(value) => setChanges((were) => ({ ...were, [it.name]: value }))}
        />
      ))}
      {sending.error && <Notice tone="bad">{sending.error.message}</Notice>}
      <div className="row end">
        {cancel && <Button label={t("Cancel", "取消")} onPress={cancel} />}
        <Button type="submit" look={verbLook} label={verb} isPending={sending.isPending} />
      </div>
    </form>
  );
}
