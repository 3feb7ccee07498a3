"""What people asked the robot to remember, in SQLite."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import snowballstemmer
import yaml

from biddable.brain.phrases.readings import standard_script
from biddable.errors import BiddableError
from biddable.paths import config_dir

FORMAT = 1
LONGEST_TEXT = 500
MOST_MEMORIES = 2000

_RUNS = re.compile(r"(?P<han>[㐀-鿿々]+)|(?P<kana>[ぁ-ゖー]+)|[^\W㐀-鿿々ぁ-ゖー]+")


class Note(NamedTuple):
    id: int
    text: str


class MemoryChange(NamedTuple):
    """Text to store, or notes to erase."""

    store: str = ""
    erase: tuple[Note, ...] = ()


class Memory:
    """Each call is one transaction on a connection of its own, so any thread may make it."""

    def __init__(self, path: Path | None) -> None:
        """With no path, it is empty and takes no writes."""
        self._path = path

    def notes(self) -> list[Note]:
        """All of them, newest first."""
        if self._path is None or not self._path.exists():
            return []
        with self._transaction() as database:
            rows = database.execute("SELECT id, text FROM notes ORDER BY id DESC").fetchall()
        return [Note(*row) for row in rows]

    def search(self, topic: str, share: float = 0.5) -> list[Note]:
        """The notes that hold most of the topic's terms, and at least `share` of them."""
        wanted = terms(topic)
        scored = [(len(wanted & terms(note.text)), note) for note in self.notes()]
        best = max((score for score, _ in scored), default=0)
        if not best or best < share * len(wanted):
            return []
        return [note for score, note in scored if score == best]

    def apply(self, change: MemoryChange) -> None:
        text = change.store
        with self._transaction() as database:
            database.executemany("DELETE FROM notes WHERE id = ?", [(n.id,) for n in change.erase])
            if not text:
                return
            database.execute("DELETE FROM notes WHERE text = ?", (text,))
            if database.execute("SELECT count(*) FROM notes").fetchone()[0] >= MOST_MEMORIES:
                raise BiddableError(f"the memory is full at {MOST_MEMORIES} notes: forget some")
            database.execute("INSERT INTO notes (text, made) VALUES (?, ?)", (text, time.time()))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        if self._path is None:
            raise BiddableError("this memory has no file")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
            with closing(sqlite3.connect(self._path, isolation_level=None)) as database:
                # What is forgotten is also wiped from the file.
                database.execute("PRAGMA secure_delete = ON")
                database.execute("BEGIN IMMEDIATE")
                self._check_format(database)
                # It commits on success and rolls back on an error.
                with database:
                    yield database
        except (OSError, sqlite3.Error) as error:
            raise BiddableError(f"cannot use the memory {self._path}: {error}") from None

    def _check_format(self, database: sqlite3.Connection) -> None:
        found = database.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise BiddableError(f"the memory {self._path} is from a newer release of Biddable")
        if found == 0:
            database.execute(
                "CREATE TABLE notes"
                " (id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL, made REAL NOT NULL)"
            )
            database.execute(f"PRAGMA user_version = {FORMAT}")


@lru_cache(maxsize=2 * MOST_MEMORIES)
def terms(text: str) -> frozenset[str]:
    """Word stems, Chinese characters, and pairs of those or of kana, less words of grammar."""
    found: set[str] = set()
    for run in _RUNS.finditer(_search_pattern("grammar").sub(" ", standard_script(text, "zh"))):
        word = run.group()
        if run["han"] or run["kana"]:
            found.update(run["han"] or (), (word[at : at + 2] for at in range(len(word) - 1)))
        else:
            found.add(snowballstemmer.stemmer("english").stemWord(word))
    return frozenset(found)


def means_everything(topic: str) -> bool:
    plain = standard_script(topic, "zh").strip(" .!。")
    return bool(_search_pattern("everything").fullmatch(plain))


@cache
def _search_pattern(name: str) -> re.Pattern[str]:
    source = (config_dir() / "replies" / "search.yaml").read_text(encoding="utf-8-sig")
    return re.compile("|".join(yaml.safe_load(source)[name].splitlines()))
