"""Who gets a row when there is no room for all. No Qt here."""

from collections.abc import Callable, Sequence

from gmscreen.i18n import _, ngettext
from gmscreen_ui.players.public import PublicCombatant


def choose(
    tokens: Sequence[PublicCombatant], height: Callable[[PublicCombatant], float], room: float
) -> tuple[list[PublicCombatant], str]:
    """The rows, in order of play, and what to say of the others.

    The PCs, whoever acts and whoever is next always have one. Then come those whose turn is nearest.
    """
    acting = next((index for index, token in enumerate(tokens) if token.acting), 0)
    kept = {n for n, token in enumerate(tokens) if token.health or token.acting or token.up_next}
    room -= sum(height(tokens[n]) for n in kept)
    others = set(range(len(tokens))) - kept
    for n in sorted(others, key=lambda n: (tokens[n].down, (n - acting) % len(tokens))):
        room -= height(tokens[n])
        if room >= 0:
            kept.add(n)
    left_out = [token for n, token in enumerate(tokens) if n not in kept]
    return [tokens[n] for n in sorted(kept)], _the_rest(left_out)


def _the_rest(tokens: list[PublicCombatant]) -> str:
    down = sum(token.down for token in tokens)
    groups = sum(token.is_group and not token.down for token in tokens)  # whose size the players are not told
    allies = sum(token.friendly and not (token.down or token.is_group) for token in tokens)
    foes = len(tokens) - down - groups - allies
    counts = (
        (foes, ngettext("{n} foe", "{n} foes", foes)),
        (allies, ngettext("{n} ally", "{n} allies", allies)),
        (groups, ngettext("{n} group", "{n} groups", groups)),
        (down, _("{n} down")),
    )
    return "+ " + ", ".join(text.format(n=n) for n, text in counts if n) if tokens else ""
