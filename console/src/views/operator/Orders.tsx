import { ReceiptText } from "lucide-react";
import { api, once } from "../../api/client";
import { usePages } from "../../api/queries";
import type { Order } from "../../api/types";
import { t } from "../../language";
import { State } from "../../ui/Badge";
import { Dialog, FormButton, Opens, REASON } from "../../ui/Dialogs";
import { moment, money, unitsIn } from "../../ui/format";
import { Empty } from "../../ui/States";
import { Table } from "../../ui/Table";
import { ORDER_COLUMNS } from "../organisation/Buying";

function Refunds({ id, amount, refunded, currency }: Order) {
  const path = { order: id };
  const refunds = usePages("/v1/operator/orders/{order}/refunds", { path }, { every: 5000 });
  const units = unitsIn(currency);
  const refund = ({ sum, reason }: { sum: number; reason: string }, key: string) =>
    api.POST("/v1/operator/orders/{order}/refunds", {
      params: { path, ...once(key) },
      body: { amount: Math.round(sum * units), reason },
    });
  return (
    <>
      <Table
        pages={refunds}
        by={(it) => it.id}
        empty={t("No refunds", "暂无退款")}
        columns={[
          [t("Reason", "理由"), (it) => it.reason],
          [
            t("State", "状态"),
            (it) => (
              <>
                <State of={it.state} />
                <small>{it.detail}</small>
              </>
            ),
          ],
          [t("Amount", "金额"), (it) => money(it.amount, currency), "number"],
          [t("When", "时间"), (it) => moment(it.created_at), "tight"],
        ]}
      />
      <div className="row end">
        <FormButton
          isDisabled={refunded >= amount}
          label={t("Refund", "退款")}
          verb={t("Send the money back", "退还款项")}
          verbLook="danger"
          submit={refund}
          fields={[
            {
              name: "sum",
              label: t(`Amount in ${currency}`, `金额（${currency}）`),
              kind: "number",
              initial: (amount - refunded) / units,
            },
            REASON,
          ]}
        />
      </div>
    </>
  );
}

export function Orders() {
  const orders = usePages("/v1/operator/orders", { query: { limit: 50 } });
  return (
    <Table
      pages={orders}
      by={(it) => it.id}
      empty={<Empty icon={ReceiptText} title={t("No orders yet", "还没有订单")} />}
      columns={[
        [t("Tenant", "租户"), (it) => it.tenant],
        ...ORDER_COLUMNS,
        [
          "",
          (it) =>
            it.state === "PAID" && (
              <Opens label={t("Refunds", "退款")}>
                {(close) => (
                  <Dialog wide title={`#${it.number} · ${it.tenant}`} close={close}>
                    <Refunds {...it} />
                  </Dialog>
                )}
              </Opens>
            ),
        ],
      ]}
    />
  );
}
