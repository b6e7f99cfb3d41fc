"""Which meals a person eats, and when."""

import re
from collections.abc import Sequence

from platewise.domain.people.schedule import SLOTS, USUAL_TIMES, Slot, hours_of
from platewise.language.person.statement import Fields, Statement, list_edit
from platewise.language.text.negations import negated, stretches
from platewise.language.values.times import Time, find_times, shifted

_MAIN: tuple[Slot, ...] = SLOTS[:3]
_SNACKS: tuple[Slot, ...] = SLOTS[3:]
_NAMES: dict[Slot, str] = {
    "snack": r"snacks?|snacking|(?:morning|afternoon|evening|arvo) tea|smoko|elevenses|merienda|"
    r"between meals|with a cuppa",
    "breakfast": r"breakfasts?|morning meal|nashta|bf|b(?= \d)",
    "lunch": r"lunch(?:es|time)?|(?:midday|noon) meal|l(?= \d)",
    "dinner": r"dinners?|suppers|(?:evening|night) meal|dine|d(?= \d)",
}
_NAME = re.compile("|".join(rf"\b(?P<{slot}>{pattern})\b" for slot, pattern in _NAMES.items()))
_BY_COUNT: dict[int, tuple[Slot, ...]] = {1: ("dinner",), 2: ("lunch", "dinner")}
_LEAVING_OUT = (
    r"\b(?:skip\w*|drop|remove|ditch|nix|avoid|minus|lose|scrap|cut(?: out)?|forget|rarely)\b"
)
_NO_MEAL = re.compile(
    r"\b(?:up|wake|work\w*|shifts?|gym|train\w*|asleep|sleep|(?<!before )bed|fast\w*|home|"
    r"finish\w*|start\w*|nothing|no|not|weekends?|\w+days?|sometimes|or|till|until)\b|"
    r"(?:coffee|water) (?!and|with)"
)
_AS_PROPOSED = re.compile(
    r"\b(?:usual|standard|default|those|rest|else|otherwise|same|except|but|fine|ok|good|works?)\b"
)


def _prepared(said: str) -> str:
    said = re.sub(r"\b(?:utc|gmt) (?:and )?[\d:.]+|\b(?:16|18|20)[:/ ][864]\b(?! [ap]m)", "", said)
    said = re.sub(r"(?:(?<=meals )|(?<=[,.] )|(?<=and ))1 (?=at (?:\d|noon))", "", said)  # "one at"
    said = re.sub(r"^((?:just|only) [23]) , (?=[a-z])", r"\1 meals , ", said)  # not two o'clock
    # Tea is the evening meal, or with a dinner after it a snack; then dinner may be at midday.
    tea = re.compile(
        r"(?<!of )(?<!morning )(?<!afternoon )(?<!arvo )(?<!evening )\b(?:teas?|chai)\b"
    )
    if (found := tea.search(said)) and not re.search(
        r"\b(?:just|only) (?:a )?$", said[: found.start()]
    ):
        if "dinner" in said[found.end() :] or found[0] == "chai":
            said = tea.sub("" if "snack" in said else "snack", said)
        elif "lunch" not in said or "dinner" not in said:
            said = tea.sub("dinner", said.replace("dinner", "lunch"))
    if said.count("dinner") == 2 and "lunch" not in said:  # "dinner at noon, supper at six"
        said = said.replace("dinner", "lunch", 1) if len(find_times(said)) > 2 else said
    return " ".join(said.split())


def _slot(found: re.Match[str]) -> Slot:
    return next(slot for slot in _NAMES if found[slot])


def _named(said: str) -> tuple[list[Slot], set[Slot]]:
    """The meals that are eaten, and those that are not."""
    eaten, dropped = list[Slot](), set[Slot]()
    for stretch in stretches(re.sub(_LEAVING_OUT, "no", said)):
        for part in re.split(r"\b(?=so |and (?:eat|have)\b)", stretch):
            for found in _NAME.finditer(part):
                slot, after = _slot(found), part[found.end() :]
                timed = slot != "snack" and re.match(r" (?:is |at |until |till |around )*\d", after)
                refused = re.match(r" (?:i )?(?:no|dont|never)(?: \w+)?$", after)
                if refused or (negated(part, found.start()) and not timed):
                    dropped |= set(_SNACKS) if slot == "snack" else {slot}
                else:
                    eaten.append(slot)
    return eaten, dropped - set(eaten)


