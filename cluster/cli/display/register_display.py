"""How a register, and one contract's key terms, look in a terminal."""

from rich import box
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cluster.cli.display import search_display
from cluster.cli.display.terminal import count, out, plain
from jurat.client import RegisterPage
from jurat.infra.phrases import Language
from jurat.matters.content import Quotation
from jurat.register.items import RegisterItem, RegisterTerm
from jurat.register.labels import RegisterLabels

_COLUMNS = ("effective_date", "expiry_date", "renewal", "renewal_notice", "governing_law")
# A terminal gets one more of these for each `_COLUMN_CELLS` of its width beyond `_NARROW`.
_MORE_COLUMNS = ("contract_type", "liability_cap", "payment_terms", "renewal_term", "termination_notice")
_NARROW = 110
_COLUMN_CELLS = 15
_QUOTED_CHARACTERS = 600


def _value(name: str, term: RegisterTerm, say: RegisterLabels) -> Text:
    text = plain(say.value(name, term))
    if term.correction:
        return (
            Text(f"{text} !", "bold red") if term.correction.contract_changed else Text(f"{text} *", "yellow")
        )
    return Text(text, "dim" if term.value is None else "")


def _heading(item: RegisterItem, say: RegisterLabels, *, with_parties: bool) -> Text:
    lines = [Text(plain(item.document), "cyan")]
    if with_parties and item.status != "pending":
        name = "counterparty" if item.counterparty and item.counterparty.value else "parties"
        lines.append(Text.assemble((f"{say(name)}: ", "dim"), _value(name, item.terms[name], say)))
    lines += [Text(plain(it), "dim") for it in say.family(item)]
    lines += [
        Text(plain(it.reason if it.document == item.document else f"{it.document}: {it.reason}"), "yellow")
        for it in item.missing
    ]
    return Text("\n").join(lines)


def table(page: RegisterPage, language: Language) -> None:
    say = RegisterLabels(language)
    shown = {*_COLUMNS, *_MORE_COLUMNS[: max(0, out.width - _NARROW) // _COLUMN_CELLS]}
    if page.items:
        names = [name for name in page.items[0].terms if name in shown]
        grid = Table(
            box=box.HORIZONTALS, show_lines=True, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
        )
        grid.add_column(say("contract"), overflow="fold")
        for name in names:
            grid.add_column(
                say(name), overflow="fold", min_width=10 if name.endswith("_date") else 9, max_width=13
            )
        for item in page.items:
            cells = (_value(name, item.terms[name], say) for name in names)
            grid.add_row(_heading(item, say, with_parties=True), *cells)
        out.print(grid)
        out.print()
    corrected = [(item, name, it) for item in page.items for name, it in item.terms.items() if it.correction]
    for item, name, term in corrected:
        if term.correction and term.correction.contract_changed:
            line = (
                f"! {item.document} · {say(name)}: {say.value(name, term)}. {say.correction(name, term)[-1]}"
            )
            out.print(plain(line), style="red", soft_wrap=True)
    if corrected:
        out.print(f"* {say('corrected')}", style="dim")
    out.print(f"{count(page.contracts, 'contract')}. {say('legend', page.not_contracts)}", soft_wrap=True)
    if page.in_progress:
        out.print(say("in_progress"), style="yellow")
    search_display.readiness(page.readiness)


def quoted(cited: Quotation, say: RegisterLabels) -> list[Text]:
    quote = " ".join(cited.quote.split())
    quote = quote if len(quote) <= _QUOTED_CHARACTERS else f"{quote[:_QUOTED_CHARACTERS]}…"
    return [Text(plain(f"“{quote}”"), "italic"), Text(plain(say.source(cited)), "dim")]


def contract(item: RegisterItem, language: Language) -> None:
    say = RegisterLabels(language)
    out.print(_heading(item, say, with_parties=False), soft_wrap=True)
    for name, term in item.terms.items():
        out.print(
            Text.assemble("\n", (say(name), "bold"), (f" ({name})", "dim"), ": ", _value(name, term, say))
        )
        read = (term.correction and term.correction.extracted) or term
        lines = [Text(plain(it), "yellow") for it in say.correction(name, term)]
        lines += [Text(plain(read.working))] if read.working else []
        for cited in read.citations:
            lines += quoted(cited, say)
        for line in lines:
            out.print(Padding(line, (0, 0, 0, 2), expand=False))
