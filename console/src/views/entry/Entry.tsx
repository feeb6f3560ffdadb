import { Languages } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { switchLanguage, t } from "../../language";
import { Brand } from "../../shell/Brand";
import { Button } from "../../ui/Button";

export const EMAIL = { name: "email", label: t("Email", "邮箱"), kind: "email" } as const;
export const NEW_PASSWORD = {
  name: "password",
  label: t("New password", "新密码"),
  kind: "new-password",
  hint: t("At least 10 characters.", "至少 10 个字符。"),
} as const;

export function Public({ children }: { children: ReactNode }) {
  return (
    <div className="public">
      <header>
        <Link to="/">
          <Brand />
        </Link>
        <Button look="quiet" icon={Languages} label={t("中文", "English")} onPress={switchLanguage} />
      </header>
      <main>{children}</main>
    </div>
  );
}

export function Entry({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Public>
      <div className="entry card stack">
        <h1>{title}</h1>
        {children}
      </div>
    </Public>
  );
}
