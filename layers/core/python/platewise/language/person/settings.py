"""Changes to the profile, asked for in words. The profile itself checks the values."""

import re
from typing import Any

from platewise.domain.food.terms import FoodTerms
from platewise.domain.people.health import CONDITIONS
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import SLOTS, WEEKDAYS, hours_of
from platewise.domain.text import normalise, spoken
from platewise.language.food.allergies import read_allergies
from platewise.language.food.diet import read_diet
from platewise.language.person import fitness, kitchen
from platewise.language.person.body import BodyFacts, read_body
from platewise.language.person.health import read_health
from platewise.language.person.supplements import find_supplements
from platewise.language.person.water import read_water
from platewise.language.text.normaliser import DAY, KCAL, SLOT, WORKOUT, N, form
from platewise.language.text.phrases import Phrase
from platewise.language.values.dates import slots_in, without_dates
from platewise.language.values.measures import read_weight
from platewise.language.values.times import find_times, read_days, read_minutes, read_time
from platewise.language.values.zones import read_zone

Fields = dict[str, Any]

# Fields whose value the profile can read just as it is typed.
_NAMES = {
    "age": "age", "sex": "sex|gender", "height_cm": "height", "goal": "goal",
    "activity": "activity(?: level)?", "trimester": "trimester", "diet_type": "diet(?: type)?",
    "kosher_wait_hours": "kosher wait(?: hours| time)?", "currency": "currency", "units": "units",
    "max_difficulty": "(?:max\\w* |recipe |cooking )*difficulty", "cooking_style": "cooking style",
    "weeknight_minutes": "weeknight minutes|(?:max\\w* )?cooking time",
    "max_repeats": "(?:max\\w* )?repeats", "fitness_level": "(?:fitness )?level",
    "workout_minutes": "workout (?:minutes|length|duration)", "auto_plan": "auto ?plan\\w*",
}  # fmt: skip
_SET = re.compile(
    r"(?:(?:set|change|update|make|switch|put) )?(?:my |the )?"
    + f"(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _NAMES.items())})"
    + r" (?:to|is now|is|should be|as|at) (?P<value>\S+(?: \S+){0,2}?)(?: now)?"
)
_UNITS = re.compile(
    r"\b(?:use|switch|show|prefer|change|in|want)\b.*\b(metric|imperial|pounds|lbs|kg|kilos)$|"
    r"\b(metric|imperial|us) units"
)
_GONE = Phrase(
    r"remove|delete|clear|drop|forget|no longer|anymore|any more|stopped|quit|sold|got rid of|"
    r"outgr[eo]wn?|take ~ off|came off|gave away|lost my|not|dont have|mistake"
)
_HEALED = Phrase(r"healed|recovered|(is|are|feels?) (\w+ )?(fine|better|ok|okay|good)|doesnt hurt")
_BODY = Phrase(
    r"(goal|target) weight|weight (goal|target)|goal|(im|turned|turn) (now |actually )?\d\d?"
    r"(?! (kg|lbs?|st|stone|kilos|pounds|weeks?|min\w*|kcal|calories|g))|years old|height|tall|"
    r"\d (cm|ft|foot)|(want|like|trying|need|switch|time|start) to (\w+ )?(lose|gain|maintain|"
    r"bulk|cut|build|get (down )?to|weigh|put on|maintenance)|(start|im) (bulking|cutting)",
    r"^(switch|put|move|change|set|go) (me )?(over |back )?(to|on|onto|into) (a )?(maintenance|"
    r"maintaining|bulk|bulking|cut|cutting)( mode| now)?$",
    r"im (actually )?(a )?(male|female|man|woman)",
)
_LASTING = Phrase(
    r"hate|dislike|detest|loathe|cant stand|(dont|never) (like|eat|want|give|serve|show|use)|"
    r"not (a )?(big )?(fan|keen)|from now on|ever again|never again|dislikes|avoid(ed)? list|"
    r"no more|stop (giving|putting|using|including|suggesting)|^avoid"
)
_OMNIVORE = Phrase(
    r"(not|no longer|stopped being|quit|stop|done with|off) (being |doing |a )?"
    r"(vegan|vegetarian|pescatarian|keto|paleo|halal|kosher)|(eat|eating) meat (again|now)"
)
_BECOMING = Phrase(
    r"im|go|going|gone|went|switch\w*|change|become|try|start|put me|make me|diet|eat"
)
_MEAL_TIME = Phrase(
    rf"(move|shift|push|set|change|make|bring|reschedule|have|eat|want|like|switch) ~ {SLOT}",
    rf"^(my )?{SLOT}( time)? (is |should be |now )*(at|to)",
)
_RECURRING = Phrase(
    r"(workout|training|gym) (days|time|schedule)|from now on|every|a week|per week|workouts",
    r"(^i|to|only|can|ill) (now |only )?(train|workout|exercise|lift|go to the gym)|^train",
)


