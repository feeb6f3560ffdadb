/** Saves what a colleague may have changed meanwhile. The server refuses that, and the user then sees the change. */
import { useRef, useState } from "react";
import { hasStatus } from "../api/problems";
import { t } from "../language";
import { Act, Button } from "../ui/Button";
import { Change } from "../ui/Change";
import { Dialog } from "../ui/Dialogs";
import { asText } from "../ui/format";
import { toast } from "../ui/Toasts";
import { changedPlaces, merged } from "./lineEdits";

export interface Versioned<V> {
  version: number;
  value: V;
}

interface Document<V> {
  opened: Versioned<V>;
  draft: V;
  /** Puts a merged value in the editor. */
  show: (value: V) => void;
  latest: () => Promise<Versioned<V>>;
  put: (value: V, replaces: number) => Promise<{ version: number }>;
  /** Lays a value out in lines, in the same way whoever wrote it. */
  toText: (value: V) => string;
  fromText: (text: string) => V;
}

const without = (sign: string, lines: string[]) =>
  lines
    .filter((it) => !it.startsWith(sign))
    .map((it) => it.slice(1))
    .join("\n");

/** For an editor. `kept` is what it last read or saved, and `conflict` a dialog to render. */
export function useVersionedSave<V>({ opened, draft, show, latest, put, toText, fromText }: Document<V>) {
  const [kept, setKept] = useState(opened);
  const [theirs, setTheirs] = useState<Versioned<V>>();
  const close = () => setTheirs(undefined);

  async function saveOver(value: V, replaces: number) {
    try {
      setKept({ version: (await put(value, replaces)).version, value });
    } catch (error) {
      const now = hasStatus(error, 409) ? await latest().catch(deleted) : undefined;
      if (!now || now.version === replaces) throw error;
      return setTheirs(now);
    }
    if (value !== draft) show(value);
    close();
    toast(t("Saved"));
  }

  function deleted(error: unknown) {
    if (!hasStatus(error, 404)) throw error;
    return { version: 0, value: kept.value };
  }

  function dialog({ version, value }: Versioned<V>) {
    const [before, after] = [toText(kept.value), toText(value)];
    const both = version > 0 ? merged(before, toText(draft), after) : undefined;
    const title = version
      ? t("Someone has saved version {version}", { version })
      : t("Someone has deleted or renamed it");
    return (
      <Dialog wide title={title} close={close}>
        <p>{t("Your changes are not saved yet, and are still in the editor.")}</p>
        {changedPlaces(before, after).map((lines, at) => (
          <Change
            key={at}
            before={without("+", lines)}
            after={without("-", lines)}
            headings={[t("Before"), t("Their version")]}
          />
        ))}
        {version > 0 && both === undefined && (
          <p>{t("You both changed the same place, so one version must give way.")}</p>
        )}
        <div className="row end">
          <Button label={t("Go on editing")} onPress={close} />
          <Act label={t("Save only mine")} act={() => saveOver(draft, version)} />
          {both !== undefined && (
            <Act look="primary" label={t("Save both")} act={() => saveOver(fromText(both), version)} />
          )}
        </div>
      </Dialog>
    );
  }

  return { kept, save: () => saveOver(draft, kept.version), conflict: theirs && dialog(theirs) };
}

type Fields = Record<string, unknown>;

/**
 * For a form that sends only the fields that were changed. The check that it returns gives the version to replace.
 * If a colleague has changed one of the same fields, it first throws once, with their change.
 */
export function useFieldCheck(opened: Fields, labels: Record<string, string>) {
  const seen = useRef(opened);
  return (changes: Fields, now: Versioned<Fields>) => {
    const clashes = Object.keys(labels).flatMap((name) => {
      if (changes[name] === undefined) return [];
      const places = changedPlaces(asText(seen.current[name] ?? ""), asText(now.value[name] ?? ""));
      seen.current = { ...seen.current, [name]: now.value[name] };
      return places.length ? [labels[name], ...places.flat()] : [];
    });
    if (!clashes.length) return now.version;
    throw new Error(
      t("Someone has changed this meanwhile:\n{change}\nWhat you typed is kept. Save again to put it in its place.", {
        change: clashes.join("\n"),
      }),
    );
  };
}
