"""Adds the source's new messages to the catalogue, drops those that are gone, and lists what to translate."""

import sys

import polib

from configs.locales.extraction import entries_in, read_source
from jurat.infra.translations import CHINESE_CATALOGUE


def main() -> int:
    catalogue = polib.pofile(str(CHINESE_CATALOGUE), wrapwidth=0)
    earlier = {(it.msgctxt, it.msgid): it.msgstr for it in catalogue}
    messages = entries_in(read_source())
    catalogue[:] = [
        polib.POEntry(
            msgctxt=context,
            msgid=template,
            msgstr=earlier.get((context, template), ""),
            occurrences=[(min(message.paths), "")],
            comment="; ".join(f"{{{at}}}: {it[:60]}" for at, it in enumerate(message.values)),
        )
        for (context, template), message in sorted(
            messages.items(), key=lambda it: (min(it[1].paths), it[0][0] or "", it[0][1])
        )
    ]
    catalogue.save()
    for key in earlier.keys() - messages.keys():
        print(f"Dropped: {key[1]}\n         {earlier[key]}")
    for entry in catalogue.untranslated_entries():
        print(f"To translate: {entry.msgid}")
    return 1 if catalogue.untranslated_entries() else 0


sys.exit(main())