def _counted(said: str, eaten: Sequence[Slot], dropped: set[Slot]) -> tuple[Slot, ...]:
    """The slots of "three meals"."""
    found = re.search(r"\b([1-6])(?: [a-z]+)? (?:meals?|squares|times)\b", said)
    found = found or re.search(r"^(?:all |just )?([1-6])(?: a day)?(?= \.|$)|\ball ([34])\b", said)
    if not found:
        return ("dinner",) if re.search(r"\bomad\b", said) else ()
    count = int(found[1] or found[2])
    main = tuple(s for s in _MAIN if s in eaten) or tuple(s for s in _MAIN if s not in dropped)
    return main if len(main) == count else _BY_COUNT.get(count, SLOTS[:count])


def _in_order(times: Sequence[Time], slots: Sequence[Slot]) -> dict[Slot, str]:
    """Times in a row, each later than the last. The main meals get those nearest their own."""
    clock = [times[0].near(9.9 if len(times) > 2 or "breakfast" in slots else 12.9)]
    for time in times[1 : len(SLOTS)]:
        clock.append(time.near(hours_of(clock[-1]) + 6.1))
    main = [slot for slot in _MAIN if slot in slots] or list(_MAIN)
    if hours_of(clock[0]) >= 10.5 and len(clock) < 4 and not slots:
        main.remove("breakfast")
    if len(clock) == 2 and len(main) == 3:
        main = ["breakfast" if hours_of(clock[0]) < 10.5 else "lunch", "dinner"]
    if len(clock) == len(main):
        return dict(zip(main, clock, strict=True))
    found: dict[Slot, str] = {}
    for slot in main[: len(clock)]:
        nearest = min(clock, key=lambda at: abs(hours_of(at) - hours_of(USUAL_TIMES[slot])))
        found[slot] = clock.pop(0 if slot == "breakfast" else clock.index(nearest))
    return found | dict(zip(_SNACKS, clock, strict=False))


def _among(found: dict[Slot, str], loose: Sequence[Time], said: str) -> dict[Slot, str]:
    """A time with a name of the person's own ("fika at 3") is a missing meal, or else a snack."""
    found, dropped = dict(found), _named(said)[1]
    for time in loose:
        words = re.split(" [,.] ", said[: time.start])[-1] + said[time.start :].split(" , ")[0]
        if _NO_MEAL.search(words.split(" . ")[0]):
            continue
        late = re.search("dinner|bed|night", said[: time.end + 12])
        usual = (
            14.9 if "lunch" in said[: time.start] else 12 if _NAME.search(said[: time.start]) else 8
        )
        at = time.near(21 if late else usual)
        main = (s for s in _MAIN if abs(hours_of(at) - hours_of(USUAL_TIMES[s])) <= 3)
        if slot := next((s for s in (*main, *_SNACKS) if s not in {*found, *dropped}), None):
            found[slot] = at
    return found


def _times(said: str, slots: Sequence[Slot], statement: Statement) -> dict[Slot, str]:
    names = list(_NAME.finditer(said))
    times = [] if re.fullmatch(r"(?:all |just )?\d(?: \.)?", said) else find_times(said)
    times = [
        time
        for time in times
        if time.hour > 3
        or not re.match(r" snack(?! (?:at )?\d)", said[time.end :])
        or re.search(r"(?:lunch|at) $", said[: time.start])
    ]
    times = [
        t
        for t in times
        if not re.search(r"\b(?:all|and|plus|with) $", said[: t.start])
        or not re.match(r" snack| ?$", said[t.end :])
        or (said[: t.start].endswith("and ") and t.end == len(said))
    ]
    found: dict[Slot, str] = {}
    loose: list[Time] = []
    listing = names and len(times) > 1 + (len(names) == 1) and names[-1].end() < times[0].start
    listing = listing and (len(names) > 1 or "snacks at" not in said)
    leads = names and times and re.fullmatch(r" (?:for )?", said[times[0].end : names[0].start()])
    last: Slot | None = None
    for number, time in enumerate(times):
        since = times[number - 1].end if number else 0
        if leads:
            near = [n for n in names if 0 <= n.start() - time.end <= 5][:1]
        else:
            near = [n for n in names if since <= n.start() and 0 <= time.start - n.end() <= 40][-1:]
            near = [n for n in near if not re.search(r"\bno $|skip\w* $", said[: n.start()])]
        if (
            number
            and re.fullmatch(r" (?:or |to )?", said[since : time.start])
            and found
            and not near
        ):
            continue  # the end of a range
        slot = _slot(near[0]) if near and not listing else None
        if (
            not slot
            and last == "snack"
            and re.fullmatch(
                r" (?:and|,)(?: at)? " if "snacks" in said else r" and(?: at)? ",
                said[since : time.start],
            )
        ):
            slot = last
        last = slot
        if slot == "snack":
            slot = next((snack for snack in _SNACKS if snack not in found), None)
        if slot is None:
            loose.append(time)
        elif slot not in found:
            usual = 15.4 if slot in _SNACKS else hours_of(USUAL_TIMES[slot])
            if slot in _SNACKS and "breakfast" in found and "dinner" not in found:
                usual = 13.4  # meals are told in the order of the day
            evening = slot in _SNACKS and "dinner" in found and 8 <= time.hour <= 11
            late = slot in _SNACKS and re.search(r"bed|night|evening", said[since : time.end + 12])
            found[slot] = time.near(21 if late or (evening and "snack" not in found) else usual)
    if len(statement.expected) > 1 and len(found) > 1 and loose[:2] != times[:2]:
        return _among(found, loose, said)
    if statement.asked and len(loose) > 1:
        rest = [slot for slot in (*slots, *_MAIN * bool(found)) if slot not in found]
        ordered = _in_order(loose, rest)
        return {slot: at for slot, at in ordered.items() if slot not in found} | found
    if len(loose) == len(slots) == 1 and not found:
        return {slots[0]: loose[0].near(hours_of(USUAL_TIMES[slots[0]]))}
    if not names and statement.asked and re.search(r"\b(?:everything|all|every|them)\b", said):
        usual_times = USUAL_TIMES | statement.known.get("meal_times", {})
        moves = {s: shifted(said, usual_times[s]) for s in statement.known.get("meal_slots", ())}
        return {slot: at for slot, at in moves.items() if at}
    if len(names) == 1 and not found:
        slot = _slot(names[0])
        usual_time = statement.known.get("meal_times", {}).get(slot, USUAL_TIMES[slot])
        moved = shifted(said, usual_time) or (loose and loose[0].near(hours_of(usual_time)))
        return {slot: moved} if moved else {}
    return found


