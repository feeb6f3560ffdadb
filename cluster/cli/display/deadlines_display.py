"""How deadlines look in a terminal."""

from datetime import date

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cluster.cli.display.register_display import quoted
from cluster.cli.display.terminal import out, plain
from jurat.deadlines.items import DeadlinePage
from jurat.deadlines.wording import DeadlineWords
from jurat.infra.phrases import Language

_URGENT_DAYS = 30


def dated(page: DeadlinePage, today: date, language: Language, *, with_working: bool) -> None:
    say, grid = DeadlineWords(language), Table.grid(padding=(0, 2, 0, 0))
    grid.add_column(no_wrap=True)
    grid.add_column(no_wrap=True, style="dim")
    grid.add_column(overflow="fold")
    for item in page.items:
        left = (item.date - today).days
        is_urgent = item.kind in ("notice", "option") and 0 <= left <= _URGENT_DAYS
        lines = [Text.assemble(item.title, " · ", (plain(item.document), "cyan"))]
        if with_working:
            lines += [Text(plain(it)) for it in item.working.splitlines()[1:]]
            lines += [*(line for it in item.citations for line in quoted(it, say.register)), Text()]
        day = Text(str(item.date), "bold red" if is_urgent else "bold")
        grid.add_row(day, say.days_left(left), Text("\n").join(lines))
    out.print(grid if page.items else say("none"), end="\n")
    out.print()


def undated(page: DeadlinePage, language: Language) -> None:
    say = DeadlineWords(language)
    for heading, style in (("undated", "yellow"), ("open_ended", "bold")):
        contracts = [it for it in page.undated if (it.status == "open_ended") == (heading == "open_ended")]
        if contracts:
            out.print(say(heading), style=style)
            for contract in contracts:
                out.print(Padding(plain(say.undated(contract)), (0, 0, 0, 2), expand=False))
            out.print()
    others = say("not_contracts", page.not_contracts) if page.not_contracts else None
    out.print(say.sentences([say("counted", page.contracts, page.ended), others]), style="dim")
