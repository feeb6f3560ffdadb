import { exchange } from "../../api/problems";
import { t } from "../../language";
import { put } from "./uploads";

const FILES = import.meta.glob<string>("../../../../configs/samples/*", {
  query: "?url",
  import: "default",
  eager: true,
});

export const SAMPLES = t("Samples", "示例");
export const SAMPLE_QUESTION = t("What is the limit on a party's liability?", "逾期付款应当承担什么违约责任？");

export const addSamples = () =>
  Promise.all(
    Object.entries(FILES).map(async ([path, url]) =>
      put(SAMPLES, path.slice(path.lastIndexOf("/") + 1), await (await exchange(new Request(url))).blob()),
    ),
  );