def read_settings(text: str, profile: Profile, terms: FoodTerms) -> Fields:
    """The fields that a message sets, each with its whole new value."""
    said = form(text)
    if (named := _SET.fullmatch(said)) and not _BODY.occurs(said):
        name = next(name for name in _NAMES if named[name])
        if not (name == "max_repeats" and not named["value"].isdigit()):
            sign = {"pounds": "£", "gbp": "£", "euros": "€", "eur": "€", "dollars": "$", "usd": "$"}
            return {name: sign.get(named["value"], named["value"])}
    return {
        **_body(text, said, profile),
        **_targets(text, said),
        **_kitchen(text, said, profile),
        **_food(text, said, profile, terms),
        **_health(text, said, profile, terms),
        **_clock(text, said, profile),
        **_training(text, said, profile),
    }


def _body(text: str, said: str, profile: Profile) -> Fields:
    weighs = (
        r"\b(?:set|change|update|correct) (?:my |the )?(?:profile |current |body )?weight (?:to|in)"
    )
    if re.search(weighs, said) and (weight := read_weight(text, profile.weight_kg)):
        return {"weight_kg": round(weight[0], 1)}
    aim = re.search(
        r"(?:(?:goal|target) weight|weight (?:goal|target)|\bget (?:down )?to)(.*)", said
    )
    if aim and (weight := read_weight(aim[1], profile.weight_kg)):
        return {"goal_weight_kg": round(weight[0], 1)}
    if not _BODY.occurs(said) or re.search(rf"\b(?:{KCAL}|protein|water)\b", said):
        return {}
    names = ("goal", "age", "sex", "height_cm", "weight_kg", "goal_weight_kg")
    facts = read_body(text, BodyFacts(weight_kg=profile.weight_kg))
    return {name: value for name in names if (value := getattr(facts, name)) is not None}


def _targets(text: str, said: str) -> Fields:
    if re.search(r"\b(?:reset|clear|remove|automatic\w*|default|recalculate)\b", said):
        fields = {"calorie_target": KCAL, "protein_target": "protein", "water_target_ml": "water"}
        named = [name for name, word in fields.items() if re.search(rf"\b{word}\b", said)]
        if re.search(r"\b(?:targets?|goals?|calories)\b", said):
            return dict.fromkeys(named or ("calorie_target", "protein_target"))
    aiming = r"\b(?:target|goal|aim\w*|limit|a day|per day|daily|set|raise|lower|increase|change)\b"
    found: Fields = {}
    if re.search(r"\bremind|\bnag", said) or ("water" in said and re.search(aiming, said)):
        found = read_water(text, asked=False)
        if not re.search(aiming, said):
            found.pop("water_target_ml", None)
        return found if re.search(r"water|drink|hydrat|reminders", said) else {}
    if re.search(aiming, said) and not re.search(rf"\b(?:{SLOT}|ate|had|hit|weight|by)\b", said):
        found = kitchen.read_targets(said, asked="target" in said or "calorie" in said)
    return found


