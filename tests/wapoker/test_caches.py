from wapoker.common.caches import Cache


def test_a_cache_is_bounded_by_bytes_and_drops_the_oldest():
    cache = Cache(100_000)
    cache.put("huge", "huge", 10**6)
    assert cache.get("huge") is None
    for key in "abca":
        cache.put(key, key, 40_000)
    assert [cache.get(key) for key in "abc"] == ["a", None, "c"]
