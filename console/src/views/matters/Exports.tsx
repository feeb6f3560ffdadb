import { Download } from "lucide-react";
import { address, download } from "../../api/client";
import { t } from "../../language";
import { Act } from "../../ui/Button";

export const FORMATS: [string, string][] = [
  ["pdf", "PDF"],
  ["docx", "Word"],
  ["xlsx", "Excel"],
  ["md", "Markdown"],
  ["bundle", t("Signed bundle", "签名包")],
];

/** With no `product`, of the draft. */
export function Exports({
  matter,
  product,
  most = FORMATS.length,
}: {
  matter: string;
  product?: number;
  most?: number;
}) {
  return FORMATS.slice(0, most)
    .filter(([format]) => product || format !== "bundle")
    .map(([format, label]) => (
      <Act
        key={format}
        icon={Download}
        label={label}
        act={() =>
          download(address`/v1/matters/${matter}/export?format=${format}` + (product ? `&product=${product}` : ""))
        }
      />
    ));
}