def _kitchen(text: str, said: str, profile: Profile) -> Fields:
    found: Fields = {}
    if re.search(r"\bbudget|spend\b|[$£€] \S+ (?:a|per) week", said):
        gone = _GONE.occurs(said) and not re.search(r"\d", said)
        found |= {"weekly_budget": None} if gone else kitchen.read_budget(text)
    if re.search(r"\b(?:cook\w*|feed\w*|family|household|of us|live alone)\b", said):
        found |= kitchen.read_household(text, asked=False)
    if not re.search(rf"\b(?:{DAY}|ate|had|it|this)\b", said):
        found |= kitchen.read_cooking(text)
    if (units := _UNITS.search(said)) and not re.search(r"\d|currency", said):
        found["units"] = "metric" if (units[1] or units[2])[0] in "mk" else "us"
    if re.search(r"\bauto(?:matic\w*)? ?plan|plan\w* (?:\w+ ){0,3}automatically", said):
        found["auto_plan"] = not re.search(r"\b(?:off|stop|dont|disable|no)\b", said)
    if repeats := re.search(
        r"\b(?:repeat|same \w+).*\b(?:than|most|max\w*) (once|twice|\d+)", said
    ):
        found["max_repeats"] = {"once": 1, "twice": 2}.get(repeats[1], repeats[1])
    slots = set(slots_in(said))
    if slots and not re.search(rf"\b(?:{DAY}|ate|had|log|entry|to|at|with|for)\b", said):
        stop = (
            r"(?:i )?(?:dont (?:eat|want|need|do|have|plan)|never eat|no more|stop \w+|turn off|no)"
        )
        if re.match(
            rf"{stop} (?:any )?{SLOT}|(?:remove|drop) (?:the |all |my )?{SLOT}(?<=s)", said
        ):
            slots |= set(SLOTS[3:]) if "snack" in slots else set()
            found["meal_slots"] = [slot for slot in profile.meal_slots if slot not in slots]
        elif re.fullmatch(r"(?:add|include|turn on|i want) (?:an? |another )?(?:\w+ )?"
                          rf"{SLOT}(?: back| again| every day| each day)?", said):  # fmt: skip
            if "another" in said:
                slots = set([slot for slot in SLOTS[3:] if slot not in profile.meal_slots][:1])
            found["meal_slots"] = [s for s in SLOTS if s in slots or s in profile.meal_slots]
    return found


def _food(text: str, said: str, profile: Profile, terms: FoodTerms) -> Fields:
    found: Fields = {}
    if _OMNIVORE.occurs(said):
        found["diet_type"] = "omnivore"
    elif (
        (
            diet := re.search(
                r"\b(vegan|vegetarian|pesc[ae]tarian|keto|paleo|halal|kosher|omnivore)\b", said
            )
        )
        and _BECOMING.occurs(said)
        and not re.search(rf"\b(?:{DAY}|{SLOT}|ate|had|it)\b", said)
    ):
        found["diet_type"] = diet[1]
    welcome = r"\b(?:(?<!dont )like|love|eat|fine|ok)\b.*\b(?:now|again)$|\b(?:remove|take)\b.*"
    if re.search(welcome + r"\b(?:dislikes|avoid\w*)|\bstop avoiding|dont mind", said):
        named = f" {normalise(said)} "
        kept = [food for food in profile.avoid_ingredients if f" {normalise(food)} " not in named]
        if len(kept) < len(profile.avoid_ingredients):
            return found | {"avoid_ingredients": kept}
    if _LASTING.occurs(said) and "allerg" not in said:
        listing = re.match(r"(?:add|put) (.*) (?:to|on) ", said)
        facts = read_diet(f"I dislike {listing[1]}" if listing else text, terms)
        if facts.avoid_ingredients:
            foods = (*profile.avoid_ingredients, *facts.avoid_ingredients)
            found["avoid_ingredients"] = list(dict.fromkeys(foods))
    if (
        price := re.fullmatch(
            rf"(?:set |the |price of )*(.+?) (?:costs?|is|are|to) [$£€] ({N}).*", said
        )
    ) and (food := terms.food_named(price[1])):
        found["prices"] = profile.prices | {food.id: float(price[2])}
    return found


