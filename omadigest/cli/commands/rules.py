"""Rules: saying one, seeing what it would do, and keeping the list."""

from collections.abc import Iterator
from datetime import datetime

import click

from omadigest.api.encoding import to_data
from omadigest.api.errors import BadInputError, NotFoundError
from omadigest.api.rules import (
    AcceptedRule,
    AcceptRuleCall,
    CompiledPreview,
    CompileRuleCall,
    DeleteRuleCall,
    DismissRuleSuggestionCall,
    EnableRuleCall,
    MoveRuleCall,
    PreviewRuleCall,
    PreviewView,
    ReadyList,
    ReadyRulesCall,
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
        (
            place,
            rule.name,
            rule.priority,
            rule.hits,
            _moment(rule.last_hit_at),
            f"until {_moment(rule.until)}"
            if rule.enabled and rule.until
            else "yes"
            if rule.enabled
            else "no",
            rule.id,
        )
        for place, rule in enumerate(view.rules, 1)
    ]
    if rows:
        yield from table(rows, header=("", "Rule", "Priority", "Matched", "Last", "On", "Id"))
    else:
        yield 'No rules yet. Try: omadigest rules preview "mute #random"'
    for ready in view.suggestions:
        yield plain(f"One rule would replace {len(ready.corrections)} of your corrections: {ready.label}.")
        yield f"  To see it: omadigest rules suggested {ready.id}"


def _moment(time: str | None) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%d %b %H:%M}" if time else ""


def accepted_lines(view: AcceptedRule) -> Iterator[str]:
    yield from _rules(view)
    if view.closed:
        yield f"It muted {counted(view.closed, 'open entry', 'open entries')}. Undo with: omadigest undo"
    if view.note:
        yield view.note
    if view.offer_closing:
        yield "  To have it do so: omadigest settings set quiet.close_muted true"


def _ready(view: ReadyList) -> Iterator[str]:
    yield from table([(each.label, each.token) for each in view.ready], header=("Rule", "Token"))
    yield "To keep one: omadigest rules accept TOKEN"


def _left_out(view: PreviewView) -> str:
    return f"Not part of the rule: {' '.join(view.unread_words)}."


def _notes(view: PreviewView) -> Iterator[str]:
    yield from view.notes
    if isinstance(view, CompiledPreview) and view.model_offered:
        yield "Add --ask-model to send the sentence to your remote model."


def _refusal(view: CompiledPreview) -> Iterator[str]:
    yield view.refusal
    if view.unread_words and not view.stopped:
        yield _left_out(view)
    yield from _notes(view)


def _preview(view: PreviewView) -> Iterator[str]:
    yield f"{bold(view.description)} {dim('(priority ' + str(view.draft.priority) + ')')}"
    if view.unread_words:
        yield styled(_left_out(view), fg="yellow")
    yield from map(plain, _notes(view))
    yield view.effect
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
@click.argument("entry", metavar="ID")
@json_option
def ready(entry: str, as_json: bool) -> None:
    """List the likely rules for an entry, ready to accept."""
    emit(ask(ReadyRulesCall(entry=entry)), as_json, _ready)


@rules.command()
@click.argument("suggestion", metavar="ID")
@click.option("--dismiss", is_flag=True, help="Hide the suggestion for 30 days instead.")
@json_option
def suggested(suggestion: str, dismiss: bool, as_json: bool) -> None:
    """Preview a rule that your corrections suggest."""
    if dismiss:
        emit(ask(DismissRuleSuggestionCall(id=suggestion)), as_json, _rules)
        return
    found = next((each for each in ask(RulesCall()).suggestions if each.id == suggestion), None)
    if found is None:
        raise NotFoundError("There is no such suggestion. `omadigest rules` lists them.")
    view = ask(PreviewRuleCall(draft=to_data(found.draft)))
    if view.refusal:
        raise BadInputError(view.refusal)
    emit(view, as_json, _preview)


@rules.command()
@click.argument("token")
@json_option
def accept(token: str, as_json: bool) -> None:
    """Store the rule of a preview."""
    emit(ask(AcceptRuleCall(token=token)), as_json, accepted_lines)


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
