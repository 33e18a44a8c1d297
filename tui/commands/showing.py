"""Shows one screening's result: in the app where there is a terminal, or else as text or JSON."""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from ...device.languages.printable import printable
from ...device.languages.wording import Wording
from .options import reference_reason
from .per_file import Report, as_data, print_json

if TYPE_CHECKING:
    from ...device.records.estimates import ScoreEstimate
    from ...device.records.result import Result, ScoredAnswer
    from ..app import Launch


def wants_app(args: Namespace) -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and not args.json


def launch_of(args: Namespace) -> "Launch":
    from ..app import Launch

    return Launch(
        bundle_folder=args.bundle,
        language=args.language,
        protocol=args.protocol,
        reference_reason=reference_reason(args),
        simulated=args.simulated,
    )


def show_result(screen: Callable[[], "Result"], args: Namespace) -> None:
    if wants_app(args):
        _show_in_app(screen, args)
    elif args.json:
        print_json(as_data(_report(result := screen()), result.protocol.language))
    else:
        from ...device.reports.text import result_as_text

        print(printable(result_as_text(screen())))


def _show_in_app(screen: Callable[[], "Result"], args: Namespace) -> None:
    """The first screen does not wait for the models."""
    import asyncio

    from ...device.session.views import View
    from ..app import VoxcogApp, run_app
    from ..person.stage import on_stage

    async def flow(app: VoxcogApp) -> None:
        async with on_stage(app, args.language) as panel:
            await panel.show(View(headline=Wording(args.language)("label-working")))
            result = await asyncio.to_thread(screen)
        from ..staff.result import ResultScreen

        await app.push_screen_wait(ResultScreen(result))

    run_app(launch_of(args), flow)


def outcome_report(result: "Result") -> Report:
    outcome = result.outcome
    return {
        "outcome": outcome.level,
        "outcome_range": [outcome.best, outcome.worst],
        "at_least": outcome.at_least,
        "findings": [one for one in outcome.findings if one.certain],
        "possible_findings": [one for one in outcome.findings if not one.certain],
        "blessed": outcome.blessed,
        "norms": result.comparisons,
        "changes": [asdict(one) | {"has_fallen": one.has_fallen} for one in result.changes],
        "signs": outcome.signs,
    }


def _report(result: "Result") -> Report:
    from ...device.reports.outcome import word_outcome
    from ...device.scoring.measures import derived_measures

    protocol, wording = result.protocol, word_outcome(result, Wording(result.protocol.language))
    return {
        "id": result.id,
        **outcome_report(result),
        **vars(wording),
        "simulated": result.simulated,
        "protocol": protocol.name,
        "language": protocol.language,
        "form": protocol.form,
        "started_at": result.started_at,
        "clock_trusted": result.clock_trusted,
        "points": result.points,
        "estimated_total": result.total,
        "subtests": [_subtest_report(result.answer(one.name)) for one in protocol.spoken_subtests],
        "derived": [one.score for one in derived_measures(protocol, result.answers)],
        "questionnaires": [
            result.answer(one.name).score for one in protocol.subtests if one.is_questionnaire
        ],
        "classifiers": [
            {"subtest": answer.name, **asdict(one), **asdict(one.provenance)}
            for answer in result.answers
            for one in answer.classifiers
        ],
        "version": result.version,
        "bundle": result.bundle_fingerprint,
    }


def _estimate_report(one: "ScoreEstimate | None") -> Report | None:
    if not one or (one.score is None and not one.withheld):
        return None
    return {"score": one.score, "rmse": one.rmse, "withheld": one.withheld, **asdict(one.provenance)}


def _subtest_report(answer: "ScoredAnswer") -> Report:
    hearing = answer.hearing
    return {
        **asdict(answer.score),
        "corrected": _estimate_report(answer.estimate),
        "text": hearing.text if hearing else None,
        "path": hearing.provenance.path if hearing else None,
        "reason": hearing.provenance.reason if hearing else None,
        "careful": bool(hearing and hearing.provenance.careful),
        "quality": answer.quality,
        "delay_s": answer.occasion.delay_s,
        "markers": answer.markers,
        "measures_status": answer.measures_status,
        "warnings": answer.warnings,
    }
