import { BadgeCheck, EyeOff, Quote, Repeat1 } from "lucide-react";
import { Link } from "react-router";
import { t } from "../../language";
import { Public } from "./Entry";

const PROMISES = [
  [
    Quote,
    t("Quotations you can check", "引文均可核对"),
    t("Each opens the very words, in the version that was read.", "每条引文都指向所读版本中的原文。"),
  ],
  [
    EyeOff,
    t("It says what it has not read", "未读内容如实说明"),
    t("A blurred scan or a locked file is never passed over in silence.", "无法识别的扫描件或加密文件不会被悄悄略过。"),
  ],
  [
    Repeat1,
    t("No action repeated blindly", "绝不盲目重复操作"),
    t("An unknown outcome is looked up, or put to a person.", "结果未知时先核对，或交由人工处理。"),
  ],
  [
    BadgeCheck,
    t("People have the last word", "结论由人确认"),
    t(
      "A finding counts once admitted, and is flagged when its contract changes.",
      "结论经采纳后方才生效，合同变化时会被标记。",
    ),
  ],
] as const;

export default function Landing() {
  return (
    <Public>
      <div className="hero">
        <h1>{t("Contract review that shows its evidence", "有据可查的合同审阅")}</h1>
        <p>
          {t(
            "Ask, review and act on your documents, in English and Chinese, on your own servers.",
            "在您自己的服务器上，对中英文文档提问、审阅并采取行动。",
          )}
        </p>
        <Link className="button primary large" to="/login">
          {t("Sign in", "登录")}
        </Link>
      </div>
      <div className="cards">
        {PROMISES.map(([Icon, title, text]) => (
          <div key={title} className="card stack">
            <Icon className="accent" />
            <h2>{title}</h2>
            <p className="muted">{text}</p>
          </div>
        ))}
      </div>
    </Public>
  );
}
