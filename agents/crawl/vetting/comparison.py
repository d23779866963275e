"""Weigh a sound draft against the induced one. Each difference is a gain if the page speaks for it, or else a fault."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from statistics import fmean
from urllib.parse import urlsplit

from agents.crawl.crawler import Draft
from agents.crawl.diagnosis.columns import column_names
from agents.crawl.induction.vocabulary import affinity, concept_of, wanted_fields, words_of
from agents.crawl.rows import Row, Value
from agents.crawl.target import Target
from agents.crawl.vetting.soundness import share_filled, values_of
from agents.crawl.vetting.source import definition, picks_by_position
from agents.crawl.vetting.whereabouts import Whereabouts, name_of
from agents.wording import Phrase
from agents.wording import coding as wording

SURE = 0.8  # below this score the induction has guessed, and a tie goes to the model
_NEARLY_ALL = 0.9
_A_FEW = 0.2
_NAME = re.compile(r"[^\W\d][\w-]*(?!\w|\(|=(?!.*\]))")
_TITLE_TAG = re.compile(r"\bh[1-4]\b")

Pair = tuple[Row, Row]


class Comparison:
    def __init__(self, new: Draft, old: Draft, score: float, target: Target, whereabouts: Whereabouts) -> None:
        self._new, self._old, self._target, self._whereabouts = new, old, target, whereabouts
        self._is_sure = score >= SURE
        self._wanted = wanted_fields(target)
        self.faults: list[Phrase] = []
        self.has_gain = False

        pairs = _paired(new.rows, old.rows)
        if new.crawler.form == old.crawler.form == "single":
            pairs = [(new.rows[0], old.rows[0])]
        if pairs and len(pairs) >= min(len(new.rows), len(old.rows)) / 2:
            self._weigh_rows(pairs)
            self._weigh_columns(pairs)
        else:
            self._weigh_other_list()

    def _weigh(self, is_gain: bool, fault: Phrase) -> None:
        if is_gain:
            self.has_gain = True
        else:
            self.faults.append(fault)

    def _weigh_other_list(self) -> None:
        new, old, target = self._new.rows, self._old.rows, self._target
        if target.skip or target.selector or (target.example and not self._shows_example(new)):
            self.faults.append(wording.CHOSEN_LIST)
            return
        for name in [*self._wanted, "link"]:
            if share_filled(new, name) < share_filled(old, name) - _A_FEW and self._old.crawler.form == "list":
                self.faults.append(wording.EMPTIER.format(column=name))
        fit = self._heading_fit(new) - self._heading_fit(old)
        has_more_fields = any(share_filled(new, name) > share_filled(old, name) + 0.5 for name in self._wanted)
        leaves_the_aside = self._whereabouts.share_aside(old) > 0.5 > self._whereabouts.share_aside(new)
        wins_the_tie = not self._is_sure and _volume(new) >= _volume(old) / 2
        self._weigh(fit > 0 or leaves_the_aside or (fit == 0 and (has_more_fields or wins_the_tie)), wording.OTHER_LIST)

    def _weigh_rows(self, pairs: Sequence[Pair]) -> None:
        kept = [old for _, old in pairs]
        paired = {id(row) for pair in pairs for row in pair}
        if lost := [row for row in self._old.rows if id(row) not in paired]:
            regular = self._like(kept, lost)
            crawler = self._new.crawler
            # An advert or a pinned post has all the values of a record. Only its markup tells it apart.
            is_singled_out = len(regular) <= _A_FEW * len(kept) and not picks_by_position(
                crawler.code, crawler.selector
            )
            is_other_section = self._heading_fit(kept) > self._heading_fit(lost)
            example = name_of((regular or lost)[0])[:60]
            self._weigh(
                not regular or is_singled_out or is_other_section,
                wording.LOSES_ROWS.format(count=len(regular), value=example),
            )
        if added := [row for row in self._new.rows if id(row) not in paired]:
            regular_ids = set(map(id, self._like([new for new, _ in pairs], added)))
            strays = [row for row in added if id(row) not in regular_ids]
            if self._target.selector or self._heading_fit(added) < self._heading_fit(kept) / 2:
                strays = added
            example = name_of((strays or added)[0])[:60]
            self._weigh(len(strays) <= _A_FEW * len(added), wording.STRAY_ROWS.format(count=len(strays), value=example))

    def _like(self, known: Sequence[Row], others: Sequence[Row]) -> list[Row]:
        """The other rows that could pass for more of the known ones."""
        usual = [name for name in column_names(known) if share_filled(known, name) >= _NEARLY_ALL]
        needed = [name for name in usual if name in self._wanted or name == "link"] if self._wanted else usual
        seen = {_key(row) for row in known}
        alike = [row for row in others if _key(row) not in seen and all(values_of([row], name) for name in needed)]
        # Any link has words and an address, so with no other value to go by, the addresses must be alike.
        if "link" in needed and len(needed) <= 2:
            shapes = {_shape(row.get("link")) for row in known}
            alike = [row for row in alike if _shape(row["link"]) in shapes]
        return [] if self._whereabouts.share_aside(alike) > 0.5 else alike

    def _weigh_columns(self, pairs: Sequence[Pair]) -> None:
        new, old = [row for row, _ in pairs], [row for _, row in pairs]
        asked_in_passing = set(words_of(self._target.subject))
        for name in column_names([*old[:50], *new[:50]]):
            is_needed = name in self._wanted or name == "link" or name == next(iter(old[0]))
            gained = share_filled(new, name) - share_filled(old, name)
            changed = [(a[name], b[name]) for a, b in pairs if values_of([a, b], name)[1:] and a[name] != b[name]]
            if changed and (is_needed or not self._wanted):
                after, before = (str(value)[:60] for value in changed[0])
                self._weigh(
                    gained > -_A_FEW and self._is_better_value(name, changed, new, old),
                    wording.OTHER_VALUES.format(column=name, new=after, old=before),
                )
            elif gained < 0 and is_needed and not self._is_renamed(name, new, old):
                self.faults.append(wording.EMPTIER.format(column=name))
            elif gained > 0 and (is_needed or asked_in_passing & set(words_of(name))):
                self.has_gain = True
        # Conditions may search these rows, and with no fields named, all that a row says was asked for.
        if (self._target.detailed or not self._wanted) and _volume(new) < 0.7 * _volume(old):
            self.faults.append(wording.SAYS_LESS)

    def _is_renamed(self, name: str, new: Sequence[Row], old: Sequence[Row]) -> bool:
        is_free = name not in self._wanted and name != "link"
        return is_free and any(values_of(new, other) == values_of(old, name) for other in column_names(new))

    def _is_better_value(
        self, name: str, changed: Sequence[tuple[Value, Value]], new: Sequence[Row], old: Sequence[Row]
    ) -> bool:
        if len(set(values_of(new, name))) < min(len(set(values_of(old, name))) / 2, len(new) / 4 + 1):
            return False  # much the same value in every row
        if all(isinstance(a, str) and isinstance(b, str) for a, b in changed) and name != "link":
            texts = [(str(a), str(b)) for a, b in changed]
            if all(b.endswith(("…", "...")) and a.startswith(b.rstrip(".… ")) for a, b in texts):
                return True  # in full, where the page cuts it short
            if all(a in b for a, b in texts):
                return _sheds_only_clutter(texts, new, name)
            if all(b in a for a, b in texts) and _swallows_a_value(new, name):
                return False
        field = self._wanted.get(name, name)
        fit = _name_fit(field, self._new, name) - _name_fit(field, self._old, name)
        return fit > 0.1 or (fit > -0.1 and not self._is_sure)

    def _heading_fit(self, rows: Sequence[Row]) -> float:
        """How many of the request's words stand in the heading over a row, on average."""
        subject = words_of(self._target.subject)
        headings = self._whereabouts.headings(rows)
        counts = (
            sum(word in words_of(heading) or (not word.isascii() and word in heading) for word in subject)
            for heading in headings
        )
        return round(fmean(counts), 1)

    def _shows_example(self, rows: Sequence[Row]) -> bool:
        example = (self._target.example or "").casefold()
        texts = [*self._whereabouts.headings(rows), *(str(value) for row in rows for value in row.values())]
        return any(example in text.casefold() for text in texts)


