"""The settings as the environment variables through which Ray's processes get them."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from pydantic import SecretStr

from jurat.infra.settings import PREFIX, Settings


def without_password(url: str) -> str:
    """Strips the schema owner's password from a URL. Workers log in with roles of their own."""
    parts = urlsplit(url)
    query = urlencode([pair for pair in parse_qsl(parts.query) if pair[0] != "password"])
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query=query).geturl()


def worker_variables(settings: Settings, *, as_owner: bool = False) -> dict[str, str]:
    """Returns the settings as variables. `as_owner` keeps the owner's password, so any node can migrate."""
    variables = {}
    for name, value in settings:
        if isinstance(value, SecretStr):
            value = value.get_secret_value()
        if value is not None:
            text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
            variables[PREFIX + name.upper()] = (
                without_password(text) if name == "database_url" and not as_owner else text
            )
    return variables
