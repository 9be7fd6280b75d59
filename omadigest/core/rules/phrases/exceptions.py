"""Takes "unless …", "except …" and "that is not …" out of a sentence."""

from collections.abc import Sequence

from omadigest.core.rules.phrases.tokens import Token, next_role
from omadigest.core.rules.phrases.vocabulary import LINKS, VALUES, VERBS, Role

_URGENCIES = (Role.URGENCY, Role.ROUGHLY)
_TIMING = (Role.LATER, Role.TEMPLATE, Role.DIGEST)


def split_exceptions(tokens: Sequence[Token]) -> tuple[list[Token], list[list[Token]]]:
    """The main sentence, and each exception with the word that opens it."""
    main: list[Token] = []
    exceptions = []
    index = 0
    while index < len(tokens):
        role = tokens[index].role
        if role is Role.EVEN and next_role(tokens, index) in (*_URGENCIES, Role.INTENT):
            # "Even critical ones" narrows nothing.
            end = _end_of_list(tokens, index)
        elif role is Role.NON or (role is Role.NOT and _negates_a_value(tokens, index)):
            end = _end_of_list(tokens, index)
            exceptions.append(list(tokens[index:end]))
        elif role is Role.UNLESS or (role is Role.BUT and _but_excepts(tokens, index)):
            end = _end_of_clause(tokens, index, has_action=_has_action(main))
            if not _only_names_an_action(tokens[index:end]):
                exceptions.append(list(tokens[index:end]))
        else:
            end = index + 1
            main.append(tokens[index])
        index = end
    return main, exceptions


def _only_names_an_action(exception: Sequence[Token]) -> bool:
    """As in "hold it instead of muting it"."""
    opener, *words = exception
    is_a_preference = opener.text.lower().startswith(("instead", "rather"))
    return is_a_preference and all(token.role in VERBS | LINKS or token.role is Role.PAUSE for token in words)


def _has_action(tokens: Sequence[Token]) -> bool:
    return any(token.role in VERBS or token.role is Role.NOT for token in tokens)


def _negates_a_value(tokens: Sequence[Token], index: int) -> bool:
    """As in "mail that is not urgent", but not in "no mail" and "do not show mail"."""
    following = next_role(tokens, index)
    if tokens[index].text.lower() in ("no", "no more", "nothing", "none", "stop", "quit", "zero"):
        before = [token.role for token in tokens[:index]]
        return (
            following in VALUES and (Role.MUTE in before or Role.HOLD in before) and before[-1] is Role.FILLER
        )
    others = [*tokens[:index], *tokens[index + 1 :]]
    is_first = all(token.role in LINKS for token in tokens[:index])
    return following in _URGENCIES or (following in VALUES and _has_action(others) and not is_first)


def _but_excepts(tokens: Sequence[Token], index: int) -> bool:
    """Not in "but only the low ones", nor in "Slack is fine, but hold it"."""
    if next_role(tokens, index) is Role.ONLY:
        return False
    is_all_but = index > 0 and tokens[index - 1].role is Role.ANYTHING and next_role(tokens, index) in VALUES
    return is_all_but or _has_action(tokens[:index])


def _end_of_list(tokens: Sequence[Token], index: int) -> int:
    """Past the next value, and those of its kind that "or" and "and" add to it."""
    end = next((at for at in range(index + 1, len(tokens)) if tokens[at].role not in LINKS), len(tokens) - 1)
    while (
        end + 1 < len(tokens)
        and tokens[end + 1].role in (Role.OR, Role.AND)
        and next_role(tokens, end + 1) in (VALUES if tokens[end + 1].role is Role.OR else {tokens[end].role})
    ):
        end = next(at for at in range(end + 2, len(tokens)) if tokens[at].role not in LINKS)
    return end + 1


def _end_of_clause(tokens: Sequence[Token], index: int, *, has_action: bool) -> int:
    for at in range(index + 1, len(tokens)):
        role = tokens[at].role
        has_value = any(token.role in (*VALUES, Role.UNKNOWN, Role.UNREAD) for token in tokens[index:at])
        if has_value and (role in _TIMING or (not has_action and role in (*VERBS, Role.NOT, Role.PAUSE))):
            return at
    return len(tokens)
