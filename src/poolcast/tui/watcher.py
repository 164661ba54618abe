"""Noticing that someone else has changed a pool's files."""

from collections.abc import Iterator
from contextlib import contextmanager

from poolcast.store.file_stamps import file_stamps
from poolcast.store.options import Options


class FileWatcher:
    def __init__(self, source: str, options: Options) -> None:
        self._source = source
        self.restart(options)

    def restart(self, options: Options) -> None:
        """Take the files as read, just as they are now."""
        self._options = options
        self._stamps = file_stamps(self._source, options)

    @property
    def has_news(self) -> bool:
        return file_stamps(self._source, self._options) != self._stamps

    @contextmanager
    def overlooking(self) -> Iterator[None]:
        """What is written inside is no news, unless there was news already."""
        had_news = self.has_news
        yield
        if not had_news:
            self.restart(self._options)
