"""What a check's history keeps of its chain: each stage's time and result, in a few numbers."""

from collections.abc import Sequence
from itertools import groupby

from agents.chains.chain import Record
from agents.crawl.crawler import Harvest
from agents.roles.counsel.judgement import Judged
from agents.roles.stages.concluding import Found
from agents.roles.stages.following import Choice, Unread
from agents.subscriptions.errands import Answer
from agents.subscriptions.looks import Fault
from agents.subscriptions.report import Conclusion, Report
from agents.subscriptions.stage_runs import StageRun
from agents.wording.stages import CORRECTED


def stage_runs(history: Sequence[Record]) -> list[StageRun]:
    return [_stage_run(list(records)) for _, records in groupby(history, lambda record: record.stage)]


def _stage_run(records: list[Record]) -> StageRun:
    first, last = records[0], records[-1]  # by their ends
    seconds = last.started + last.seconds - min(record.started for record in records)
    corrections = [record for record in records if record.key in CORRECTED]
    corrected = {record.name for record in corrections}
    results = [record.result for record in records if record.key in CORRECTED or record.name not in corrected]
    counts = [_count(result) for result in results if not _has_failed(result)]
    return StageRun(
        key=first.key,
        milliseconds=round(seconds * 1000, 1),
        tally=None if counts and counts.count(None) == len(counts) else sum(filter(None, counts)),
        failed=len(results) - len(counts),
        correction=corrections[0].key if corrections else None,
        resumed=any(record.is_recalled for record in records),
    )


def _has_failed(result: object) -> bool:
    return isinstance(result, Fault | Unread | Exception) or (isinstance(result, Answer) and result.trouble is not None)


def _count(result: object) -> int | None:
    """None for a source that is as it was."""
    match result:
        case Harvest(rows=rows):
            return None if rows is None else len(rows)
        case Found(news=news):
            return len(news.findings)
        case Conclusion(due=findings) | Judged(findings=findings):
            return len(findings)
        case Report(posts=posts):
            return sum(len(post.items) for post in posts if post.kind == "digest")
        case Choice(links=links):
            return len(links)
        case dict() if any(isinstance(look, Harvest | Fault) for look in result.values()):
            return sum(len(look.rows or ()) for look in result.values() if isinstance(look, Harvest))
        case _:
            return 1