def _paired(new: Sequence[Row], old: Sequence[Row]) -> list[Pair]:
    """The rows that are about the same record, going by whichever two columns agree most."""
    columns = [(a, b) for a in column_names(new)[:12] for b in column_names(old)[:12]]
    ours = {name: set(values_of(new, name)) for name in column_names(new)[:12]}
    theirs = {name: set(values_of(old, name)) for name in column_names(old)[:12]}
    # Ranks and small counts are the same in any two lists.
    shared = {(a, b): sum(len(str(value)) > 3 for value in ours[a] & theirs[b]) for a, b in columns}
    if not any(shared.values()):
        return (
            list(zip(new, old, strict=True))
            if len(new) == len(old) and any(v in theirs.values() for v in ours.values())
            else []
        )
    a, b = max(shared, key=lambda pair: shared[pair])
    waiting: defaultdict[Value, deque[Row]] = defaultdict(deque)
    for row in old:
        waiting[row.get(b)].append(row)
    return [(row, waiting[row.get(a)].popleft()) for row in new if waiting[row.get(a)]]


def _name_fit(field: str, draft: Draft, column: str) -> float:
    """How well the page's names that the code goes by (classes, headers, labels, keys) fit the user's."""
    written = definition(draft.crawler.code, column)
    fits = [affinity(field, name) for name in _NAME.findall(written.replace("page.price(", "price "))]
    is_title = concept_of(field) in (concept_of("title"), concept_of("link")) and _TITLE_TAG.search(written)
    return max([0.8 if is_title else 0, *fits])


def _sheds_only_clutter(texts: Sequence[tuple[str, str]], rows: Sequence[Row], name: str) -> bool:
    """Whether what was cut off is a label, a count or another column's value: "by ", "3. ", " (new)"."""
    others = {str(value) for row in rows for column, value in row.items() if column != name}
    cuts = {cut for after, before in texts for part in before.split(after, 1) if (cut := part.strip(" -–—:|·,()"))}
    kinds = {re.sub(r"[\d\W]+", "", cut) for cut in cuts - others}
    is_recurring = len(texts) > 2 and len(kinds) <= max(1, len(texts) / 5)
    return (
        not any(kinds)
        or is_recurring
        or all(before.partition(after)[0].rstrip().endswith((":", "：")) for after, before in texts)
    )


def _swallows_a_value(rows: Sequence[Row], name: str) -> bool:
    others = ((str(row.get(name)), value) for row in rows for column, value in row.items() if column != name)
    return sum(isinstance(value, str) and len(value) > 3 and value in text for text, value in others) > len(rows) / 2


def _key(row: Row) -> tuple[Value, str]:
    return row.get("link"), name_of(row)


def _shape(link: Value) -> tuple[str, int, str]:
    parts = urlsplit(str(link))
    steps = parts.path.strip("/").split("/")
    return parts.netloc, len(steps), re.sub(r"\d+", "", steps[0]) if len(steps) > 1 else ""


def _volume(rows: Sequence[Row]) -> int:
    return sum(len(str(value)) for row in rows for value in row.values() if value is not None)
