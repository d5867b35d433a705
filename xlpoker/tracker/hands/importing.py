"""The part of an import that is about hand histories: reading them, asking what they leave open, and saving."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Sequence
from copy import deepcopy
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeAlias

from xlpoker.histories.files import is_history
from xlpoker.histories.model import CHIPS, PLAY_MONEY, Reason
from xlpoker.refusal import RefusalError
from xlpoker.tracker.fields import Session
from xlpoker.tracker.hands.lookup import MEMORY
from xlpoker.tracker.hands.matching import Changes, match
from xlpoker.tracker.hands.play import MARKER, put_play
from xlpoker.tracker.hands.pricing import Prices
from xlpoker.tracker.hands.reading import Piece, read_pieces
from xlpoker.tracker.hands.rows import Stakes, time_of
from xlpoker.tracker.hands.sessions import Unfinished, sessions_in
from xlpoker.tracker.hands.store import Store
from xlpoker.tracker.inputs import Input
from xlpoker.tracker.options import Choice, Options, Progress, ask
from xlpoker.tracker.sources.cells import count, list_some
from xlpoker.tracker.sources.files import is_workbook
from xlpoker.tracker.workbook import Tracker

_Asking: TypeAlias = Generator[Any, Options, Any]
Settle: TypeAlias = Callable[[str, Callable[[Options], Any]], _Asking]
"""Runs an attempt until it has no more questions. Their answers are kept under the name."""

_WORTH_ANOTHER_TRY = Reason.UNBALANCED, Reason.UNKNOWN_GAME, Reason.UNREADABLE
"""A later xlpoker may read such a hand, so its file is never passed over as already read."""
_TELLING_START = 1 << 16


def remembered_folders(tracker: Tracker, warnings: list[str]) -> list[Path]:
    folders = [*map(Path, tracker.answers.get(MEMORY, {}).get("folders", []))]
    if not (folders or tracker.needs_room):
        raise RefusalError("The tracker remembers no folder yet. Import your folder of hand histories first.")
    warnings += (f"The folder {folder} is not there, so it wasn't read." for folder in folders if not folder.is_dir())
    return [folder for folder in folders if folder.is_dir()]


class HandsImport:
    def __init__(self, tracker: Tracker, into: Path, progress: Progress) -> None:
        """`tracker` may have been read from a copy of `into`."""
        self._tracker, self._into, self._progress = tracker, into, progress
        self._memory: dict[str, Any] = deepcopy(tracker.answers.get(MEMORY, {}))
        self.inputs: list[Input] = []
        self._unread: list[Input] = []
        self._stakes_seen: set[str] = set()
        self._places: dict[Reason, list[str]] = defaultdict(list)
        self._read = self._on_the_sites_word = self._unchanged = 0
        self.prices = Prices(self._memory)
        self.changes = Changes()
        self.added = 0
        """The number of the player's hands that are new."""
        self.is_empty = True
        self.remarks: list[str] = []
        self.warnings: list[str] = []
        self.used: list[Options] = []

    @property
    def refused(self) -> dict[str, int]:
        return {reason.value: len(places) for reason, places in self._places.items()}

    @cached_property
    def _store(self) -> Store:
        return Store(self._into, self._memory.get("batch", ""))

    def takes(self, source: Input) -> bool:
        """Whether it is a hand history, or may hide some. One in a folder isn't opened if it is as it was when read."""
        if source.member.lower().endswith(".zip"):
            self.warnings.append(f"Left out {source.name}, a zip file inside a zip file. Unpack it, and import that.")
        elif not source.is_named and self._memory and self._store.has_read(_stamp(source)):
            self._unchanged += 1
        elif (start := self._start_of(source)) is not None:
            if is_workbook(start) or not is_history(start):
                return False
            self._unread.append(source)
        self.inputs.append(source)
        return True

    def _start_of(self, source: Input) -> bytes | None:
        """One locked file doesn't keep the rest of its folder out."""
        try:
            with source.open() as file:
                return file.read(_TELLING_START)
        except OSError as error:
            if source.is_named:
                raise
            self.warnings.append(f"Left out {source.name}, which couldn't be read: {error.strerror}.")
            return None

    def plan(self, paths: Sequence[Path], others: list[Session], home: str, settle: Settle) -> _Asking:
        """`others` are the tracker's sessions, as the rest of the import leaves them."""
        with self._store.explaining():
            for source, candidates in self._gather(self._unread).items():
                yield from settle(source.name, partial(self._gather_as_player, source, candidates))
            self._progress("Adding up the hands", 0.95)
            yield from self._settle_prices(home, settle)
            before: list[Session] = []
            if self._store.is_in_step:
                before, _ = sessions_in(self._store, self.prices.as_remembered, as_kept=True)
            after, unfinished = sessions_in(self._store, self.prices.worth)
            self.changes = yield from settle("sessions from hands", partial(match, before, after, others))
            self.added = self._store.gathered()
            is_new = bool(self.added or self._store.gathered("tournaments") or before != after)
            is_drawn = (is_new or not self._tracker.value(MARKER)) and self._draw_play(unfinished)
        known = self._memory.get("folders", [])
        folders = (path for path in paths if any(path in each.path.parents for each in self.inputs))
        self._memory["folders"] = [*dict.fromkeys([*known, *(str(folder.resolve()) for folder in folders)])]
        self.is_empty = not (is_new or is_drawn) and self._memory["folders"] == known
        self._report(unfinished)

    def _gather(self, inputs: Sequence[Input], players: Sequence[str] = ()) -> dict[Input, list[str]]:
        """Gives the files whose player must be asked for, with the names in each."""
        size, done = sum(each.size for each in inputs) or 1, 0
        unsure, stamps = {}, {each: _stamp(each) for each in inputs}
        for source, piece in read_pieces(inputs, [*players, *self._memory.get("players", [])]):
            if piece.candidates:
                unsure[source] = piece.candidates
            else:
                self._take(source, piece)
            is_asked_about = piece.candidates or not all(Stakes.named(name).currency for name in piece.stakes)
            if is_asked_about or any(refusal.reason in _WORTH_ANOTHER_TRY for refusal in piece.refusals):
                stamps.pop(source, None)
            done += piece.size
            self._progress(f"Reading hands: {self._read:,} so far", 0.9 * done / size)
        self._store.gather(files=[(stamp,) for stamp in stamps.values()])
        return unsure

    def _take(self, source: Input, piece: Piece) -> None:
        self._store.gather(piece.hands, piece.tournaments)
        self._read += len(piece.hands)
        self._on_the_sites_word += piece.on_the_sites_word
        self._stakes_seen |= piece.stakes
        for refusal in piece.refusals:
            places = self._places[refusal.reason]
            is_explained = not places and refusal.reason in _WORTH_ANOTHER_TRY
            places.append(f"{source.name}, line {refusal.line}" + f" ({refusal.detail.rstrip('.')})" * is_explained)

    def _gather_as_player(self, source: Input, candidates: list[str], options: Options) -> None:
        if self._gather([source], options.players):
            choices = (Choice(name, Options(players=(name,))) for name in candidates)
            raise ask(f"{source.name} doesn't say whose log it is. Which player are you?", *choices)
        self._memory["players"] = sorted({*self._memory.get("players", []), *options.players})
        self.used += Options(players=options.players).one_by_one()

    def _settle_prices(self, home: str, settle: Settle) -> _Asking:
        for name in sorted(self._stakes_seen):
            if not (stakes := Stakes.named(name)).currency:
                self.used += yield from settle(name, partial(self.prices.settle_unit, stakes))
        played = Counter[str]()
        for row in self._store.totals("position"):
            played[Stakes.named(row["stakes"]).currency] += row["hands"]
        for (currency,) in self._store.select("SELECT DISTINCT json_extract(facts, '$.currency') FROM {}.tournaments"):
            played[currency] += 0
        currencies = [currency for currency, _ in played.most_common() if currency not in ("", CHIPS, PLAY_MONEY)]
        self.used += yield from settle("rates of hands", partial(self.prices.settle_rates, currencies, home))

    def _draw_play(self, unfinished: list[Unfinished]) -> bool:
        """Never with fewer hands than it shows, as after the store was lost."""
        months = Counter[str]()
        for row in self._store.totals("time"):
            months[f"{time_of(row['first']):%Y-%m}"] += row["hands"]
        missing = (Counter(self._memory.get("months", {})) - months).total()
        if missing and self._tracker.value(MARKER):
            self.warnings.append(
                f"The Play sheet stays as it was, because at least {missing:,} of its hands are not in "
                f"{self._store.path.name}. Put that file back beside the tracker, or import the older hand histories "
                "again. If they are gone, delete the Play sheet, and the next import draws it from what remains."
            )
            return False
        if not (months or unfinished or self._tracker.value(MARKER)):
            return False
        self._memory["months"] = dict(months)
        put_play(self._tracker, self._store, self.prices.worth, self.prices.home, unfinished)
        return True

    def _report(self, unfinished: list[Unfinished]) -> None:
        self.remarks.append(f"Hand histories: read {self._read:,} of your hands, of which {self.added:,} are new.")
        counted = {
            "Files that haven't changed since they were read": self._unchanged,
            "Hands whose result is the site's own word, as after a cash-out": self._on_the_sites_word,
            "Unfinished tournaments, which are listed on the Play sheet and are in no total": len(unfinished),
        }
        self.remarks += (f"  {what}: {number:,}." for what, number in counted.items() if number)
        self.remarks += (f"  Counted 1 {code} as {rate:g}." for code, rate in self.prices.rates.items() if rate != 1)
        for reason, places in self._places.items():
            left_out = f"Left out {count(len(places), 'hand')} {reason.value}: {list_some(places)}."
            (self.remarks if reason in (Reason.NO_PLAYER, Reason.CANCELLED) else self.warnings).append(left_out)
        if sessions := self.changes.left_out:
            self.warnings.append(
                f"Sessions such as that of {sessions[0].date} stay as they were ({len(sessions):,} in all), because "
                f"{self._store.path.name} lacks some of their hands. Import the older hand histories again."
            )

    def save(self) -> list[str]:
        """Saves the tracker, and the store in step with it."""

        def save_workbook(batch: str) -> list[str]:
            self._tracker.answers[MEMORY] = self._memory | {"batch": batch}
            return self._tracker.save()

        try:
            return self._tracker.save() if self.is_empty else self._store.save_with(save_workbook)
        finally:
            self._store.close()


def _stamp(source: Input) -> str:
    """It changes whenever the file does."""
    return f"{source.path.resolve()}|{source.member}|{source.size}|{source.path.stat().st_mtime_ns}"
