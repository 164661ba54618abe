"""Fetching files over HTTP, with limits on size and time, and a mend for each way of failing."""

import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx

from poolcast.files.errors import Fault, InputError
from poolcast.files.reading import MEGABYTE
from poolcast.ratings.progress import DownloadProgress

SILENCE_SECONDS = 20.0
SECONDS_A_FILE = 300.0
MAX_BYTES = 30 * MEGABYTE

_TRY_LATER = "Try `poolcast update` again later."
_MEND_PROXY = "Check the address and password in HTTPS_PROXY (or HTTP_PROXY, ALL_PROXY), or unset it."
_MEND_CERTIFICATE = (
    "An office network may sign traffic with its own certificate: "
    "ask for that as a .pem file, and set SSL_CERT_FILE to its path."
)


class RefusedError(InputError):
    """The server answered, but not with the file."""

    def __init__(self, url: str, response: httpx.Response) -> None:
        mend = _MEND_PROXY if response.status_code == httpx.codes.PROXY_AUTHENTICATION_REQUIRED else ""
        super().__init__(f"The server answered {response.status_code}.", mend, url)
        self.status = response.status_code


def connect(headers: Mapping[str, str] | None = None) -> httpx.Client:
    """With `headers`, which may hold a key, no redirection to another server is followed."""
    try:
        return httpx.Client(timeout=SILENCE_SECONDS, follow_redirects=not headers, headers=headers)
    except (ValueError, ImportError, httpx.InvalidURL) as error:
        # The error's own text would show the proxy's password.
        raise InputError(
            "The proxy setting cannot be used: it needs an http:// address.", _MEND_PROXY
        ) from error
    except OSError as error:
        mend = "Set SSL_CERT_FILE to the path of a .pem file, or unset it."
        raise InputError("The certificates cannot be loaded.", mend) from error


def fetch(client: httpx.Client, url: str, progress: DownloadProgress | None = None) -> bytes:
    """`progress` hears the bytes received, and the file's size where that is known."""
    content = bytearray()
    deadline = time.monotonic() + SECONDS_A_FILE
    try:
        with client.stream("GET", url) as response:
            if not response.is_success:
                raise RefusedError(url, response)
            size = response.headers.get("content-length", "")
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_BYTES:
                    raise InputError(f"It is over the limit of {MAX_BYTES / MEGABYTE:g} MB.", file=url)
                if time.monotonic() > deadline:
                    raise InputError("The download is too slow.", file=url)
                if progress:
                    progress(response.num_bytes_downloaded, int(size) if size.isdecimal() else None)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InputError(f"The download failed: {str(error).rstrip('.')}.", _mend(error, url), url) from error
    return bytes(content)


@contextmanager
def keeping_old_data(draft: Path, url_of: Callable[[Path], str]) -> Iterator[None]:
    """Say of each failure that nothing was changed. A file in the folder `draft` is named by its address."""
    try:
        yield
    except InputError as error:
        faults = []
        for fault in error.faults:
            # The user cannot mend the server's files.
            mend = "" if isinstance(fault.file, Path) else fault.mend
            placed = at_its_address(fault, draft, url_of)
            faults.append(replace(placed, mend=f"Your data is as it was. {mend or _TRY_LATER}"))
        raise InputError.of(faults) from error


def at_its_address(fault: Fault, draft: Path, url_of: Callable[[Path], str]) -> Fault:
    if isinstance(fault.file, Path) and fault.file.is_relative_to(draft):
        return replace(fault, file=url_of(fault.file.relative_to(draft)))
    return fault


def _mend(error: BaseException, url: str) -> str:
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return _MEND_CERTIFICATE
        cause = cause.__cause__ or cause.__context__
    unreachable = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
    if isinstance(error, httpx.ProxyError) or (unreachable and _goes_through_proxy(url)):
        return _MEND_PROXY
    return (
        "Check your connection. An office network may need its proxy named in HTTPS_PROXY."
        if unreachable
        else ""
    )


def _goes_through_proxy(url: str) -> bool:
    address = urlsplit(url)
    return bool({address.scheme, "all"} & set(getproxies())) and not proxy_bypass(address.hostname or "")
