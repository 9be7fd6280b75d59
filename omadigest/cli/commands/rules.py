"""Rules: saying one, seeing what it would do, and keeping the list."""

from collections.abc import Iterator

import click

from omadigest.api.errors import BadInputError
from omadigest.api.rules import (
    AcceptRuleCall,
    CompiledPreview,
    CompileRuleCall,
    DeleteRuleCall,
    EnableRuleCall,
    MoveRuleCall,
    RuleList,
    RulesCall,
)
from omadigest.cli.daemon import ask
from omadigest.cli.output import bold, dim, emit, json_option, plain, styled, table
from omadigest.cli.render import example_lines
from omadigest.core.wording import counted

_rule_argument = click.argument("rule", metavar="ID")


def _rules(view: RuleList) -> Iterator[str]:
    rows = [
        (place, rule.name, rule.priority, rule.hits, "yes" if rule.enabled else "no", rule.id)
        for place, rule in enumerate(view.rules, 1)
    ]
    if rows:
        yield from table(rows, header=("", "Rule", "Priority", "Matched", "On", "Id"))
    else:
        yield 'No rules yet. Try: omadigest rules preview "mute Spotify"'


def _left_out(view: CompiledPreview) -> str:
    return f"Not understood, so not part of the rule: {' '.join(view.unread_words)}."


def _notes(view: CompiledPreview) -> Iterator[str]:
    yield from view.notes
    if view.model_offered:
        yield "Add --ask-model to send the sentence to your remote model."


def _refusal(view: CompiledPreview) -> Iterator[str]:
    yield view.refusal
    if view.unread_words and not view.stopped:
        yield _left_out(view)
    yield from _notes(view)


def _preview(view: CompiledPreview) -> Iterator[str]:
    yield f"{bold(view.description)} {dim('(priority ' + str(view.draft.priority) + ')')}"
    if view.unread_words:
        yield styled(_left_out(view), fg="yellow")
    yield from map(plain, _notes(view))
    yield f"It matches {counted(view.match_count, 'notification')} now."
    yield from example_lines(view.examples)
    for conflict in view.conflicts:
        winner = "The new rule wins" if conflict.winner == "draft" else "That rule wins"
        yield styled(
            f"Overlaps with “{conflict.name}” (priority {conflict.priority}). {winner}.", fg="yellow"
        )
    yield ""
    yield f"To keep it: omadigest rules accept {view.token}"


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def rules(context: click.Context, as_json: bool) -> None:
    """List your rules, or make one from a sentence."""
    if context.invoked_subcommand is None:
        emit(ask(RulesCall()), as_json, _rules)


@rules.command()
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@click.option("--priority", type=int, help="From 0 to 100; the higher wins.  [default: 50]")
@click.option("--replace", "replaces", metavar="ID", help="Change this rule instead of adding one.")
@click.option(
    "--ask-model", is_flag=True, help="Send the sentence to a remote model if it is not understood."
)
@json_option
def preview(
    words: tuple[str, ...], priority: int | None, replaces: str | None, ask_model: bool, as_json: bool
) -> None:
    """Show the rule that a sentence gives. Nothing is stored."""
    draft = None if priority is None else {"priority": priority}
    view = ask(CompileRuleCall(text=" ".join(words), draft=draft, replaces=replaces, ask_model=ask_model))
    if as_json or not view.refusal:
        emit(view, as_json, _preview)
    if view.refusal:
        raise BadInputError(" ".join(_refusal(view)))


@rules.command()
@click.argument("token")
@json_option
def accept(token: str, as_json: bool) -> None:
    """Store the rule of a preview."""
    emit(ask(AcceptRuleCall(token=token)), as_json, _rules)


@rules.command()
@_rule_argument
@click.argument("position", type=click.IntRange(1))
@json_option
def move(rule: str, position: int, as_json: bool) -> None:
    """Move a rule in the list. The first that matches wins."""
    emit(ask(MoveRuleCall(id=rule, position=position)), as_json, _rules)


@rules.command()
@_rule_argument
@json_option
def enable(rule: str, as_json: bool) -> None:
    """Switch a rule on."""
    emit(ask(EnableRuleCall(id=rule)), as_json, _rules)


@rules.command()
@_rule_argument
@json_option
def disable(rule: str, as_json: bool) -> None:
    """Switch a rule off, and keep it."""
    emit(ask(EnableRuleCall(id=rule, enabled=False)), as_json, _rules)


@rules.command()
@_rule_argument
@json_option
def delete(rule: str, as_json: bool) -> None:
    """Delete a rule."""
    emit(ask(DeleteRuleCall(id=rule)), as_json, _rules)
