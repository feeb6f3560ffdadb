"""Finds the first of an item's fallback positions that a departing clause meets."""

from collections.abc import Callable

from jurat.capabilities.playbooks.schema import PlaybookItem, Position
from jurat.capabilities.tasks import Candidate, FindingStatus


def with_fallback(item: PlaybookItem, result_for: Callable[[PlaybookItem], Candidate]) -> Candidate:
    """Returns an item's result. One that departs is judged again, with each fallback as the position."""
    result, position = result_for(item), item.position
    if position is None or result.position_met is not False:
        return result
    if result.status is FindingStatus.NOT_FOUND:
        return result.model_copy(update={"fallback": item.fallback_if_absent})
    for number, fallback in enumerate(item.fallback_positions, 1):
        if _can_be_checked(fallback, position) and result_for(as_position(item, fallback)).position_met:
            return result.model_copy(update={"fallback": number})
    return result


def as_position(item: PlaybookItem, fallback: Position) -> PlaybookItem:
    """Returns the item with a fallback in its position's place."""
    # The position's words say what the figures are of, such as notice, and a fallback's may not.
    says = f"{item.position and item.position.says} {fallback.says}"
    return item.model_copy(update={"position": fallback.model_copy(update={"says": says})})


def _can_be_checked(fallback: Position, position: Position) -> bool:
    """Whether a fallback is more than words, which every clause would seem to meet."""
    return fallback.has_conditions or fallback.bound_side != position.bound_side
