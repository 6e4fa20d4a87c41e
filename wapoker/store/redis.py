"""A store in Redis or Valkey, for several machines. Each change is one script, so it is atomic."""

import re
from collections.abc import Collection
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from wapoker.common.errors import CannotStart, StoreDown
from wapoker.store.base import (
    BATCH,
    FORMAT,
    MOST_CLEANED,
    NEWER,
    PATIENCE,
    STALE_PASSED,
    WAKE_AGAIN,
    Stored,
    Write,
)
from wapoker.store.patience import Patience

# A full Redis refuses a script only at its first write, and only if that write can grow memory.
# Each write is eleven values, the last of which counts its files, and then two values a file.
_SWAP = f"""
local function write(at)
    local id, code, stamp, data = unpack(ARGV, at, at + 3)
    local rank, unlist_at, dead_at, purge_at, wake_at = unpack(ARGV, at + 4, at + 8)
    local expected, files = unpack(ARGV, at + 9, at + 10)
    local key = 'wapoker:table:' .. id
    redis.call('HSET', key, 'stamp', stamp, 'data', data)
    for i = at + 11, at + 10 + 2 * files, 2 do
        if ARGV[i + 1] == '' then redis.call('HDEL', key, ARGV[i])
        else redis.call('HSET', key, ARGV[i], ARGV[i + 1]) end
    end
    if expected == '' and code ~= '' and redis.call('HSETNX', 'wapoker:codes', code, id) == 1 then
        redis.call('HSET', key, 'code', code)
    end
    redis.call('ZADD', 'wapoker:purge_at', purge_at, id)
    if wake_at == '' then redis.call('ZREM', 'wapoker:wake_at', id)
    else redis.call('ZADD', 'wapoker:wake_at', wake_at, id) end
    for name, score in pairs({{rank = rank, unlist_at = unlist_at, dead_at = dead_at}}) do
        if rank == '' then redis.call('ZREM', 'wapoker:' .. name, id)
        else redis.call('ZADD', 'wapoker:' .. name, score, id) end
    end
end
local starts, at = {{}}, 1
while at <= #ARGV do
    local stamp = redis.call('HGET', 'wapoker:table:' .. ARGV[at], 'stamp')
    if (stamp or '') ~= ARGV[at + 9] then return 0 end
    starts[#starts + 1] = at
    at = at + 11 + 2 * ARGV[at + 10]
end
for _, start in ipairs(starts) do write(start) end
if tonumber(redis.call('GET', 'wapoker:format') or 0) < {FORMAT} then
    redis.call('SET', 'wapoker:format', {FORMAT})
end
return 1"""
_UNLIST = """
local function unlist(by, most)
    local due = redis.call('ZRANGEBYSCORE', 'wapoker:' .. by, '-inf', ARGV[1], 'LIMIT', 0, most)
    for _, id in ipairs(due) do
        for _, name in ipairs({'rank', 'unlist_at', 'dead_at'}) do
            redis.call('ZREM', 'wapoker:' .. name, id)
        end
    end
    return due
end"""
_LISTED = f"""
local now, skip, limit, found = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), {{}}
for _, id in ipairs(redis.call('ZREVRANGE', 'wapoker:rank', 0, skip + limit + {STALE_PASSED})) do
    if tonumber(redis.call('ZSCORE', 'wapoker:unlist_at', id) or 0) > now then
        skip = skip - 1
        if skip < 0 then found[#found + 1] = redis.call('HGET', 'wapoker:table:' .. id, 'data') end
        if #found == limit then break end
    end
end
return found"""
_UNLIST_DUE = f"{_UNLIST} return #unlist('unlist_at', {BATCH})"
_CLEAN = f"{_UNLIST} unlist('dead_at', {MOST_CLEANED})"
_PURGE = f"""{_UNLIST}
local due = unlist('purge_at', {BATCH})
for _, id in ipairs(due) do
    redis.call('HDEL', 'wapoker:codes', redis.call('HGET', 'wapoker:table:' .. id, 'code') or '')
    redis.call('DEL', 'wapoker:table:' .. id)
    redis.call('ZREM', 'wapoker:purge_at', id)
    redis.call('ZREM', 'wapoker:wake_at', id)
end
return #due"""
_TO_WAKE = f"""
local due = redis.call('ZRANGEBYSCORE', 'wapoker:wake_at', '-inf', ARGV[1], 'LIMIT', 0, ARGV[2])
for _, id in ipairs(due) do redis.call('ZADD', 'wapoker:wake_at', ARGV[1] + {WAKE_AGAIN}, id) end
return due"""
_STAMPS = """
local found = {}
for i, id in ipairs(ARGV) do
    found[i] = redis.call('HGET', 'wapoker:table:' .. id, 'stamp') or ''
end
return table.concat(found, ',')"""
_LONGEST_NOTE = 181 * 86_400
_NOTE = """
redis.call('HSET', 'wapoker:count:' .. ARGV[1], 'count', ARGV[2], 'until', ARGV[3])
redis.call('EXPIRE', 'wapoker:count:' .. ARGV[1], ARGV[4])"""
_COUNT = """
local key, add, now, seconds = 'wapoker:count:' .. ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local lapsed = seconds > 0 and tonumber(redis.call('HGET', key, 'until') or 0) <= tonumber(now)
if add == '0' then return lapsed and 0 or tonumber(redis.call('HGET', key, 'count') or 0) end
if lapsed then
    redis.call('HSET', key, 'count', 0, 'until', now + seconds)
    redis.call('EXPIRE', key, seconds)
end
return redis.call('HINCRBY', key, 'count', add)"""


