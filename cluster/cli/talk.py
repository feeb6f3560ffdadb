"""`jurat talk` sends the assistant a recording."""

import os
from pathlib import Path
from typing import Annotated

import typer

from cluster.cli.display.terminal import out, plain, print_json, say
from cluster.cli.options import AsJson
from cluster.local import instances
from jurat.infra.errors import InvalidInput, TooLarge


def _heard_in(file: Path) -> bytes:
    import numpy as np
    import soundfile
    import soxr

    from jurat.assistant.vad import LONGEST_S
    from jurat.models.speech.recordings import INPUT_RATE

    try:
        with file.open("rb") as opened, soundfile.SoundFile(opened) as sound:
            rate = sound.samplerate
            samples = sound.read(min(rate, 384_000) * LONGEST_S + 1, "float32", always_2d=True).mean(axis=1)
    except (soundfile.SoundFileError, OSError):
        raise InvalidInput(f"{file} is not a recording in WAV, FLAC, Ogg or MP3.") from None
    if len(samples) > min(rate, 384_000) * LONGEST_S:
        raise TooLarge(f"{file} lasts over {LONGEST_S} s, which is the most for one turn.")
    heard = soxr.resample(np.nan_to_num(samples), rate, INPUT_RATE)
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
