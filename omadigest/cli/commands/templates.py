"""Templates, and the suggestions for new ones."""

from collections.abc import Iterator
from typing import TypeVar

import click

from omadigest.api.errors import NotFoundError
from omadigest.api.templates import (
    ConditionView,
    DismissSuggestionCall,
    DraftSuggestionCall,
    DraftTemplateCall,
    ListedTemplate,
    ResetTemplateCall,
    SaveTemplateCall,
    SuggestionList,
    SuggestionsCall,
    SuggestionView,
    TemplateList,
    TemplatesCall,
    TemplateView,
)
from omadigest.cli.daemon import ask
from omadigest.cli.output import bold, dim, emit, json_option, plain
from omadigest.cli.render import example_lines
from omadigest.core import limits

_Named = TypeVar("_Named", ListedTemplate, SuggestionView)

_template_argument = click.argument("template", metavar="ID")
_suggestion_argument = click.argument("suggestion", metavar="ID")


def _templates(view: TemplateList) -> Iterator[str]:
    for template in view.templates:
        whose = ("changed" if template.packaged else "yours") if template.file else "packaged"
        notes = f"{template.id}, priority {template.document['priority']}, {whose}"
        yield f"{bold(template.name)} {dim(notes)}" + ("  ← best fit now" if template.id == view.best else "")
        for condition in template.conditions or [ConditionView(text="Fits any digest", holds=True)]:
            yield plain(f"  {'yes' if condition.holds else 'no ':<3}  {condition.text}")


def _document(view: TemplateView | SuggestionView) -> Iterator[str]:
    import tomlkit

    return map(plain, tomlkit.dumps(view.document or {}).splitlines())


def _find(listed: list[_Named], wanted: str, command: str) -> _Named:
    for each in listed:
        if wanted.casefold() in (each.id, each.name.casefold()):
            return each
    raise NotFoundError(f"There is no “{wanted}”. `omadigest {command}` lists them.")


def _template(name: str) -> ListedTemplate:
    return _find(ask(TemplatesCall()).templates, name, "templates")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def templates(context: click.Context, as_json: bool) -> None:
    """List the shapes of a digest, and why each fits now or not."""
    if context.invoked_subcommand is None:
        emit(ask(TemplatesCall()), as_json, _templates)


@templates.command("show")
@_template_argument
@json_option
def show_template(template: str, as_json: bool) -> None:
    """Print a template as TOML."""
    emit(_template(template), as_json, _document)


@templates.command()
@_template_argument
def edit(template: str) -> None:
    """Open your copy of a template in your editor."""
    found = _template(template)
    if not found.file:
        ask(SaveTemplateCall(id=found.id, document=found.document))
        found = _template(template)
    click.edit(filename=found.file)


@templates.command()
@_template_argument
@json_option
def reset(template: str, as_json: bool) -> None:
    """Go back to the packaged template, or remove one of your own.

    Your file is kept beside it, ending in .bak.
    """
    emit(ask(ResetTemplateCall(id=_template(template).id)), as_json, _templates)


@templates.command("draft")
@click.argument("words", nargs=-1, metavar="[TEXT]")
@click.option("--suggestion", metavar="ID", help="Start from this suggestion's examples.")
@click.option("--save", is_flag=True, help="Also add it to your templates.")
@json_option
def draft_template(words: tuple[str, ...], suggestion: str | None, save: bool, as_json: bool) -> None:
    """Have the model draft a template from your description."""
    view = ask(DraftTemplateCall(text=" ".join(words), suggestion=suggestion))
    emit(view, as_json, _document)
    if save:
        ask(SaveTemplateCall(document=view.document))


def _suggestion(view: SuggestionView) -> Iterator[str]:
    yield f"{bold(view.name)} {dim(view.id)}"
    yield plain(f"  {view.reason}")
    yield from example_lines(view.examples)


def _suggestions(view: SuggestionList) -> Iterator[str]:
    if not view.suggestions:
        yield "No suggestions. They come when something keeps arriving."
    yield from (line for suggestion in view.suggestions for line in _suggestion(suggestion))


def _draft(view: SuggestionView) -> Iterator[str]:
    yield from _document(view) if view.document else ["See `omadigest sources` to switch it on."]


def _suggested(name: str) -> SuggestionView:
    return _find(ask(SuggestionsCall()).suggestions, name, "suggestions")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def suggestions(context: click.Context, as_json: bool) -> None:
    """List templates that would suit what you receive."""
    if context.invoked_subcommand is None:
        emit(ask(SuggestionsCall()), as_json, _suggestions)


@suggestions.command()
@_suggestion_argument
@json_option
def inspect(suggestion: str, as_json: bool) -> None:
    """Show a suggestion's examples and draft. Nothing changes."""
    emit(_suggested(suggestion), as_json, lambda view: [*_suggestion(view), "", *_draft(view)])


@suggestions.command("draft")
@_suggestion_argument
@click.option("--save", is_flag=True, help="Also add it to your templates.")
@json_option
def draft_suggestion(suggestion: str, save: bool, as_json: bool) -> None:
    """Print a suggestion's template, and retire the suggestion."""
    view = ask(DraftSuggestionCall(id=_suggested(suggestion).id))
    emit(view, as_json, _draft)
    if save and view.document:
        ask(SaveTemplateCall(document=view.document))


@suggestions.command(help=f"Hide a suggestion for {limits.SUGGESTION_DISMISSAL // limits.DAY} days.")
@_suggestion_argument
@json_option
def dismiss(suggestion: str, as_json: bool) -> None:
    emit(ask(DismissSuggestionCall(id=_suggested(suggestion).id)), as_json, _suggestions)
