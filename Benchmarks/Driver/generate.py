"""Writes seeded feeds that are shaped like real ones: about two thirds of their bytes are show notes."""

import random
from email.utils import formatdate
from html import escape
from pathlib import Path

WORDS = (
    "the of and to in we about with this our history science music interview week news story night harbour "
    "question answer listener support season conversation café über naïve don’t “live” – 2024"
).split()

HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"
  xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<title>Show {0}</title><link>https://example.com/{0}</link><description>A generated show.</description>
<itunes:image href="https://example.com/{0}/cover.jpg"/>
"""


def _item(dice: random.Random, number: int) -> str:
    def words(count: int) -> str:
        return " ".join(dice.choices(WORDS, weights=range(len(WORDS) ** 2, 0, -len(WORDS)), k=count))

    token = f"{dice.getrandbits(96):024x}"
    notes = "".join(
        f'<p>{words(dice.randint(15, 60))} <a href="https://example.com/{token}">{words(2)}</a></p>'
        for _ in range(dice.randint(1, 4))
    )
    return f"""<item>
  <title>{words(7)}</title><guid isPermaLink="false">{token}</guid><link>https://example.com/e/{token}</link>
  <pubDate>{formatdate(1_700_000_000 - number * 86_400, usegmt=True)}</pubDate>
  <description>{escape(notes, quote=False)}</description><content:encoded><![CDATA[{notes}]]></content:encoded>
  <enclosure url="https://media.example.com/{token}.mp3?v=1&amp;s=rss" length="{number + 10**7}" type="audio/mpeg"/>
  <itunes:duration>{dice.randint(10, 59)}:{dice.randint(10, 59)}</itunes:duration>
  <itunes:image href="https://example.com/art/{token}.jpg"/><itunes:explicit>no</itunes:explicit>
  <itunes:subtitle>{words(12)}</itunes:subtitle><itunes:episode>{number}</itunes:episode>
</item>
"""


def feed(path: Path, size: int, seed: int = 0) -> Path:
    dice = random.Random(seed)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(HEAD.format(seed).encode())
        number = 0
        while file.tell() < size:
            number += 1
            file.write(_item(dice, number).encode())
        file.write(b"</channel></rss>\n")
    return path


def feed_set(folder: Path) -> Path:
    for number in range(1, 41):
        feed(folder / f"{number:02}.xml", 1200 * number**2, seed=number)
    return folder