def _health(text: str, said: str, profile: Profile, terms: FoodTerms) -> Fields:
    """Additions are mostly noted from any message at all, so this is chiefly about removals."""
    found: Fields = {}
    gone, named = _GONE.occurs(said), f" {normalise(said)} "
    if re.search(r"allerg|intoleran|can (?:now )?eat", said):
        told = read_allergies(text, terms)
        dropped = set(told.denied)
        if re.match(r"remove|delete|clear|drop|forget|take|i can (?:now )?eat", said):
            words = named.split()
            pairs = (" ".join(words[n : n + size]) for size in (1, 2) for n in range(len(words)))
            dropped |= {term for pair in pairs for term in terms.allergy(pair)}
            if not dropped and re.search(r"\b(?:all|my) allergies$", said):
                dropped = set(profile.allergens)
        elif adding := re.match(
            r"(?:add|put) (?:an? )?(.+?) (?:to my |as an |on my )?allerg", said
        ):
            added = terms.allergy(adding[1]) or (adding[1],)
            found["allergens"] = list(dict.fromkeys((*profile.allergens, *added)))
        if dropped:
            found["allergens"] = [term for term in profile.allergens if term not in dropped]
    if gone:
        affirmed = re.sub(r"\b(?:not|no longer|dont|anymore|stopped|quit|came off|im)\b", "", said)
        affirmed = re.sub(r"^(?:i )?(?:remove|delete|clear|drop|forget|take)\b", "", affirmed)
        told_of = read_health(f"I have {affirmed}")
        ended = {*told_of.conditions, *(c for c in CONDITIONS if f" {spoken(c)} " in f" {said} ")}
        ended -= set(read_health(text).conditions) if re.match(r"i|my", said) else set()
        if ended & set(profile.health):
            found["health"] = [condition for condition in profile.health if condition not in ended]
        for name in ("medicines", "supplements"):
            held = getattr(profile, name)
            if len(kept := [one for one in held if f" {normalise(one)} " not in named]) < len(held):
                found[name] = kept
    elif re.search(r"\b(?:take|taking|started|im on|prescribed|supplements|medicines)\b", said):
        listing = said.startswith("add")
        taken = [m.supplement.name for m in find_supplements(text, asked=listing) if m.taken]
        medicines = [name for name in read_health(text).medicines if not find_supplements(name)]
        for name, new in (("supplements", taken), ("medicines", medicines)):
            if new:
                found[name] = list(dict.fromkeys((*getattr(profile, name), *new)))
    return found


def _clock(text: str, said: str, profile: Profile) -> Fields:
    found: Fields = {}
    if re.search(r"zone|\blive in|\bmoved to|\bim (?:now )?in\b|\btime$", said):
        asked = "zone" in said or "moved to" in said
        found |= {"time_zone": zone} if (zone := read_zone(text, asked=asked)) else {}
    if re.search(r"\bweeks? (?:to |should )?(?:start|begin)|\bstart (?:my|the) weeks?", said):
        found |= {"week_starts_on": days[0]} if (days := read_days(said)) else {}
    if re.search(r"\bdays? (?:to |should )?(?:start|begin)|\bstart (?:my|the) day", said):
        found |= {"day_starts_at": at} if (at := read_time(said, 5)) else {}
    if _MEAL_TIME.occurs(said) and not re.search(rf"\b(?:{WORKOUT}|under|than|\d \w*gs?)\b", said):
        times = {}
        for part in re.split(r" (?:and|,) ", said):
            for slot in slots_in(part)[:1]:
                times[slot] = _moved(part, profile.time_of(slot))
        if known := {slot: at for slot, at in times.items() if at}:
            found["meal_times"] = profile.meal_times | known
    return found


