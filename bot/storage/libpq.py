"""Translating the options that hosts put in PostgreSQL URLs from libpq's form to asyncpg's."""

import ssl
from urllib.parse import urlencode

from sqlalchemy import URL

_IN_A_DSN = (
    "sslmode sslrootcert sslcert sslkey sslcrl sslpassword sslnegotiation ssl_min_protocol_version "
    "ssl_max_protocol_version application_name options"
)
"""The options that asyncpg takes only inside a connection string."""
_IGNORED = (
    "channel_binding connect_timeout gssencmode sslcompression sslsni client_encoding fallback_application_name "
    "keepalives keepalives_idle keepalives_interval keepalives_count tcp_user_timeout"
)
"""The options that are dropped, because asyncpg lacks them or the bot sets its own."""


def for_asyncpg(url: URL) -> URL:
    options = {name: url.normalized_query[name][-1] for name in _IN_A_DSN.split() if name in url.query}
    if options.get("sslrootcert") == "system":
        trusted = ssl.get_default_verify_paths()
        options = {"sslmode": "verify-full", **options, "sslrootcert": trusted.cafile or trusted.openssl_cafile}
    url = url.difference_update_query([*options, *_IGNORED.split()]).set(drivername="postgresql+asyncpg")
    return url.update_query_dict({"dsn": f"postgresql://?{urlencode(options)}"}) if options else url
