"""Which meals a person eats, and when."""

import re
from typing import Any

from platewise.domain.people.schedule import SLOTS, USUAL_TIMES, Slot, hours_of
from platewise.language.text.short_replies import clauses, negated, tidy
from platewise.language.values.times import Time, find_times
from platewise.language.values.zones import without_offset

_MAIN: tuple[Slot, ...] = SLOTS[:3]
_SNACKS: tuple[Slot, ...] = SLOTS[3:]
_NAMES: dict[Slot, str] = {
    "breakfast": r"breakfasts?|brekk?(?:ie|y)|bfast",
    "lunch": r"lunch(?:es)?|brunch",
    "dinner": r"dinners?|supper|evening meal|tea(?= (?:at|is|around|about) )",
    "snack": r"snacks?",
}
_NAME = re.compile("|".join(rf"\b(?P<{slot}>{pattern})\b" for slot, pattern in _NAMES.items()))
_BY_COUNT: dict[int, tuple[Slot, ...]] = {1: ("dinner",), 2: ("lunch", "dinner")}
_ELSEWHERE = r"\b(?:work ?outs?|train\w*|gym|exercis\w+|remind\w*|water|wake|bed|shifts?|cook\w*)\b"


def read_meals(text: str, slots: tuple[Slot, ...], *, asked: bool = True) -> dict[str, Any]:
    """`meal_slots` and `meal_times`, as far as they are stated. `slots` are those eaten so far."""
    said = tidy(without_offset(text)).replace("shift:", "shift,").replace("shifts:", "shift,")
    parts = [c for c in clauses(said) if not re.search(_ELSEWHERE, c)]
    plain = ", ".join(parts)
    eaten: list[Slot] = []
    dropped: set[Slot] = set()
    for clause in parts:
        clause = re.sub(r"\b(?:skip\w*|drop|remove)\b", "no", clause)
        for stretch in re.split(r"\b(?=so |and (?:eat|have)\b)", clause):
            for found in _NAME.finditer(stretch):
                slot = _slot(found)
                if negated(stretch, found.start()):
                    dropped |= set(_SNACKS) if slot == "snack" else {slot}
                else:
                    eaten.append(slot)
    if re.search(r"\b16[:/]8\b|intermittent fast", plain):
        plain = re.sub(r"16[:/]8", "", plain)
        dropped |= set(_MAIN[:1]) - set(eaten)
    counted = _counted(plain, eaten, dropped, asked)
    times = _times(plain, counted, asked or bool(counted))
    named = {*eaten, *times}
    only = re.search(r"\b(?:only|just)\b", plain)
    listed = len(named) > 1 or bool(named and only)
    if counted:
        chosen = {*counted, *named}
    elif listed and (asked or len(times) > 1 or len(named) > 2 or (only and len(named) > 1)):
        chosen = named
    else:
        chosen = {*slots, *times} if dropped or (asked and named) else set()
    if snacks := re.search(r"\b([23]|a couple of) snacks", plain):
        chosen = {*(chosen or slots), *_SNACKS[: 3 if snacks[1] == "3" else 2]}
    fields = {"meal_slots": tuple(s for s in SLOTS if s in chosen - dropped), "meal_times": times}
    return {name: value for name, value in fields.items() if value}


def _slot(found: re.Match[str]) -> Slot:
    return next(slot for slot in _NAMES if found[slot])


def _counted(plain: str, eaten: list[Slot], dropped: set[Slot], asked: bool) -> tuple[Slot, ...]:
    """The slots of "three meals"."""
    found = re.search(r"\b([1-6])(?: (?:main|square|small|big|proper))? meals?\b", plain)
    if asked:
        found = found or re.search(r"^(?:all )?([1-6])$", plain)
        found = found or re.search(r"\b([1-6]) (?:times )?a day", plain)
    if not found:
        return ("dinner",) if re.search(r"\bomad\b", plain) else ()
    count = int(found[1])
    main = tuple(s for s in _MAIN if s in eaten) or tuple(s for s in _MAIN if s not in dropped)
    return main if len(main) == count else _BY_COUNT.get(count, SLOTS[:count])


def _times(plain: str, counted: tuple[Slot, ...], asked: bool) -> dict[Slot, str]:
    names = list(_NAME.finditer(plain))
    times = [] if re.fullmatch(r"(?:all )?\d", plain) else find_times(plain)
    # "7, 12 and 6", or "breakfast, lunch and dinner at 7, 12 and 6"
    between = [n for n in names if times and times[0].start < n.start() < times[-1].start]
    if asked and len(times) > 1 and not between:
        listed = [_slot(name) for name in names]
        usual = counted if len(counted) == len(times) else _in_order(times)
        order = listed if len(listed) == len(times) else usual
        return {s: t.near(hours_of(USUAL_TIMES[s])) for s, t in zip(order, times, strict=False)}
    found: dict[Slot, str] = {}
    before = bool(
        names and times and re.fullmatch(r" (?:for )?", plain[times[0].end : names[0].start()])
    )
    for time in times:
        if before:
            near = [n for n in names if 0 <= n.start() - time.end <= 5][:1]
        else:
            near = [n for n in names if 0 <= time.start - n.end() <= 24][-1:]
        if not near or not (
            asked or time.exact or re.search(r"(?:at|around|is) $", plain[: time.start])
        ):
            continue
        slot: Slot | None = _slot(near[0])
        if slot == "snack":
            slot = next((snack for snack in _SNACKS if snack not in found), None)
        if slot and slot not in found:
            found[slot] = time.near(15 if slot in _SNACKS else hours_of(USUAL_TIMES[slot]))
    return found


def _in_order(times: list[Time]) -> tuple[Slot, ...]:
    if len(times) == 2:
        early = int(times[0].near(11)[:2]) < 11
        return ("breakfast" if early else "lunch", "dinner")
    return tuple(sorted(SLOTS[: len(times)], key=USUAL_TIMES.__getitem__))
