"""`omadigest eval`. Of the user's files it reads only the model's settings, and it stores nothing."""

import asyncio
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from omadigest.adapters import paths
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.api.replay import EvaluationView, TrialView
from omadigest.cli.output import dim, emit, json_option, plain, table

if TYPE_CHECKING:
    from omadigest.core.replay.trial import Scenario, Trial
    from omadigest.core.settings.model import ModelSettings

_STEPS = {
    "search_attention_memory": "search",
    "read_attention_thread": "thread",
    "zoom_attention_memory": "zoom",
}


def scenarios() -> "list[Scenario]":
    from omadigest.adapters.config.packaged import document
    from omadigest.core.documents import validated
    from omadigest.core.replay.trial import Scenario

    return [validated(Scenario, each) for each in document("eval")["scenario"]]


async def _run(trial: "Trial") -> TrialView:
    """The virtual clock follows the real one while the model works, so the broker's deadline holds."""
    from omadigest.adapters.llm.endpoint import ask

    began, start = time.monotonic(), trial.now
    while asked := trial.question():
        try:
            async with asyncio.timeout(start + asked.settings.seconds - trial.now):
                answer = await ask(asked.settings, asked.question)
        except TimeoutError:
            trial.now = start + asked.settings.seconds
        except OmaDigestError as error:
            trial.broker.judge_failed(asked.review, str(error), trial.now)
        else:
            trial.now = start + time.monotonic() - began
            trial.broker.judged(asked.review, answer, trial.now)
        trial.settle()
    return trial.result(time.monotonic() - began)


async def _evaluate(settings: "ModelSettings", chosen: "list[Scenario]") -> EvaluationView:
    from omadigest.adapters.config.files import ConfigFiles
    from omadigest.adapters.llm.endpoint import ask
    from omadigest.core.llm.probe import PROBE
    from omadigest.core.replay.trial import Trial

    click.echo(plain(f"Checking that {settings.name} answers"), err=True)
    await ask(settings, PROBE)
    packaged = ConfigFiles(None, None).load(names=["sam"])
    results = []
    for number, scenario in enumerate(chosen, 1):
        click.echo(f"[{number}/{len(chosen)}] {scenario.name}", err=True)
        results.append(await _run(Trial(scenario, packaged, settings)))
    return EvaluationView(model=settings.name, scenarios=results)


def _report(view: EvaluationView) -> Iterator[str]:
    from omadigest.core.llm.reasons import corrected

    results = view.scenarios
    rows = [
        (
            each.name,
            ", ".join(_STEPS.get(step, step) for step in each.steps) or "nothing",
            f"{sum(entry.by_model for entry in each.entries)}/{len(each.entries)}",
            ", ".join(each.faults) or "ok",
            f"{each.seconds:.0f} s",
            each.fallback or corrected(each.corrections) or "-",
        )
        for each in results
    ]
    yield from table(
        rows, header=("Scenario", "Proposed", "Its entries", "Result", "Time", "The broker corrected")
    )
    unaided = sum(not (each.fallback or each.corrections or each.faults) for each in results)
    right = sum(not each.faults for each in results)
    yield ""
    yield plain(f"Of {len(results)} results, {right} were right; {view.model} needed no help in {unaided}.")
    yield dim("--json also prints the entries.")


@click.command("eval")
@click.option("--only", metavar="TEXT", default="", help="Only the scenarios whose name holds this.")
@json_option
def evaluate(only: str, as_json: bool) -> None:
    """Try the model on invented scenarios.

    Shows what it proposed and what the broker had to correct. None of your notifications is read or sent.
    """
    from omadigest.adapters.config.files import ConfigFiles

    files = ConfigFiles(paths.config_folder(), None)
    settings = files.load().settings.model
    if not settings.enabled:
        raise BadInputError(
            " ".join([*files.problems, "No model is set up. Use `omadigest model set` first."])
        )
    chosen = [scenario for scenario in scenarios() if only.casefold() in scenario.name.casefold()]
    if not chosen:
        raise BadInputError(
            f"No scenario has that name. There are: {'; '.join(each.name for each in scenarios())}."
        )
    emit(asyncio.run(_evaluate(settings, chosen)), as_json, _report)
