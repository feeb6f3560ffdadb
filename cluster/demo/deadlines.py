"""The demo's last step: each contract's deadlines, and a calendar of them."""

from datetime import date

from cluster.cli.display import deadlines_display
from cluster.demo.files import DemoFiles
from cluster.demo.review import heading
from jurat.client import Collection


def list_deadlines(collection: Collection, files: DemoFiles) -> None:
    heading("Deadlines")
    today = date.today()
    page = collection.deadlines.between(today, wait=600)
    deadlines_display.dated(page, today, "en", with_working=False)
    deadlines_display.undated(page, "en")
    files.add("deadlines.ics", collection.deadlines.calendar(today), "The deadlines, for your calendar")