class RedisStore:
    def __init__(self, url: str) -> None:
        self._patience = Patience()
        try:
            # No retry: a swap whose answer was lost would look refused, and be tried again.
            self._redis: Any = redis.Redis.from_url(
                re.sub(
                    r"(?<=[?&])timeout=([^&]*)", r"socket_timeout=\1&socket_connect_timeout=\1", url
                ),
                socket_timeout=PATIENCE,
                socket_connect_timeout=PATIENCE,
                retry=Retry(NoBackoff(), 0),
            )
            pool = self._redis.connection_pool
            pool.connection_class(**pool.connection_kwargs)  # it checks the options in the URL
        except ValueError:
            raise CannotStart("--store must look like redis://HOST:PORT/0?timeout=2") from None
        except TypeError as error:
            raise CannotStart(f"--store has an option that Redis does not take: {error}") from None
        if (found := int(self._run("GET", "wapoker:format") or FORMAT)) > FORMAT:
            raise StoreDown(NEWER.format(found=found))

    def get(self, table_id: int) -> Stored | None:
        stamp, data = self._run("HMGET", f"wapoker:table:{table_id}", "stamp", "data")
        return Stored(int(stamp), data) if stamp else None

    def stamp(self, table_id: int) -> int | None:
        stamp = self._run("HGET", f"wapoker:table:{table_id}", "stamp")
        return int(stamp) if stamp else None

    def stamps(self, table_ids: Collection[int]) -> dict[int, int]:
        found = zip(table_ids, self._script(_STAMPS, *table_ids).split(b","), strict=False)
        return {table_id: int(stamp) for table_id, stamp in found if stamp}

    def find(self, code: str) -> int | None:
        table_id = self._run("HGET", "wapoker:codes", code)
        return int(table_id) if table_id else None

    def swap(self, *writes: Write) -> bool:
        values: list[object] = []
        for row, expected, files in writes:
            values += ["" if value is None else value for value in (*row, expected, len(files))]
            values += [part for name, data in files.items() for part in (f"file:{name}", data)]
        return bool(self._script(_SWAP, *values))

    def file(self, table_id: int, name: str) -> bytes | None:
        data: bytes | None = self._run("HGET", f"wapoker:table:{table_id}", f"file:{name}")
        return data

    def listed(self, now: int, offset: int, limit: int) -> list[bytes]:
        return [data for data in self._script(_LISTED, now, offset, limit) if data]

    def clean(self, now: int) -> None:
        self._script(_CLEAN, now)

    def unlist(self, now: int) -> int:
        return int(self._script(_UNLIST_DUE, now))

    def purge(self, now: int) -> int:
        return int(self._script(_PURGE, now))

    def to_wake(self, now: int, limit: int) -> list[int]:
        return list(map(int, self._script(_TO_WAKE, now, limit)))

    def count(self, name: str, add: int, now: int, seconds: int) -> int:
        return int(self._script(_COUNT, name, add, now, seconds))

    def note(self, name: str, value: int, until: int) -> None:
        self._script(_NOTE, name, value, until, _LONGEST_NOTE)

    def key_mark(self) -> str | None:
        mark = self._run("GET", "wapoker:key")
        return str(mark.decode()) if mark else None

    def mark_key(self, fingerprint: str, *, replace: bool) -> None:
        self._run("SET" if replace else "SETNX", "wapoker:key", fingerprint)

    def check(self) -> None:
        self._run("SET", "wapoker:probe", 1)

    def close(self) -> None:
        self._redis.close()

    def _script(self, source: str, *values: object) -> Any:
        return self._run("EVAL", source, 0, *values)

    def _run(self, *command: object) -> Any:
        with self._patience.turn():
            try:
                return self._redis.execute_command(*command)
            except redis.RedisError as error:
                if isinstance(error, redis.ReadOnlyError) or "READONLY" in str(error):
                    # After a failover, only a new connection finds the new primary.
                    self._redis.connection_pool.disconnect(inuse_connections=False)
                raise StoreDown(error) from error