def read_meals(statement: Statement) -> Fields:
    """`meal_slots`, and the `meal_times` that are stated."""
    said = _prepared(statement.new if statement.expected == {"meal_times"} else statement.said)
    held = statement.listed("meal_slots") or list(SLOTS[:4])
    eaten, dropped = _named(said)
    counted = _counted(said, eaten, dropped)
    times = _times(said, counted or list(dict.fromkeys(eaten)), statement)
    if statement.expected == {"meal_times"}:  # "I never get breakfast before ten"
        dropped -= times.keys()
    times = {slot: at for slot, at in times.items() if slot not in dropped}
    named = {*eaten, *times} - dropped
    fields: Fields = {"meal_times": times} if times else {}
    if snacks := re.search(r"\b([23]|a couple(?: of)?) (?:\w+ )?snacks", said):
        named |= set(_SNACKS[: 3 if snacks[1] == "3" else 2])
    kind = statement.likeliest("meals", "meals_add", "meals_drop", "meal_times")
    # The one meal that such a request names is the one to go, however it is worded.
    if statement.expected == {"meals_drop"} and len(named) == 1 and not dropped & set(_MAIN):
        dropped, named = named | set(_SNACKS if "snack" in named else ()), set()
    adding = "|add|also|plus" if kind == "meals_add" else ""
    further = re.search(rf"\b(?:another|extra|second|2nd|more{adding})\b", said)
    if further and named == {"snack"} and "snack" in held:
        extra: Slot = next((slot for slot in _SNACKS if slot not in held), "snack")
        named = {extra}
        fields = {"meal_times": {extra if s == "snack" else s: at for s, at in times.items()}}
    mains = named & set(_MAIN)
    only = re.search(r"\b(?:only|just)\b", said) and ((mains and not times) or len(mains) > 1)
    amends = statement.states("accept") or _AS_PROPOSED.search(said)
    # Hardly anyone goes without dinner and does not say so.
    implied = not amends and "dinner" in mains
    whole = len(mains) == 3 or (len(mains) == 2 and (dropped & set(_MAIN) or implied))
    if counted and len(times) >= len(counted) and set(times) & set(_MAIN):
        chosen = named
    elif counted:
        chosen = {*counted, *named}
    elif (statement.states("meals") or (len(mains) == 3 and not statement.asked)) and (
        only or (whole and not re.search(r"\busual\b", said))
    ):
        chosen = named
    else:
        added = [slot for slot in SLOTS if slot in named and (slot not in held or not times)]
        edit = list_edit("meal_slots", added, [slot for slot in SLOTS if slot in dropped])
        return {name: value for name, value in (fields | edit).items() if value}
    return fields | {"meal_slots": tuple(slot for slot in SLOTS if slot in chosen - dropped)}
