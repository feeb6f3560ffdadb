"""Separates the thoughts that a reasoning model writes into its reply from the answer."""

from collections.abc import Callable

_OPENINGS = ("<think>", "<thinking>", "<thought>")
# With no opening tag, only a closing one that starts a line counts: an answer may quote one.
_BARE_CLOSING = "\n</think>"


class ThoughtFilter:
    """Takes a reply's text in pieces, and passes on only the answer.

    Thoughts stand in tags at the start of a reply, or before a lone `</think>` if the chat template opened
    the tag. In that case what was passed on so far is taken back with `on_reset`. `unmarked` says that the
    model is known to do so, and holds the text back instead.
    """

    def __init__(self, on_text: Callable[[str], None], on_reset: Callable[[], None], unmarked: bool) -> None:
        self._on_text = on_text
        self._on_reset = on_reset
        self._step = self._before_reply
        self._closing = _BARE_CLOSING
        self._held = ""
        self.unmarked = unmarked
        self.answer: list[str] = []
        self.thoughts: list[str] = []

    def take(self, text: str) -> None:
        self._held += text
        self._step()

    def finish(self, is_whole: bool) -> None:
        """Ends the reply. A whole one that never closed its supposed thoughts had none."""
        if self._step != self._in_thoughts:
            self._pass_on(self._held)
        elif is_whole and self._closing == _BARE_CLOSING:
            self._pass_on("".join(self.thoughts) + self._held)
            self.thoughts.clear()
        else:
            self.thoughts.append(self._held)
        self._held = ""

    def _before_reply(self) -> None:
        start = self._held.lstrip()
        if opening := next((tag for tag in _OPENINGS if start.startswith(tag)), None):
            self._held, self._closing = start.removeprefix(opening), opening.replace("<", "</")
        elif any(tag.startswith(start) for tag in _OPENINGS):
            return
        self._step = self._in_thoughts if opening or self.unmarked else self._in_doubt
        self._step()

    def _in_doubt(self) -> None:
        if _BARE_CLOSING not in self._held:
            self._pass_on(self._up_to_closing())
            return
        if self.answer:
            self._on_reset()
        self.thoughts, self.answer, self.unmarked = self.answer, [], True
        self._in_thoughts()

    def _in_thoughts(self) -> None:
        thought, closing, rest = self._held.partition(self._closing)
        self.thoughts.append(thought if closing else self._up_to_closing())
        if closing:
            self._held, self._step = rest, self._in_answer
            self._step()

    def _in_answer(self) -> None:
        self._pass_on(self._held if self.answer else self._held.lstrip())
        self._held = ""

    def _up_to_closing(self) -> str:
        """Removes and returns the held text, but for an end that may begin the closing tag."""
        start = self._held.rfind(self._closing[0], -len(self._closing))
        keeps = start >= 0 and self._closing.startswith(self._held[start:])
        text, self._held = (self._held[:start], self._held[start:]) if keeps else (self._held, "")
        return text

    def _pass_on(self, text: str) -> None:
        if text:
            self.answer.append(text)
            self._on_text(text)
