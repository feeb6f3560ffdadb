import { Copy, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button as AriaButton, type ButtonProps } from "react-aria-components";
import { useAction } from "../api/queries";
import { t } from "../language";
import { toast } from "./Toasts";

export interface Look {
  label: string;
  icon?: LucideIcon;
  look?: "primary" | "quiet" | "danger";
  /** Shows the icon alone. */
  bare?: boolean;
  isDisabled?: boolean;
}

type Props = Look & Omit<ButtonProps, "children"> & { children?: ReactNode };

export function Button({ label, icon: Icon, look, bare, isPending, onPress, children, ...rest }: Props) {
  return (
    <AriaButton
      className={`button ${look ?? (bare ? "quiet" : "")} ${bare ? "icon" : ""}`}
      aria-label={bare ? label : undefined}
      aria-disabled={isPending || undefined}
      onPress={isPending ? undefined : onPress}
      {...rest}
    >
      {Icon && <Icon>{bare && <title>{label}</title>}</Icon>}
      {!bare && label}
      {children}
    </AriaButton>
  );
}

export function Act({ act, done, ...look }: Look & { act: () => Promise<unknown>; done?: string }) {
  const action = useAction(act, done);
  return <Button {...look} isPending={action.isPending} onPress={() => action.mutate()} />;
}

export function Copyable({ text }: { text: string }) {
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      toast(t("Copied", "已复制"));
    } catch {
      toast(t("The browser refused. Select the text and copy it.", "浏览器不允许复制，请手动选中后复制。"), "bad");
    }
  }
  return (
    <div className="copyable">
      <code>{text}</code>
      <Button bare icon={Copy} label={t("Copy", "复制")} onPress={copy} />
    </div>
  );
}
