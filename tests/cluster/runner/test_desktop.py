"""The desktop window, drawn off screen."""

import subprocess
import sys

import pytest

from tests.support.platforms import clean_environment, until
from tests.support.terminal import call

# Logs in as the console does, and answers the first dialog with Enter and the second with "Allow".
USER = """
import json, sys
from pathlib import Path
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox
from cluster.runner.desktop import DesktopWindow
from cluster.runner.calls import Permissions

url, folder, login = sys.argv[1:]
application = QApplication(["test"])
window = DesktopWindow(url, None, [Path(folder)], Permissions(write=True, exec=False))
window.show()
enter = f"localStorage.login || (localStorage.login = {json.dumps(login)}, location.reload())"
window.page.loadFinished.connect(lambda _: window.page.runJavaScript(enter))
answers = [
    lambda box: QTest.keyClick(box, Qt.Key.Key_Return),
    lambda box: next(it for it in box.buttons() if it.text() == "Allow").click(),
]

def look():
    for box in window.findChildren(QMessageBox):
        if box.isVisible():
            print(window.windowTitle(), box.text(), flush=True)
            answers.pop(0)(box)

timer = QTimer(interval=100)
timer.timeout.connect(look)
timer.start()
application.exec()
"""


@pytest.mark.long
def test_the_window_shows_the_console_and_its_dialogs_default_to_no(platform, invited, tmp_path):
    person, folder = invited(role="member"), tmp_path / "work"
    folder.mkdir()
    screen = {"QT_QPA_PLATFORM": "offscreen", "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox --disable-gpu"}
    window = subprocess.Popen(
        [sys.executable, "-c", USER, platform.instance.url, folder, person.grant["refresh_token"]],
        env=clean_environment(tmp_path, **screen),
        stdout=subprocess.PIPE,
        text=True,
    )

    def write():
        body = {"graph": call("write", path="a.txt", text="<b>Rent</b>")}
        return person.post("/runs", params={"wait": 50}, json=body).json()

    try:
        until(lambda: window.poll() is not None or person.get("/runner").json())
        assert "not confirmed" in write()["error"]
        assert write()["status"] == "COMPLETED" and (folder / "a.txt").read_text() == "<b>Rent</b>"
    finally:
        window.kill()
    assert "· Jurat An agent wants to make a file" in window.communicate()[0]
