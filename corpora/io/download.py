"""Downloading one file, whole or not at all. This is the only module that uses the network."""

from collections.abc import Callable
from pathlib import Path

import pooch
import requests
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from corpora.errors import InputError
from corpora.io.files import replacing

TIMEOUT = 60  # seconds of silence
ATTEMPTS = 4
FIRST_PAUSE = 1.0  # seconds; each later pause is twice as long


class _WrongContent(Exception):
    """The server sent a login page, say, or a part of the file without announcing its length."""


def download(url: str, path: Path, is_intact: Callable[[Path], bool]) -> None:
    """Save `url` as `path` if `is_intact` accepts it, trying again after a fault that may pass.

    The whole transfer is repeated: urllib3's own retries end with the headers, and miss a cut-off body.
    """
    get = pooch.HTTPDownloader(timeout=TIMEOUT, headers={"User-Agent": "treebank-projector"})
    attempts = Retrying(
        retry=retry_if_exception(_is_transient),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(FIRST_PAUSE),
        reraise=True,
    )
    with replacing(path) as scratch:
        try:
            for attempt in attempts:
                with attempt:
                    get(url, scratch, None)
                    if not is_intact(scratch):
                        raise _WrongContent
        except (requests.RequestException, _WrongContent) as error:
            remedy = "check any --mirror, or get the catalogues again with --refresh"
            if _is_transient(error):
                remedy = "check the connection and try again"
            raise InputError(f"cannot be downloaded ({_reason(error)}); {remedy}", url) from None


def _is_transient(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code >= 500 or error.response.status_code in (408, 429)
    # requests reports a malformed address as a ValueError.
    return isinstance(error, requests.RequestException | _WrongContent) and not isinstance(error, ValueError)


def _reason(error: Exception) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"HTTP {error.response.status_code}"
    if isinstance(error, _WrongContent | requests.exceptions.ChunkedEncodingError):
        return "it was cut off, or is not the expected file"
    return type(error).__name__
