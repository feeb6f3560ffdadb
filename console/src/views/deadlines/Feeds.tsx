/** The user's own calendar feeds of a collection. */
import { Plus } from "lucide-react";
import { api, bodyOf, once } from "../../api/client";
import { usePages } from "../../api/queries";
import { language, t } from "../../language";
import { Copyable } from "../../ui/Button";
import { FormButton, NAME, Remove } from "../../ui/Dialogs";
import { moment } from "../../ui/format";
import { Table } from "../../ui/Table";

const FEEDS = "/v1/collections/{collection}/feeds";

export function Feeds({ collection }: { collection: string }) {
  const path = { collection };
  const feeds = usePages(FEEDS, { path });
  async function create({ name }: { name: string }, key: string) {
    const made = await bodyOf(api.POST(FEEDS, { params: { path, ...once(key) }, body: { name, language } }));
    return (
      <>
        <p>
          {t(
            "In your calendar program, add a calendar from this address. Copy it now: it is not shown again.",
            "请在日历应用中通过此地址添加日历。请立即复制，之后不再显示。",
          )}
        </p>
        <Copyable text={location.origin + made.path} />
        <small>
          {t(
            "A calendar that runs on the web, such as Google's, can read it only if Jurat can be reached from the internet.",
            "云端日历（如 Google 日历）只有在 Jurat 可从互联网访问时才能读取。",
          )}
        </small>
      </>
    );
  }
  return (
    <>
      <p className="muted">
        {t(
          "A feed keeps your calendar up to date as contracts change. Anyone who has its address can read the deadlines.",
          "订阅后，合同变动时日历会随之更新。任何持有订阅地址的人都能读取这些期限。",
        )}
      </p>
      <Table
        pages={feeds}
        by={(it) => it.id}
        empty={t("You have no feeds of this collection.", "您在此文档集中还没有订阅。")}
        columns={[
          [NAME.label, (it) => it.name],
          [t("Made", "创建时间"), (it) => moment(it.created_at)],
          [
            "",
            (it) => (
              <Remove
                verb={t("Revoke", "吊销")}
                what={it.name}
                text={t("Its address stops working at once.", "该订阅地址将立即失效。")}
                act={() => api.DELETE(`${FEEDS}/{feed}`, { params: { path: { collection, feed: it.id } } })}
              />
            ),
          ],
        ]}
      />
      <div className="row end">
        <FormButton
          look="primary"
          icon={Plus}
          label={t("New feed", "新建订阅")}
          verb={t("Create", "创建")}
          submit={create}
          fields={[{ ...NAME, initial: t("My calendar", "我的日历") }]}
        />
      </div>
    </>
  );
}
