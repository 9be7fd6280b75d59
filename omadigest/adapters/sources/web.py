"""Bounded HTTP reads. An address can be a secret, so errors name only its host."""

import asyncio
import logging
import ssl
from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from omadigest import __version__
from omadigest.adapters.blocking import off_loop
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.settings.hosts import is_loopback_host

if TYPE_CHECKING:
    import httpx2


class WebReply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes
    next_page: str


async def get(url: str, headers: Mapping[str, str], *, most: int, only_at: str = "") -> WebReply:
    """With `only_at`, no request goes to another origin than that address's, so headers may hold a token."""
    await off_loop(lambda: import_module("httpx2"))
    import httpx2

    # It logs every address.
    logging.getLogger("httpx2").setLevel(logging.WARNING)
    host = "The server"
    try:
        host = httpx2.URL(url).host
        options = {"User-Agent": f"OmaDigest/{__version__}", **headers}
        client = await off_loop(
            lambda: httpx2.AsyncClient(headers=options, timeout=None, trust_env=not is_loopback_host(host))
        )
        async with asyncio.timeout(limits.HTTP_WAIT), client:
            origin = _origin(httpx2.URL(only_at)) if only_at else None
            return await _follow(client, httpx2.URL(url), most, origin)
    except TimeoutError:
        raise OmaDigestError(f"{host} did not answer within {limits.HTTP_WAIT} seconds.") from None
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol):
        raise OmaDigestError("The address is not a valid http or https address.") from None
    except (httpx2.ConnectError, httpx2.ProxyError, ssl.SSLError) as error:
        cause = "Its certificate is not trusted" if "CERTIFICATE" in str(error) else "Check the network"
        raise OmaDigestError(f"Cannot reach {host}. {cause}.") from None
    except httpx2.HTTPError:
        raise OmaDigestError(f"{host} broke off, or sent an answer that cannot be read.") from None


def _origin(url: "httpx2.URL") -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


async def _follow(
    client: "httpx2.AsyncClient", url: "httpx2.URL", most: int, origin: tuple[str, str, int | None] | None
) -> WebReply:
    request = client.build_request("GET", url)
    for _ in range(limits.HTTP_REDIRECTS + 1):
        is_downgrade = url.scheme == "https" and request.url.scheme != "https"
        if is_downgrade or origin not in (None, _origin(request.url)):
            raise OmaDigestError("The server pointed to another site, which was not followed.")
        response = await client.send(request, stream=True)
        try:
            if response.next_request is None:
                return await _answer(response, most)
            request = response.next_request
        finally:
            await response.aclose()
    raise OmaDigestError(f"{url.host} redirects more than {limits.HTTP_REDIRECTS} times.")


async def _answer(response: "httpx2.Response", most: int) -> WebReply:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > most:
            raise OmaDigestError(f"{response.url.host} sent more than {most // limits.KIB:,} KiB.")
    next_page = response.links.get("next", {}).get("url", "")
    return WebReply(response.status_code, response.headers, bytes(body), next_page)
