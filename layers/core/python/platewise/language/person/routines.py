"""A person's weekly habits: meals out, skipped or fixed, cook days, and other meal times."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from platewise.domain.food.recipes import Dish
from platewise.domain.people.profile import Profile
from platewise.domain.people.routine import RoutineEntry
from platewise.domain.people.schedule import SLOTS, USUAL_TIMES, WEEKDAYS, Slot, Weekday, hours_of
from platewise.language.food.chosen_dishes import chosen_dish
from platewise.language.food.company import EATEN_ELSEWHERE
from platewise.language.food.names import dish_words, recipes_named
from platewise.language.person.kitchen import read_cooking_time, read_style
from platewise.language.person.statement import Fields, Statement, list_edit
from platewise.language.text.normaliser import KCAL
from platewise.language.values.times import (
    days_for_and_against,
    find_times,
    read_minutes,
    shifted,
)

_SKIPS = re.compile(
    r"\b(?:skip\w*|fast\w*|miss|drop|remove|scrap|ditch|doesnt happen|cut|sleep\w*|lie in|isnt|"
    r"without|"
    r"(?:no|never|dont|not|wont) (?:\w+ ){0,3}"
    r"(?:breakfast|lunch|dinner|snack|eat|bother|need|hungry)\w*|leave .*\b(?:out|off|empty))\b"
)
_ENDED = re.compile(
    r"\b(?:no longer|any ?more|stop\w*|cancel\w*|remove|scrap\w*|drop\w*|forget|rid of|no more|"
    r"back (?:to|on|in)|giv\w+ up|gave up|done with|finished|ended|over|again|delete|bored|sick of|"
    r"come off|off nights)\b"
)
_NOT_OUT = re.compile(
    r"\b(?:dont|never|not) (?:eat|go|have|get)\w* (?:\w+ )?out\b|\beat (?:\w+ ){0,2}at home"
)
_ROTATING = re.compile(
    r"rotat\w+|alternat\w+|fortnight\w*|every (?:other|second|2nd) week|week on|of the month|"
    r"monthly"
)
_WORDS_FOR: dict[Slot, str] = {
    "breakfast": r"mornings?|first thing|wake",
    "lunch": r"lunchtimes?|midday|noon|canteen|cafeteria|office|at work|tiffin",
    "dinner": r"nights?|evenings?|tea|take ?(?:away|out)s?|chippy",
    "snack": r"afternoons?|after (?:the )?(?:gym|workout|training)|post workout",
}
_HEAD = re.compile(
    r"\b(?:night|morning|day|night|every|always|same|thing|food|meal|fixed|weekly)\b"
)
# Hours after a night shift begins: on waking, before leaving, and twice at work.
_ON_NIGHTS: dict[Slot, float] = {"breakfast": -4, "dinner": -1, "lunch": 5.5, "snack": 8}
_OF_WORK = re.compile(
    r"work|shift|duty|graveyard|\d [ap]m|\b(?:on|do|doing|im|i) (?:\w+ )?nights|^nights"
)
_FROM_HOME = re.compile(
    r"\bpack(?:ed)? (?:a |my )?lunch|lunch ?box|take in a box|\b(?:bring|take)\w* (?:\w+ "
    r"){0,2}(?:from home|own)|"
    r"\b(?:can|to) pack\b|\b(?:bring|take) (?:my |a )?lunch|cant cook (?:at )?lunch"
)
_MINUTES_AT_WORK = 10


def is_a_habit(said: str) -> bool:
    """Whether it is about some days of every week."""
    weekly = re.search(
        r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days|weekdays?|weekends|always|never|weekly|"
        r"(?:every|each) ?(?:week|\w*day)|\w+(?:day|end) (?:evenings|nights|mornings)|those "
        r"days)\b",
        said,
    )
    most_days = len(days_for_and_against(said)[0]) > 3 and _slots_in(said) and "away" not in said
    # Without its apostrophe, "Mondays dinner" is one Monday's.
    once = re.search(
        r"\b(?:this|next|just|once|today|tonight|tomorrow)\b|days (?:breakfast|lunch|dinner|snack|"
        r"meal|plan)",
        said,
    )
    return bool((weekly or most_days) and not once)


def other_meal_meant(said: str, routine: Sequence[RoutineEntry]) -> list[RoutineEntry]:
    """For "it's Sunday lunch, not dinner": the entry as it is held, and as it should be."""
    wrong = re.search(r"\bnot (?:for )?(?:\w+days? )?(breakfast|lunch|dinner)", said)
    days = {day for some in days_for_and_against(said) for day in some}
    right = [slot for slot in SLOTS[:3] if wrong and slot != wrong[1] and slot in said]
    held = (
        e for e in routine if wrong and e.slot == wrong[1] and e.kind == "out" and {*e.days} == days
    )
    entry = next(held, None)
    return [entry, entry.but(slot=right[0])] if entry and right and "this" not in said else []


def days_in(said: str, statement: Statement) -> tuple[Weekday, ...]:
    wanted, unwanted = days_for_and_against(re.sub(r"\bnights?\b", "", said))
    if re.search(r"\b(?:training|gym|workout|lifting) days?\b", said) and not wanted:
        return tuple(statement.known.get("workout_days", ()))
    if re.search(r"\b(?:during|in|through) the week\b|midweek|work ?week", said) and not wanted:
        return WEEKDAYS[:5]
    but = re.search(r"\b(?:except|apart from|other than|bar|but not)\b", said)
    if but and not wanted:
        return tuple(day for day in WEEKDAYS if day not in unwanted)
    # "No breakfast on Sundays" rules out a meal, and not the day.
    return wanted if but else tuple(day for day in WEEKDAYS if day in (*wanted, *unwanted))


def _slots_in(said: str) -> list[Slot]:
    named = sorted((said.find(slot), slot) for slot in SLOTS[:4] if re.search(rf"\b{slot}", said))
    hinted = (slot for slot, words in _WORDS_FOR.items() if re.search(rf"\b(?:{words})\b", said))
    return [slot for _, slot in named] or list(hinted)[:1]


def _held(statement: Statement) -> list[tuple[Any, RoutineEntry]]:
    return [(one, RoutineEntry.model_validate(one)) for one in statement.known.get("routine", ())]


def _parts(statement: Statement) -> list[str]:
    """One habit each. A stretch with no days of its own belongs to the one before."""
    parts: list[str] = []
    for stretch in re.split(r" (?=(?:[,.]|and|but|plus) )", statement.said):
        whole = [
            days_in(one, statement) and (_slots_in(one) or EATEN_ELSEWHERE.search(one))
            for one in (stretch, *parts[-1:])
        ]
        if parts and not all(whole):
            parts[-1] += f" {stretch}"
        else:
            parts.append(stretch)
    return parts


def read_routine(statement: Statement) -> Fields:
    if _ROTATING.search(statement.said):
        return {}
    ended = _ended(statement)
    if ended or _NOT_OUT.search(statement.said):
        return list_edit("routine", _in_its_place(statement), ended)
    entries = [entry for part in _parts(statement) for entry in _habits(part, statement)]
    meals = statement.listed("meal_slots") or SLOTS[:4]
    new = {e.slot: None for e in entries if e.kind == "fixed" and e.slot and e.slot not in meals}
    return adding(entries, statement) | list_edit("meal_slots", new)


def _in_its_place(statement: Statement) -> list[RoutineEntry]:
    """What the sentences after "I don't eat out every day" go on to say."""
    later = statement.said.partition(" . ")[2]
    parts = re.split(r" (?:[,.]|and|but) (?=(?:i|we|only|just) )", later) if later else []
    meal = "".join(_slots_in(later)[:1])
    told = (part if _slots_in(part) else f"{part} {meal}" for part in parts)
    fresh = [
        e
        for part in told
        if not (_ENDED.search(part) or _NOT_OUT.search(part))
        for e in _habits(part, statement)
    ]
    statement.guess_if(bool(fresh))
    return fresh


def adding(entries: list[RoutineEntry], statement: Statement) -> Fields:
    """An entry takes the place of those that it wholly overrules."""

    def overrules(new: RoutineEntry, old: RoutineEntry) -> bool:
        timing = [(e.kind == "cook" and not e.same_dish, bool(e.time)) for e in (new, old)]
        return new.slot == old.slot and set(new.days) >= set(old.days) and timing[0] == timing[1]

    held = _held(statement)
    stale = [raw for raw, old in held if any(overrules(new, old) and new != old for new in entries)]
    fresh = [new for new in entries if all(new != old for _, old in held)]
    return list_edit("routine", fresh or [raw for raw, old in held if old in entries], stale)


def _ended(statement: Statement) -> list[Any]:
    said, dishes = statement.said, statement.catalogue.dishes
    if not (_ENDED.search(said) or _NOT_OUT.search(said)):
        return []
    days, slots, words = days_in(said, statement), _slots_in(said), dish_words(said)
    shifts = statement.likeliest("shifts", "routine") == "shifts"

    def is_meant(entry: RoutineEntry) -> bool:
        dish = dishes.get(entry.recipe_id or "")
        if shifts:
            return bool(entry.time) and (not days or bool({*days} & {*entry.days}))
        if dish and dish_words(dish.name) & words:
            return True
        alike = {"out": EATEN_ELSEWHERE.search(said), "cook": "same" in said and entry.same_dish}
        placed = entry.slot in slots or bool({*days} & {*entry.days} and not slots)
        elsewhere = days and not {*days} & {*entry.days}
        return bool((alike.get(entry.kind) or placed) and not elsewhere)

    found = [raw for raw, entry in _held(statement) if is_meant(entry)]
    statement.guess_if(len(found) > 1 and not shifts)
    return found


def _habits(said: str, statement: Statement) -> Iterator[RoutineEntry]:
    days, slots = days_in(said, statement), _slots_in(said)
    if _FROM_HOME.search(said) and not re.search(r"skip|\bfast", said):
        statement.guess()  # leftovers, or what is put together in the morning
        yield RoutineEntry(
            days=days or WEEKDAYS[:5], slot="lunch", kind="cook", minutes=_MINUTES_AT_WORK
        )
        return
    minutes, dish = read_minutes(said), _dish(said, slots, statement)
    limited = re.search(r"cook|\bonly\b|quick|time|tops|max|under|less|within", said)
    if (days or slots == ["lunch"]) and minutes and limited:
        meal = (slots or ["dinner"])[0]
        yield RoutineEntry(days=days or WEEKDAYS, slot=meal, kind="cook", minutes=minutes)
    elif days and _is_skipped(said):
        statement.guess_if(not slots)
        yield from (
            RoutineEntry(days=days, slot=slot, kind="skip") for slot in _skipped(said, slots)
        )
    elif days and EATEN_ELSEWHERE.search(said) and not (dish and _is_only_a_place(said)):
        kcal = re.search(rf"\b(\d{{3,4}}) {KCAL}\b", said)
        away = not slots and re.search(r"\b(?:away|travel\w*|all day|whole)\b", said)
        statement.guess_if(not (slots or away))
        for slot in [None] if away else _named_out(said, slots) or ["dinner"]:
            yield RoutineEntry(days=days, slot=slot, kind="out", kcal=kcal[1] if kcal else None)
    elif dish:
        usual: Slot = "dinner" if "dinner" in dish.recipe.slots else dish.recipe.slots[0]
        usual = "snack" if "snack" in dish.recipe.slots else usual
        statement.guess_if(not (slots or usual == "snack"))
        slot = (slots or [usual])[0]
        yield RoutineEntry(days=days or WEEKDAYS, slot=slot, kind="fixed", recipe_id=dish.id)
    elif slots and re.search(r"\b(?:same|identical|1 (?:lunch|breakfast|dish|thing))\b", said):
        yield RoutineEntry(days=days or WEEKDAYS, slot=slots[0], kind="cook", same_dish=True)
    elif (
        days
        and slots
        and statement.expected == {"routine"}
        and not (statement.dishes or find_times(said))
    ):
        statement.guess()  # whoever provides it, it is not to be planned
        yield RoutineEntry(days=days, slot=slots[0], kind="out")


def _is_skipped(said: str) -> bool:
    """ "No dinner on Fridays, we get a takeaway" is a meal out."""
    elsewhere = EATEN_ELSEWHERE.search(said) and not _is_only_a_place(said)
    return bool(_SKIPS.search(said)) and not (elsewhere and not re.search(r"skip|\bfast", said))


def _is_only_a_place(said: str) -> bool:
    """To be at work says where a meal is eaten, and not who provides it."""
    found = [one[0] for one in EATEN_ELSEWHERE.finditer(said)]
    return all(
        re.match(r"at (?:our|work|school|uni|the gym|my desk)|to the gym", one) for one in found
    )


def _skipped(said: str, slots: list[Slot]) -> list[Slot]:
    after = _slots_in(
        re.split(r" (?:[,.]|so|just|until|till?|straight) ", said[_at(_SKIPS, said) :])[0]
    )
    return after or slots[:1]


def _named_out(said: str, slots: list[Slot]) -> list[Slot]:
    return (
        slots if re.search(r"(?:breakfast|lunch) (?:and|,) (?:lunch|dinner)", said) else slots[:1]
    )


def _at(pattern: re.Pattern[str], said: str) -> int:
    return found.start() if (found := pattern.search(said)) else 0


def _dish(said: str, slots: list[Slot], statement: Statement) -> Dish | None:
    dishes = statement.catalogue.dishes.values()
    titled = (dish for dish in dishes if dish.name.count(" ") > 1 and dish.name.lower() in said)
    if title := max((dish.name for dish in titled), key=len, default=None):
        return _recipe(title, (slots or ["snack"])[0], statement)
    for phrase in (one for one in statement.dishes if one in said):
        name = _HEAD.sub("", phrase)
        # Fewer words, from the last back, until a recipe has them all.
        words = [word for word in name.split() if dish_words(word)]
        for size in range(len(words), 0, -1):
            for part in dict.fromkeys((" ".join(words[:size]), " ".join(words[-size:]))):
                if dish := _recipe(part, (slots or ["snack"])[0], statement):
                    whole = dish in recipes_named(name, statement.catalogue, whole=True)
                    statement.guess_if(not whole)
                    return dish
    return None


def _recipe(name: str, slot: Slot, statement: Statement) -> Dish | None:
    try:
        profile = Profile.model_validate(statement.known)
    except ValidationError:  # too early in onboarding to know what they may eat
        return next(iter(recipes_named(name, statement.catalogue)), None)
    found = chosen_dish(name, slot, profile, statement.catalogue)
    return found.dish if found else None


def read_cook_days(statement: Statement) -> Fields:
    said = re.sub(
        r"\b(?:for|lasts?|through|covers?) (?:me |us )?(?:the |all |whole )*(?:week|rest)\w*",
        "",
        statement.said,
    )
    said = re.sub(r"(days?) , (?=(?:and )?\w+days?\b)", r"\1 and ", said)
    for part in re.split(r" (?:[,.]|so|because|and (?=(?:then )?(?:eat|reheat|live|have))) ", said):
        wanted, unwanted = days_for_and_against(re.sub(r"\b(?:every ?day|daily)\b", "", part))
        if re.search(r"cook|prep|batch|kitchen", part) and (wanted or unwanted):
            break
    else:
        wanted, unwanted = days_for_and_against(said)
    if unwanted and not wanted:
        held: Sequence[Weekday] = statement.known.get("cook_days", WEEKDAYS)
        but = re.search(r"\b(?:except|apart from|other than)\b", said)
        only = but and re.search(r"\b(?:cant|dont|no|never|not)\b", said[: but.start()])
        wanted = unwanted if only else tuple(day for day in held if day not in unwanted)
    elif wanted and re.search(r"\b(?:also|too|as well|add)\b", said):
        held = statement.known.get("cook_days", ())
        held = () if len(held) == len(WEEKDAYS) else held
        wanted = tuple(day for day in WEEKDAYS if day in (*wanted, *held))
    if not wanted and re.search(r"\b(?:any|every|each) ?(?:day|night)|daily|whenever", said):
        wanted = WEEKDAYS
    return {"cook_days": wanted} if wanted else {}


def read_time_to_cook(statement: Statement) -> Fields:
    """The minutes for weeknights, or for lunch where it is lunch that they are given for."""
    fields: Fields = {}
    for part in re.split(r" (?:\.|but|and(?= dinner)) ", statement.said):
        if (
            (minutes := read_minutes(part))
            and "lunch" in part
            and not re.search("dinner|night|evening", part)
        ):
            entry = RoutineEntry(
                days=days_in(part, statement) or WEEKDAYS,
                slot="lunch",
                kind="cook",
                minutes=minutes,
            )
            fields |= adding([entry], statement)
        elif minutes and fields:
            fields["weeknight_minutes"] = minutes
    return fields or read_cooking_time(statement)


def read_cooking_style(statement: Statement) -> Fields:
    """Batches that are cooked on named days make those the cook days."""
    style = read_style(statement)
    parts = re.split(r" [,.] ", statement.said)
    dated = any(
        re.search(r"cook|prep|batch", part) and days_for_and_against(part)[0] for part in parts
    )
    if style.get("cooking_style") == "batch" and dated:
        return style | read_cook_days(statement)
    return style


def read_shifts(statement: Statement) -> Fields:
    if ended := _ended(statement):
        return list_edit("routine", remove=ended)
    said = statement.said
    days = days_in(re.split(r"\b(?:other days|otherwise|the rest|rest of)\b", said)[0], statement)
    if not days or _ROTATING.search(said):
        return {}
    statement.guess_if(bool(re.search(r"\b(?:this|next) week\b", said)))
    times = dict(_meal_times(said, statement))
    nights = r"\b(?:nights|night (?:shift|duty)s?|overnights?|graveyard)|\d pm \w* ?\d[\d:]* am"
    if not times and re.search(nights, said) and _OF_WORK.search(said):
        statement.guess()
        start = next((hours_of(one.near(20)) for one in find_times(said)), 20)
        times = {slot: _clock(max(start, 17) + later) for slot, later in _ON_NIGHTS.items()}
    meals = statement.listed("meal_slots") or SLOTS[:4]
    small_hours = [at for at in times.values() if at < "05:00"]
    entries = [
        RoutineEntry(days=days, slot=slot, kind="cook", time=at).but(
            minutes=_MINUTES_AT_WORK if at in small_hours else None
        )
        for slot, at in times.items()
        if slot in meals
    ]
    # A meal after midnight belongs to the day before.
    late = small_hours and statement.known.get("day_starts_at", "00:00") <= max(small_hours)
    return adding(entries, statement) | ({"day_starts_at": "05:00"} if late and entries else {})


def cook_days_around(said: str, entries: Sequence[RoutineEntry], held: Sequence[Weekday]) -> Fields:
    """ "I can't cook those days" is about the days of the shifts just given."""
    busy = {day for entry in entries if entry.time for day in entry.days}
    free = tuple(day for day in held if day not in busy)
    barred = re.search(r"\b(?:cant|wont|dont|no time to) cook (?:on )?th[oe]", said)
    return {"cook_days": free} if barred and busy and free else {}


def _meal_times(said: str, statement: Statement) -> Iterator[tuple[Slot, str]]:
    said = re.sub(r"\bteas?\b", "dinner", said)
    named = list(re.finditer(r"\b(breakfast|lunch|dinner|snack)s?\b|\b(?:eat|eating)\b", said))
    named = [one for one in named if one[1]] or named
    for at, found in enumerate(named):
        slot: Slot = next((one for one in SLOTS if one == found[1]), "dinner")
        usual = statement.known.get("meal_times", {}).get(slot, USUAL_TIMES[slot])
        rest = said[found.end() : named[at + 1].start() if named[at + 1 :] else None]
        times = find_times(rest) or (find_times(said)[-1:] if len(named) == 1 else [])
        if time := shifted(rest, usual) or (times and times[0].near(hours_of(usual))):
            yield slot, time


def _clock(hours: float) -> str:
    return f"{int(hours) % 24:02}:{round(hours % 1 * 60):02}"
