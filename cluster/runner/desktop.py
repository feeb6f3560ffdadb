"""The console in a window of its own, with the runner inside."""

import asyncio
import json
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import platformdirs
from PySide6.QtCore import Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QCloseEvent, QDesktopServices
from PySide6.QtWebEngineCore import (
    QWebEngineDownloadRequest,
    QWebEnginePage,
    QWebEnginePermission,
    QWebEngineProfile,
)
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QMessageBox

from cluster.runner.calls import Permissions
from cluster.runner.connection import Runner
from cluster.runner.consent import Consent, ConsentAnswer, ConsentQuestion
from jurat.client import Client
from jurat.infra.errors import JuratError

# A refresh token has one holder, which is the page. So the runner borrows the page's access token.
_LOGIN = "JSON.stringify(window.currentLogin?.())"


class DesktopWindow(QMainWindow):
    """The console's window. Its runner acts for whoever is logged in there, on a thread of its own."""

    _asked = Signal(object, object)
    _said = Signal(str)

    def __init__(self, url: str, welcome: str | None, allowed: Sequence[Path], switches: Permissions) -> None:
        super().__init__()
        self._url, self._allowed, self._switches = url, allowed, switches
        self._welcome = welcome
        self._login: list[str | None] = []
        self._token = ""
        self._serving: Future[None] | None = None
        self._runner = self._new_runner()
        self._turn = asyncio.Lock()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._asked.connect(self._show_question)
        self._said.connect(self.statusBar().showMessage)

        profile = QWebEngineProfile("jurat", QApplication.instance())
        # There, the runner's deny list covers the login that the window keeps.
        profile.setPersistentStoragePath(str(platformdirs.user_state_path("jurat") / "desktop"))
        profile.setHttpCacheType(QWebEngineProfile.HttpCacheType.MemoryHttpCache)
        profile.downloadRequested.connect(self._download)
        self.page = QWebEnginePage(profile, self)
        self.page.permissionRequested.connect(self._permit)
        self.page.newWindowRequested.connect(lambda it: self._open_outside(it.requestedUrl()))
        self.page.titleChanged.connect(self.setWindowTitle)
        self.page.load(QUrl(url))
        view = QWebEngineView(self)
        view.setPage(self.page)
        self.setCentralWidget(view)
        self.resize(1360, 860)
        watch = QTimer(self, interval=1000)
        watch.timeout.connect(self._look_at_login)
        watch.start()

    def _new_runner(self) -> Runner | None:
        return (
            Runner(self._allowed, self._switches, Consent(self._ask), self._said.emit)
            if self._allowed
            else None
        )

    def _is_jurats(self, address: QUrl) -> bool:
        own = QUrl(self._url)
        return (address.scheme(), address.authority()) == (own.scheme(), own.authority())

    def _permit(self, permission: QWebEnginePermission) -> None:
        kinds = QWebEnginePermission.PermissionType
        is_needed = permission.permissionType() in (kinds.MediaAudioCapture, kinds.ClipboardReadWrite)
        (permission.grant if is_needed and self._is_jurats(permission.origin()) else permission.deny)()

    def _open_outside(self, address: QUrl) -> None:
        if address.scheme() in ("http", "https"):
            QDesktopServices.openUrl(address)

    def _download(self, download: QWebEngineDownloadRequest) -> None:
        suggested = str(Path(download.downloadDirectory()) / download.downloadFileName())
        if chosen := QFileDialog.getSaveFileName(self, dir=suggested)[0]:
            download.setDownloadDirectory(str(Path(chosen).parent))
            download.setDownloadFileName(Path(chosen).name)
            download.accept()

    def _look_at_login(self) -> None:
        if self._is_jurats(self.page.url()):
            self.page.runJavaScript(_LOGIN, 0, self._follow_login)

    def _follow_login(self, found: str | None) -> None:
        if not found:
            return
        *login, token = json.loads(found)
        if login != self._login:
            if self._welcome and not (self._login or login[0]):
                self.page.load(QUrl(self._welcome))
            self._login = login
            if self._serving:
                self._serving.cancel()
                # What one person has allowed does not pass to the next.
                self._serving, self._runner = None, self._new_runner()
            self._said.emit("")
        if token and all(login) and self._runner:
            self._token = token
            if self._serving is None:
                self._serving = asyncio.run_coroutine_threadsafe(self._serve(self._runner), self._loop)

    async def _serve(self, runner: Runner) -> None:
        async with self._turn:
            while True:
                try:
                    with Client(self._url, self._token) as client:
                        owner = await asyncio.to_thread(client.assistant.owner)
                    await runner.serve(self._url, owner, lambda: self._token)
                except JuratError as error:
                    self._said.emit(f"The runner has stopped. {error}")
                    # A token that expired while the computer slept is soon replaced by the page.
                    if not (error.retryable or getattr(error, "http_status", None) in (401, 429, 500)):
                        return
                await asyncio.sleep(5)

    async def _ask(self, question: ConsentQuestion) -> ConsentAnswer:
        answer: Future[ConsentAnswer] = Future()
        self._asked.emit(question, answer)
        return await asyncio.wrap_future(answer)

    def _show_question(self, question: ConsentQuestion, answer: Future[ConsentAnswer]) -> None:
        box = QMessageBox(QMessageBox.Icon.Warning, "Jurat", "", parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        like = (
            f"\n\n“The like” is {question.the_like}, until this window closes." if question.the_like else ""
        )
        box.setText(f"{question.title}\n\n{question.detail}{like}")
        no = box.addButton(QMessageBox.StandardButton.No)
        answers = {box.addButton("Allow", QMessageBox.ButtonRole.YesRole): ConsentAnswer.YES}
        if question.the_like:
            answers[box.addButton("Allow the like", QMessageBox.ButtonRole.YesRole)] = ConsentAnswer.THE_LIKE
        box.setDefaultButton(no)
        box.setEscapeButton(no)

        def on_finished() -> None:
            if answer.set_running_or_notify_cancel():
                answer.set_result(answers.get(box.clickedButton(), ConsentAnswer.NO))
            lapse.stop()
            box.deleteLater()

        lapse = QTimer(box, interval=200)
        lapse.timeout.connect(lambda: answer.cancelled() and box.reject())
        lapse.start()
        box.finished.connect(on_finished)
        box.open()
        QApplication.alert(self)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Closes the window once the runner has ended its commands."""
        if self._serving:
            self._serving.cancel()
            with suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(self._turn.acquire(), self._loop).result(5)
        super().closeEvent(event)


def show(url: str, welcome: str | None, allowed: Sequence[Path], switches: Permissions) -> int:
    application = QApplication(["Jurat"])
    window = DesktopWindow(url, welcome, allowed, switches)
    window.show()
    signal.signal(signal.SIGINT, lambda *_: window.close())
    return int(application.exec())
