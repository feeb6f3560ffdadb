import { Stamp } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { address, api, bodyOf, once } from "../../api/client";
import { hasStatus } from "../../api/problems";
import { get, getRest, refresh, useAll } from "../../api/queries";
import { pause } from "../../api/streams";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Act } from "../../ui/Button";
import { Dialog, REASON } from "../../ui/Dialogs";
import { Form } from "../../ui/Form";
import { Notice } from "../../ui/States";
import { toast } from "../../ui/Toasts";
import { word } from "../../ui/words";
import { Unread } from "../library/Unread";
import { AcceptAll } from "./AcceptAll";
import { blockedBy, countsByTab, FINDING_TABS } from "./blockers";
import { allSent } from "./decisions";
import { outcomeOf, signature, titleOf, type View } from "./findings";

const BLOCKERS: Record<Schemas["Blocker"]["cause"], [what: string, tab: string]> = {
  blocked: [t("No document has been read"), "grid"],
  pending: [t("Documents still being read"), "grid"],
  empty: [t("Nothing has been asked"), "grid"],
  flagged: [t("Flagged findings, to review again"), "changes"],
  unreviewed: [t("Not reviewed yet"), "grid"],
  report: [t("Report sections that are out of date"), "report"],
  links: [t("Links to confirm or reject"), "links"],
  ask_more: [t("Findings on which more was asked"), "grid"],
  undecided: [t("Findings to decide"), "grid"],
  partial: [t("Documents not read in full"), "grid"],
};

/** A line for each blocker, or for each tab that its findings are in. */
const tasksOf = (view: View) =>
  view.blockers.flatMap(({ cause, count }) => {
    const [what, tab] = BLOCKERS[cause];
    if (cause !== "undecided" && cause !== "ask_more") return [{ what, count, to: tab }];
    return [...countsByTab(view, cause)].map(([tab, count]) => ({
      what: `${what} · ${FINDING_TABS[tab]}`,
      count,
      to: tab === "grid" ? `grid?decision=${cause}` : tab,
    }));
  });

function Blocked({ view, close }: { view: View; close: () => void }) {
  const matter = view.name;
  const undecided = () =>
    getRest("/v1/matters/{matter}/findings", { path: { matter }, query: { decision: "undecided", limit: 1000 } });
  return (
    <>
      <p>{t("To admit a review is to sign it off. These come first:")}</p>
      <div className="items">
        {tasksOf(view).map(({ what, count, to }) => (
          <Link key={what} className="item" to={address`/matters/${matter}/` + to} onClick={close}>
            <span className="grow">{what}</span>
            {count > 0 && <strong>{count}</strong>}
          </Link>
        ))}
      </div>
      <div className="row end">
        <AcceptAll
          matter={matter}
          label={t("Accept the rest in bulk")}
          fetchRest={blockedBy(view, "undecided") ? undecided : undefined}
        />
      </div>
    </>
  );
}

const LATEST_SHOWN = 3;

function LatestDecisions({ view }: { view: View }) {
  const { items } = useAll("/v1/matters/{matter}/findings", { path: { matter: view.name }, query: { limit: 1000 } });
  const latest = items
    .flatMap(({ decision, ...finding }) => (decision ? [{ ...finding, decision }] : []))
    .toSorted((a, b) => Date.parse(b.decision.at) - Date.parse(a.decision.at))
    .slice(0, LATEST_SHOWN);
  return (
    <Notice tone="warn">
      {t("The matter changed while this was open. Its latest decisions:")}
      <ul>
        {latest.map((it) => (
          <li key={it.id}>
            {[it.document, titleOf(view, it), word(outcomeOf(it.decision)), signature(it.decision)]
              .filter(Boolean)
              .join(" · ")}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function Admitting({ view, close }: { view: View; close: () => void }) {
  const [hasMoved, setMoved] = useState(false);
  // Here, so that it outlasts a blocker that comes and goes.
  const [reason, setReason] = useState("");
  const { name, version, blockers } = view;
  return (
    <>
      {hasMoved && <LatestDecisions view={view} />}
      {blockers.some((it) => it.cause !== "partial") ? (
        <Blocked view={view} close={close} />
      ) : version && !view.changed_since_admission ? (
        <p>
          {t("Nothing has changed since version {version} was admitted. ", { version })}
          <Link to={address`/matters/${name}/products`} onClick={close}>
            {t("Export or deliver it")}
          </Link>
        </p>
      ) : (
        <Signing key={blockers.length} {...{ view, reason, setReason, close }} onMoved={() => setMoved(true)} />
      )}
    </>
  );
}

interface SigningProps {
  view: View;
  reason: string;
  setReason: (reason: string) => void;
  onMoved: () => void;
  close: () => void;
}

function Signing({ view: first, reason, setReason, onMoved, close }: SigningProps) {
  const navigate = useNavigate();
  // What was on the screen when this opened. If the matter moves on meanwhile, the server refuses.
  const [view, setView] = useState(first);
  const { name: matter, input_hash, version, blockers } = view;
  const path = { matter };

  async function explain(error: Error): Promise<never> {
    const now = hasStatus(error, 409) ? await get("/v1/matters/{matter}", { path }) : view;
    if (now.input_hash === input_hash && now.version === version) throw error;
    setView(now);
    onMoved();
    throw new Error(t("Nothing was recorded. Look at what has changed, and then send it again."));
  }

  if (blockers.length) {
    return (
      <Form<Schemas["Reason"]>
        verb={t("Acknowledge")}
        fields={[{ ...REASON, label: t("Why may the report go without them?"), initial: reason }]}
        submit={({ reason }) => {
          setReason(reason);
          const body = { input_hash, reason };
          return api.POST("/v1/matters/{matter}/acknowledgements", { params: { path }, body }).catch(explain);
        }}
      >
        <Unread missing={view.readiness.missing} />
      </Form>
    );
  }
  async function admit(_: object, key: string) {
    const body = { expected_version: version, input_hash };
    const sent = api.POST("/v1/matters/{matter}/admissions", { params: { path, ...once(key) }, body });
    const receipt = await bodyOf(sent).catch(explain);
    toast(t("Admitted as version {version}.", { version: receipt.version }));
    close();
    await navigate(address`/matters/${matter}/products`);
  }
  const findings = Object.values(view.findings).reduce((a, b) => a + b, 0);
  return (
    <Form fields={[]} verb={t("Admit as version {version}", { version: version + 1 })} submit={admit} cancel={close}>
      <p>
        {t(
          "All is decided: {findings, plural, one {# finding} other {# findings}} on {contracts, plural, one {# contract} other {# contracts}}. Jurat checks every quotation, and records the result in your name. It is never rewritten.",
          { findings, contracts: view.contracts },
        )}
      </p>
    </Form>
  );
}

export function Admit({ view, isNext }: { view: View; isNext: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Act
        look={isNext ? "primary" : undefined}
        icon={Stamp}
        label={t("Admit")}
        act={() =>
          allSent()
            .then(() => refresh("/v1/matters"))
            .then(() => pause(0))
            .then(() => setOpen(true))
        }
      />
      {isOpen && (
        <Dialog title={t("Admit the review")} close={close}>
          <Admitting view={view} close={close} />
        </Dialog>
      )}
    </>
  );
}
