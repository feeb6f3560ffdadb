/** A collection's deadlines as a list or a calendar, and the contracts whose dates are not known. */
import { Bell, CalendarClock, Download, Rss, X } from "lucide-react";
import { useRef, useState } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";
import { address, download } from "../../api/client";
import { useGet, usePages, useRefreshOnChange } from "../../api/queries";
import type { GetPath } from "../../api/types";
import { language, t } from "../../language";
import "../../styles/deadlines.css";
import { Act, Button } from "../../ui/Button";
import { Dialog, Opens } from "../../ui/Dialogs";
import { useParam } from "../../ui/hooks";
import { Scrolled } from "../../ui/Page";
import { Empty, Loaded, Notice } from "../../ui/States";
import { More } from "../../ui/Table";
import type { TermName } from "../library/keyTerms";
import { TermPanel } from "../library/TermPanel";
import { isMonth, monthOf, today } from "./days";
import { ComingDeadlines } from "./DeadlineList";
import { DeadlinePanel } from "./DeadlinePanel";
import { Feeds } from "./Feeds";
import { type Deadline, DEADLINES, keyOf } from "./kinds";
import { Month } from "./Month";
import { Reminders } from "./Reminders";
import { Undated } from "./Undated";

const PAGE = 100;
const LISTINGS: GetPath[] = [DEADLINES];

interface ChosenTerm {
  document: string;
  name: TermName;
}

function RegisterTerm({ collection, document, name, close }: ChosenTerm & { collection: string; close: () => void }) {
  const query = useGet("/v1/collections/{collection}/register/{name}", {
    path: { collection, name: document },
    query: { wait: 0 },
  });
  const item = query.data;
  if (item) return <TermPanel {...{ collection, item, name, close }} term={item[name]} />;
  return (
    <div className="beside">
      <div className="finding row end">
        <Button bare icon={X} label={t("Close")} onPress={close} />
      </div>
      <Loaded query={query}>{() => null}</Loaded>
    </div>
  );
}

function Toolbar({
  collection,
  month,
  turnTo,
}: {
  collection: string;
  month: string;
  turnTo: (month: string) => void;
}) {
  const [reminders, feeds] = [t("Reminders"), t("Subscribe")];
  const file = address`/v1/collections/${collection}/deadlines?format=ics&from=${today()}&language=${language}`;
  return (
    <div className="toolbar">
      <ToggleButtonGroup
        className="segments"
        aria-label={t("View")}
        disallowEmptySelection
        selectedKeys={[month ? "calendar" : "list"]}
        onSelectionChange={(keys) => turnTo(keys.has("list") ? "" : month || monthOf(today()))}
      >
        <ToggleButton id="list">{t("List")}</ToggleButton>
        <ToggleButton id="calendar">{t("Calendar")}</ToggleButton>
      </ToggleButtonGroup>
      <span className="grow" />
      <Opens icon={Bell} label={reminders}>
        {(close) => (
          <Dialog title={reminders} close={close}>
            <Reminders collection={collection} />
          </Dialog>
        )}
      </Opens>
      <Opens icon={Rss} label={feeds}>
        {(close) => (
          <Dialog title={feeds} close={close}>
            <Feeds collection={collection} />
          </Dialog>
        )}
      </Opens>
      <Act icon={Download} label={t("Calendar file")} act={() => download(file)} />
    </div>
  );
}

export default function Deadlines({ collection }: { collection: string }) {
  const [typed, turnTo] = useParam("month");
  const month = isMonth(typed) ? typed : "";
  const query = { from: today(), language, limit: PAGE, wait: 0 };
  const [isPolling, setPolling] = useState(false);
  const pages = usePages(DEADLINES, { path: { collection }, query }, { every: isPolling && 2000 });
  const [first, last] = [pages.data?.pages[0], pages.data?.pages.at(-1)];
  if (!!first?.in_progress !== isPolling) setPolling(!isPolling);
  // A month's own query is not repeated, so it catches up when the reading ends.
  useRefreshOnChange(first?.in_progress, LISTINGS);

  const [chosen, choose] = useState<Deadline | ChosenTerm>();
  const deadline = chosen && "date" in chosen ? chosen : undefined;
  const choosing = { opened: deadline && keyOf(deadline), open: choose };
  const close = () => choose(undefined);
  const undated = useRef<HTMLDivElement>(null);
  const lacking = first?.lacking_dates;

  return (
    <>
      <div className="pane">
        <Toolbar {...{ collection, month, turnTo }} />
        <Scrolled>
          <Loaded query={pages}>
            {() => (
              <>
                {!!lacking && (
                  <Notice tone="warn">
                    {first?.in_progress
                      ? t("Some contracts are still being read.")
                      : t(
                          "Some dates of {lacking, plural, one {# contract} other {# contracts}} could not be worked out.",
                          { lacking },
                        )}{" "}
                    <button className="link" onClick={() => undated.current?.focus()}>
                      {t("See which")}
                    </button>
                  </Notice>
                )}
                {month ? (
                  <Month {...{ collection, month, turnTo }} coming={pages.items} {...choosing} />
                ) : pages.items.length ? (
                  <>
                    <ComingDeadlines items={pages.items} {...choosing} />
                    {last?.items.length === PAGE && <More pages={pages} />}
                  </>
                ) : (
                  <Empty
                    icon={CalendarClock}
                    title={t("No deadline is known")}
                    text={t("The end of each contract's term, and its last day for notice, are listed here.")}
                  />
                )}
                {first && (
                  <>
                    <small>
                      {t("Contracts: {contracts}. Ended already: {ended}. ", {
                        contracts: first.contracts,
                        ended: first.ended,
                      })}
                      {first.not_contracts > 0 &&
                        t("Left out as no contract: {notContracts}. The Register lists them. ", {
                          notContracts: first.not_contracts,
                        })}
                      {!month && t("The list covers a year, or up to the end of a contract's term.")}
                    </small>
                    <Undated
                      ref={undated}
                      contracts={pages.data?.pages.flatMap((it) => it.undated) ?? []}
                      openTerm={(document, name) => choose({ document, name })}
                    />
                    {last?.undated.length === PAGE && <More pages={pages} />}
                  </>
                )}
              </>
            )}
          </Loaded>
        </Scrolled>
      </div>
      {chosen &&
        ("date" in chosen ? (
          <DeadlinePanel
            key={keyOf(chosen)}
            {...{ collection, close }}
            deadline={chosen}
            openTerm={(name) => choose({ document: chosen.document, name })}
          />
        ) : (
          <RegisterTerm key={`${chosen.name} ${chosen.document}`} {...{ collection, close }} {...chosen} />
        ))}
    </>
  );
}
