"""Talking to the assistant, and lending it this computer."""

import asyncio
import os
import signal
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from cluster.cli.display.terminal import out, plain, print_json, say
from cluster.cli.options import AsJson
from cluster.local import instances
from jurat.infra.errors import InvalidInput, Misconfigured, TooLarge

Allowed = Annotated[
    list[Path] | None,
    typer.Option("--allow", help="A folder that agents may list and read. More may follow."),
]
More = Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="")]
Writes = Annotated[bool, typer.Option("--write", help="Let them write there, once you confirm.")]
Executes = Annotated[bool, typer.Option("--exec", help="Let them run commands there, once you confirm.")]


def tell(message: str, as_json: AsJson = False) -> None:
    """Type one turn to your assistant."""
    with instances.connect() as client:
        answered = client.assistant.tell(message)
    if as_json:
        print_json(answered.model_dump())
    else:
        out.print(plain(answered.reply), soft_wrap=True)
    raise typer.Exit(answered.status == "FAILED")


def _heard_in(file: Path) -> bytes:
    import numpy as np
    import soundfile
    import soxr

    from jurat.assistant.vad import LONGEST_S
    from jurat.models.speech.recordings import HEARD_RATE

    try:
        with file.open("rb") as opened, soundfile.SoundFile(opened) as sound:
            rate = sound.samplerate
            samples = sound.read(min(rate, 384_000) * LONGEST_S + 1, "float32", always_2d=True).mean(axis=1)
    except (soundfile.SoundFileError, OSError):
        raise InvalidInput(f"{file} is not a recording in WAV, FLAC, Ogg or MP3.") from None
    if len(samples) > min(rate, 384_000) * LONGEST_S:
        raise TooLarge(f"{file} lasts over {LONGEST_S} s, which is the most for one turn.")
    heard = soxr.resample(np.nan_to_num(samples), rate, HEARD_RATE)
    return bytes((heard.clip(-1, 1) * 32767).astype("<i2").tobytes())


def talk(
    recording: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="WAV, FLAC, Ogg or MP3.")],
    into: Annotated[
        Path | None, typer.Option("--out", dir_okay=False, help="A WAV file for the reply.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Speak one turn to your assistant, and get its spoken reply."""
    from jurat.models.speech.interface import SPOKEN_RATE
    from jurat.models.speech.openai import wav_of

    audio = _heard_in(recording)
    if into and not os.access(into.parent, os.W_OK):
        raise InvalidInput(f"{into.parent} is not a folder that you may write to.")
    if into and into.exists() and into.samefile(recording):
        raise InvalidInput("--out would replace the recording. Name another file.")
    with instances.connect() as client:
        talked = client.assistant.talk(audio)
    if not talked.transcript:
        raise InvalidInput(f"No speech was heard in {recording}.")
    if into and talked.audio:
        into.write_bytes(wav_of(bytes(talked.audio), SPOKEN_RATE))
    if as_json:
        print_json({name: it for name, it in vars(talked).items() if name != "audio"})
    else:
        out.print(plain(f"You: {talked.transcript}\n\n{talked.reply}"), soft_wrap=True)
    if talked.unspoken:
        say(f"The reply was not spoken in full. {talked.unspoken}")
    raise typer.Exit(talked.status == "FAILED" or bool(into and talked.unspoken))


def runner(
    allow: Allowed = None, more: More = None, write: Writes = False, execute: Executes = False
) -> None:
    """Offer folders on this computer to your own agents, until you stop it."""
    from cluster.runner.calls import Switches
    from cluster.runner.connection import Runner
    from cluster.runner.consent import Consent, ask_at_terminal

    if not allow:
        raise InvalidInput("Name the folders: jurat runner --allow FOLDER…")
    made = Runner([*allow, *(more or ())], Switches(write, execute), Consent(ask_at_terminal), say)
    with instances.connect() as client:
        url, key, owner = client.connection.url, client.connection.key, client.assistant.owner()

    async def serve() -> None:
        """However it is stopped, its commands end with it."""
        serving = asyncio.create_task(made.serve(url, owner, lambda: key))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving

    asyncio.run(serve())


def desktop(
    allow: Allowed = None, more: More = None, write: Writes = False, execute: Executes = False
) -> None:
    """Open the console in a window. With --allow, a runner works for whoever logs in there."""
    if not find_spec("PySide6"):
        raise Misconfigured("The window needs the `desktop` extra: pip install 'jurat[desktop]'.")
    if not allow and (more or write or execute):
        raise InvalidInput("Name the folders: jurat desktop --allow FOLDER…")
    from cluster.runner.calls import Switches

    try:
        from cluster.runner.desktop import show
    except ImportError as error:
        raise Misconfigured(f"The window needs a library that this computer lacks: {error}.") from None
    url, welcome = os.environ.get("JURAT_URL", "").rstrip("/"), None
    if not url:
        instance = instances.the_running()
        url, welcome = instance.url, instance.welcome
    raise typer.Exit(show(url, welcome, [*(allow or ()), *(more or ())], Switches(write, execute)))
