"""Reads the feed, for a listener that keeps its own place in it."""

from collections.abc import Iterator

from adrenatray.app.storage.feed import RollFeed
from adrenatray.core.history.past import FeedEntry


def news_after(feed: RollFeed, number: int) -> Iterator[FeedEntry]:
    while entries := feed.after(number):
        yield from entries
        number = entries[-1].number
