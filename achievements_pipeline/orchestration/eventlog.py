"""Dagster's event log on SQLite, for a command. It writes the same files, in less than half the time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import sqlalchemy as sa
from dagster._core.storage.event_log import SqliteEventLogStorage

_PATIENCE_SECONDS, _MOST_OPEN = 60, 8


class ConnectedEventLog(SqliteEventLogStorage):
    """Keeps each file open. For every event, Dagster would make an engine and compile its SQL again."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._engines: dict[str, sa.Engine] = {}
        super().__init__(*arguments, **options)

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(inst_data=inst_data, **config_value)

    @contextmanager
    def _connect(self, shard: str) -> Iterator[sa.Connection]:
        if shard not in self._engines:
            if len(self._engines) == _MOST_OPEN:
                self._close()
            with super()._connect(shard):  # which creates its tables
                url = self.conn_string_for_shard(shard)
            self._engines[shard] = sa.create_engine(url, connect_args={"timeout": _PATIENCE_SECONDS})
        with self._db_lock, self._engines[shard].begin() as connection:
            yield connection

    def _close(self) -> None:
        while self._engines:
            self._engines.popitem()[1].dispose()

    def dispose(self) -> None:
        self._close()
        super().dispose()
