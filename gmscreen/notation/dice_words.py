"""Dice in prose, and whether they are damage. All patterns are for folded text."""

import re
from collections.abc import Iterator

from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.language.folding import Folded
from gmscreen.notation.links import Link, WrittenDamage, WrittenDice

_POOL = r"[0-9]{0,3}d[0-9]{1,4}(?:bb|[bmhl])?"
DICE = rf"(?<![\w/#]){_POOL}(?:(?: ?\+ ?|-| - (?![0-9]+ [a-z](?!egat|amage|oint)))(?:{_POOL}|[0-9]{{1,4}}))*(?: ?[x*] ?[0-9]{{1,3}})?(?!\w)"
_DICE = re.compile(DICE)
PCS = r"(?:heros?|heroes|pjs?|pcs?|joueurs?|players?|personnages?|characters?)\b"
_HARM = r"(?:degats?|dommages?|damage|dmg|blessures?|wounds?)"
_LIFE = r"(?:pv|pdv|hp|vie|vitalite|vitality|lifeblood|sante(?! mentale)|health|hit points?)"
_POINTS = r"(?:(?:points?|pts?\.?) )?(?:de |of )?"
_KIND = r"(?:(?:[a-z]+ing|fire|cold|acid|poison|blunt|fall|heat|frost|burn|extra|direct|more) )?"
_HARM_AFTER = re.compile(rf"\)? {_POINTS}{_KIND}{_HARM}\b")
_LIFE_AFTER = re.compile(rf" {_POINTS}{_LIFE}(?: points?)?\b")
_HARM_BEFORE = re.compile(rf"\b{_HARM}(?: (?:de|of|sont de|is|egaux a))? ?[:=(]? ?$")
_FILLER = r"(?:(?:alors|aussi|encore|chacun|then|also|another) )?"
_HURT = re.compile(
    r"\b(?:subi\w+|inflig\w+|encaiss\w+|prend\w*|prenn\w+|fait|font|tak(?:es?|ing)|suffer\w*|deal\w*|inflict\w*|do|does"
    r"|(?:mord|frapp|cogn|griff|bless|bit[ei]|hit|strik|claw|stab|burn)\w*(?:(?: [\w']+){0,4} (?:pour|for))?)"
    rf" {_FILLER}\(?$"
)
_ALL_OF_THEM = re.compile(  # right before the verb: “each hero who fails” is not all
    rf"\b(?:(?:chaque|each|every|tous les|all(?: the)?) {PCS}|everyone|everybody|tout le monde) {_FILLER}$"
)
_MARGIN = re.compile(r" ?(?:\+|plus) (?:la |the )?(?:marge|margin)\b")
_CODE = re.compile(r"\b(?:form|formulaire|room|salle|case|square|route|road|section|zone|cellule|cell) $")
_LOSES = re.compile(rf"\b(?:perd\w*|perte de|cout\w+|retir\w+|los(?:es?|ing)|loss of|cost\w*) {_FILLER}$")
_HEALS = re.compile(
    r"\b(?:soign|gueri|recuper|regagn|rend|restaur|absorb|redui|protege|heal|recover|regain|restor|cure|reduc|soak)"
    r"\w* (?:\w+ )?$"
)
_NO_NOUN_FOLLOWS = re.compile(
    r"(?: points?)?(?: ?[.,;:!()]|$| (?:et|ou|par|si|sans|en|a|and|or|per|if|from|each|ignor\w+)\b)"
)
_FIXED = re.compile(
    rf"(?<![\w+.,/-])(?<![+x] )([0-9]{{1,2}}|un(?= point)|one(?= point))(?= {_POINTS}(?:{_HARM}|{_LIFE})\b)"
)
_LABEL_AFTER = re.compile(rf" {_HARM} ?:? ?(?:[0-9]*d)?[0-9]")  # “Agility 3 Damage d6” is two figures
_ARMOUR = (
    r"(?:(?:l'|d'|les |la |toute |de |the |any |all |their |son |leur )*(?:armures?|armou?rs?|protections?))"
)
_NO_ARMOUR = re.compile(
    rf"\b(?:(?:sans(?: tenir compte| compter| deduire)?|hors|malgre|pas|aucune|ignor\w+|travers\w*|bypass\w*|no|without"
    rf"|despite|regardless of|through|(?:not|non) (?:reduced|stopped|reduits?|absorbes?) (?:by|par)) {_ARMOUR}"
    rf"(?! (?:is|are) worn)|{_ARMOUR} (?:ne |n'y |n')\w+ (?:pas|rien|de rien|a rien|aucun\w*)"
    rf"|{_ARMOUR} (?:(?:est |is |are )?(?:ignoree?s?|ignored|inutiles?|inefficaces?|useless|sans effet|non comptee|exclue)"
    r"|(?:does not|doesn't|do not|don't|won't|will not|cannot|can't) \w+|(?:is|gives|offers|has|is of) no \w+)"
    r"|armou?r ?piercing)\b"
)
_TO_THE_HEAD = re.compile(r"[ ,(]*(?:(?:a|sur|dans) la tete|en pleine tete|(?:to|on) the head)\b")
_CLOSE = re.compile(r"[ ,(-]{0,4}(?:qui |that |which |en )?")


def is_dice(text: str) -> bool:
    try:
        parse(text)
    except Refusal:
        return False
    return True


def as_written(text: Folded, start: int, end: int) -> str:
    """Returns the dice there with their own capitals, but with the signs that the dice parser knows."""
    return re.sub("[−–—‑‐]", "-", "".join(text.written(start, end).split()))


def find(text: Folded) -> Iterator[Link]:
    for match in _DICE.finditer(text.text):
        if is_dice(dice := as_written(text, *match.span())) and not _CODE.search(text.before(match.start())):
            yield _damage(text, *match.span(), dice) or Link(*match.span(), WrittenDice(dice))
    for match in _FIXED.finditer(text.text):
        if _LABEL_AFTER.match(text.text, match.end()):
            continue
        if link := _damage(text, *match.span(), match[1] if match[1].isdigit() else "1"):
            yield link


def _damage(text: Folded, start: int, end: int, dice: str) -> Link | None:
    before = text.before(start)
    hurt = _HURT.search(before)
    verb = hurt or _LOSES.search(before)
    word = _HARM_AFTER.match(text.text, end) or _MARGIN.match(text.text, end)
    if not word and verb:
        word = _LIFE_AFTER.match(text.text, end)
    if _HEALS.search(before):
        return None
    rest = text.rest_of_sentence(end := word.end() if word else end)
    bare = _NO_ARMOUR.search(rest)
    if bare and _DICE.search(rest[: bare.start()]):
        bare = None
    adjoins = bare and _CLOSE.fullmatch(rest[: bare.start()])
    if not (word or adjoins or _HARM_BEFORE.search(before) or (hurt and _NO_NOUN_FOLLOWS.match(rest))):
        return None
    if bare and adjoins:
        end += bare.end() + ("(" in rest[: bare.start()] and rest[bare.end() :].startswith(")"))
    elif not bare and not _DICE.search(rest):  # "…damage. Armour does not help."
        following = text.rest_of_sentence(end + len(rest) + 2)
        bare = None if _DICE.search(following) else _NO_ARMOUR.match(following.removeprefix("l'"))
    to_all = bool(verb and _ALL_OF_THEM.search(before[: verb.start()]))
    return Link(start, end, WrittenDamage(dice, bare is None, _TO_THE_HEAD.match(rest) is not None, to_all))