def _moved(said: str, usual: str) -> str | None:
    """A new time of day, from "to 8" or "an hour later"."""
    said = without_dates(said)
    way = re.search(r"\b(?:(later|back)|earlier|forward)\b", said)
    if way and (minutes := read_minutes(said)):
        at = round(hours_of(usual) * 60) + (minutes if way[1] else -minutes)
        return f"{at // 60 % 24:02}:{at % 60:02}"
    times = [
        t for t in find_times(said) if re.search(r"\b(?:to|at|until|till|for) $", said[: t.start])
    ]
    return times[-1].near(hours_of(usual)) if times else None


def _training(text: str, said: str, profile: Profile) -> Fields:
    found: Fields = {}
    if re.search(r"\b(?:im|level|activity|job|me)\b", said) and not re.search(SLOT, said):
        found |= fitness.read_fitness(text, asked=bool(re.search(r"level|activity", said)))
    gone = _GONE.occurs(said)
    affirmed = _GONE.pattern.sub("", said)
    owning = r"\b(?:bought|got|have|own|joined|access|equipment|add|sold|remove|lost|member\w*)\b"
    if re.search(owning, said) and not re.search(r"\d x|press|reps|sets|have to", said):
        kit = fitness.read_equipment(affirmed).get("equipment", ()) if "no " not in said else ()
        if not re.search(r"join|member|access", said) and len(kit) > 6:
            kit = ()
        if kit:
            kept = [item for item in profile.equipment if item not in kit]
            found["equipment"] = kept if gone else [*kit, *([] if "only" in said else kept)]
        elif re.search(r"\bno (?:\w+ )?equipment|any equipment", said):
            found["equipment"] = []
    if _HEALED.occurs(said) or (gone and re.search(r"injur|hurt", said)):
        healed = [
            j for j in profile.injuries if j.removeprefix("lower_") in normalise(said).split()
        ]
        found |= {"injuries": [j for j in profile.injuries if j not in healed]} if healed else {}
    elif hurt := fitness.read_injuries(text, asked=False).get("injuries"):
        found["injuries"] = list(dict.fromkeys((*profile.injuries, *hurt)))
    if re.search(rf"\b(?:{WORKOUT}|train|lift)\b", said):
        found |= _workouts(said, profile)
    return found


def _workouts(said: str, profile: Profile) -> Fields:
    days, found = read_days(said), Fields()
    if re.search(r"\b(?:did|done|finished|completed|log|had|was|went|trained)\b", said):
        return {}
    dropping = re.match(r"remove\b|drop\b|no more\b", said)
    if days and (dropping or re.search(r"^add\b|\b(?:too|as well)$|\balso\b", said)):
        chosen = {*profile.workout_days, *days} - set(days if dropping else ())
        return {"workout_days": [day for day in WEEKDAYS if day in chosen]}
    moving = re.search(r"\b(?:move|shift|push|reschedule|instead|from)\b(?! now)", said)
    if _RECURRING.occurs(said) and not (moving and days and "days" not in said.split()):
        found = fitness.read_workouts(said)
    elif re.search(r"\b(?:move|shift|push|set|change|make|reschedule)\b", said):
        found = {"workout_time": _moved(said, profile.workout_time)}
        found["workout_minutes"] = None if found["workout_time"] else read_minutes(said)
    if step := re.search(r"\b(short|long)er\b", said):
        minutes = profile.workout_minutes + (15 if step[1] == "long" else -15)
        found["workout_minutes"] = found.get("workout_minutes") or min(120, max(15, minutes))
    return {name: value for name, value in found.items() if value is not None}
