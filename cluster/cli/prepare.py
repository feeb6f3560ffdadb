"""`jurat prepare` fetches the models and the font ahead of time."""

from cluster.cli.display.terminal import say


def prepare() -> None:
    """Fetch the models and the font now, for an image or a machine that will be offline."""
    from cluster.local import preparation
    from jurat.application.exports import fonts
    from jurat.infra.settings import load_settings

    preparation.prepare_models(settings := load_settings(), say)
    fonts.provide(settings.cache, say)
    say(f"They are in {settings.cache}.")
