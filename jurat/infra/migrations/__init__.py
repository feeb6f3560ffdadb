"""Brings the schema up to date: under a lock, in one transaction, whole or not at all."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

import psycopg
import sqlalchemy
from alembic import command, context, op
from alembic.config import Config
from alembic.util import CommandError
from psycopg import sql

from jurat.infra import poolers
from jurat.infra.database import DatabaseRole
from jurat.infra.errors import Misconfigured
from jurat.infra.keyring import Keyring, fingerprint

FOLDER = Path(__file__).parent
LOCK = 0x6A75726174
# They are set on the roles, because PgBouncer refuses a connection that brings settings of its own.
# One tenant's collection can be a thousand times another's, so a plan for one would not do for the other.
_APP_SETTINGS = {"plan_cache_mode": "force_custom_plan", "jit": "off"}
# This role's statements go by key or by queue, and planning them would cost more than running them.
_SYSTEM_SETTINGS = {"plan_cache_mode": "auto", "jit": "off"}


def migrate(
    url: str,
    keyring: Keyring,
    *,
    scripts: Path = FOLDER,
    filling: tuple[str, Callable[[psycopg.Connection], None]] | None = None,
) -> None:
    """Upgrades the schema. `url` logs in as the schema's owner, who must be allowed to create roles.

    For a restore, `filling` is the backup's revision and a function that loads its rows at that revision.
    """
    engine = sqlalchemy.create_engine(
        "postgresql+psycopg://",
        creator=lambda: poolers.connect(url),
        poolclass=sqlalchemy.NullPool,
    )
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({LOCK})")
            driver = cast(psycopg.Connection, connection.connection.driver_connection)
            check_master_key(driver, keyring)
            app, system = ensure_roles(driver, url, keyring)
            config.attributes.update(connection=connection, app=app.role, system=system.role)
            if filling:
                command.upgrade(config, filling[0])
                filling[1](driver)
                driver.execute("CREATE TABLE just_restored ()")
            command.upgrade(config, "head")
    except CommandError as error:
        raise Misconfigured(f"The database was written by a newer release of Jurat ({error}).") from error
    except (sqlalchemy.exc.DBAPIError, psycopg.Error) as error:
        cause = getattr(error, "orig", error)
        raise Misconfigured(f"The database could not be migrated, and is unchanged: {cause}") from error


def is_marked_restored(url: str) -> bool:
    """Returns whether a restore is still to be finished.

    The mark commits with a backup's rows, so the next start finishes a restore that was cut short.
    """
    with psycopg.connect(url, connect_timeout=10) as connection:
        return bool(connection.execute("SELECT WHERE to_regclass('just_restored') IS NOT NULL").rowcount)


def unmark_restored(url: str) -> None:
    with psycopg.connect(url, connect_timeout=10) as connection:
        connection.execute("DROP TABLE IF EXISTS just_restored")


def key_mark(connection: psycopg.Connection) -> bytes | None:
    """Returns the mark of the database's master key, or None if it has none yet."""
    if not connection.execute("SELECT WHERE to_regclass('installation') IS NOT NULL").rowcount:
        return None
    return next((mark for (mark,) in connection.execute("SELECT master_key_mark FROM installation")), None)


def check_master_key(connection: psycopg.Connection, keyring: Keyring) -> None:
    """Raises unless the database uses this master key. A new database adopts it.

    Another key would change the roles' passwords under a running install, and open none of its secrets.
    """
    connection.execute("CREATE TABLE IF NOT EXISTS installation (master_key_mark bytea PRIMARY KEY)")
    if (found := key_mark(connection)) is None:
        connection.execute("INSERT INTO installation VALUES (%s)", [keyring.mark])
    elif found != keyring.mark:
        raise Misconfigured(
            f"The database uses another master key ({fingerprint(found)}) than this one"
            f" ({fingerprint(keyring.mark)}). Name it in JURAT_MASTER_KEY_FILE. If `jurat rotate-key` was"
            " interrupted, run that again."
        )


def ensure_roles(
    connection: psycopg.Connection, url: str, keyring: Keyring
) -> tuple[DatabaseRole, DatabaseRole]:
    """Lets the application's role and the system role log in, with the passwords that this key gives."""
    logins = DatabaseRole.of("app", url, keyring), DatabaseRole.of("system", url, keyring)
    for login, settings in zip(logins, (_APP_SETTINGS, _SYSTEM_SETTINGS), strict=True):
        _ensure_role(connection, login, settings)
    return logins


def _ensure_role(connection: psycopg.Connection, login: DatabaseRole, settings: dict[str, str]) -> None:
    found = connection.execute(
        "SELECT rolsuper OR rolbypassrls FROM pg_roles WHERE rolname = %s", [login.role]
    ).fetchone()
    if found and found[0]:
        raise Misconfigured(f"The role {login.role} can bypass row-level security. Take that right from it.")
    # Hashed here, so that the password reaches no server log.
    hashed = connection.pgconn.encrypt_password(
        login.password.encode(), login.role.encode(), b"scram-sha-256"
    )
    connection.execute(
        sql.SQL("{} ROLE {} LOGIN PASSWORD {}").format(
            sql.SQL("ALTER" if found else "CREATE"), sql.Identifier(login.role), hashed.decode()
        )
    )
    for name, value in settings.items():
        connection.execute(
            sql.SQL("ALTER ROLE {} SET {} = {}").format(
                sql.Identifier(login.role), sql.Identifier(name), value
            )
        )


def check_logins(url: str, keyring: Keyring) -> None:
    """Raises unless both roles can log in, which the owner's login does not show."""
    for login in (DatabaseRole.of("app", url, keyring), DatabaseRole.of("system", url, keyring)):
        try:
            with poolers.connect(login.conninfo) as connection:
                connection.execute("SELECT")
        except psycopg.Error as error:
            raise Misconfigured(
                f"Jurat works as the role {login.role}, which cannot log in. Admit it in pg_hba.conf, and"
                f" give a pooler such as PgBouncer an auth_user to look up its password with. {error}"
            ) from error


def execute(statements: str) -> None:
    """Runs a migration's SQL, in which `{app}` and `{system}` stand for the two roles."""
    roles = {kind: sql.Identifier(context.config.attributes[kind]) for kind in ("app", "system")}
    driver = cast(psycopg.Connection, op.get_bind().connection.driver_connection)
    driver.execute(sql.SQL(statements).format(**roles))


def isolate(tables: Sequence[str], *, rights: str = "SELECT, INSERT, UPDATE, DELETE") -> None:
    """In a migration, adds row-level security that confines the application's role to one tenant."""
    for table in tables:
        execute(f"""
            ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
            CREATE POLICY own_tenant ON {table} TO {{app}} USING (tenant_id = current_tenant());
            GRANT {rights} ON {table} TO {{app}};
        """)


def share_with_system(tables: Sequence[str], *, rights: str = "SELECT") -> None:
    """In a migration, lets the system role see every tenant's rows in these tables."""
    for table in tables:
        execute(f"""
            CREATE POLICY every_tenant ON {table} TO {{system}} USING (true);
            GRANT {rights} ON {table} TO {{system}};
        """)


def keep_global(
    tables: Sequence[str], *, system: str = "SELECT, INSERT, UPDATE, DELETE", app: str = ""
) -> None:
    """In a migration, secures tables that have no tenant. The application's role gets only `app`'s rights."""
    share_with_system(tables, rights=system)
    for table in tables:
        execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
        if app:
            execute(f"CREATE POLICY any_tenant ON {table} TO {{app}} USING (true)")
            execute(f"GRANT {app} ON {table} TO {{app}}")
