import { t } from "../../language";
import { ORGANISATION } from "../../shell/places";
import { TabbedPage } from "../../ui/Page";
import { Audit } from "./Audit";
import { Billing } from "./Billing";
import { Holds } from "./Holds";
import { Keys } from "./Keys";
import { Members } from "./Members";
import { Models } from "./Models";
import { Policy } from "./Policy";
import { Spaces } from "./Spaces";
import { Tools } from "./Tools";

const VIEWS = {
  members: Members,
  spaces: Spaces,
  keys: Keys,
  models: Models,
  tools: Tools,
  policy: Policy,
  holds: Holds,
  audit: Audit,
  billing: Billing,
};

export default function Organisation() {
  return <TabbedPage title={t("Organisation", "组织")} base="/organisation" tabs={ORGANISATION} views={VIEWS} />;
}
