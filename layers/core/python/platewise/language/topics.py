"""Which specialist a message is for, from weighted words and the shape of its phrases."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from platewise.domain.text import singular
from platewise.language.text.phrases import Phrase, Speller, plain
from platewise.language.topics_words import EVERYDAY, OFF_TOPIC, WORDS

Topic = Literal["workout", "diet", "scheduler", "supplement", "tracker", "general"]


@dataclass(frozen=True)
class TopicGuess:
    topic: Topic
    sure: bool


_DAY = (
    r"((mon|tues|wednes|thurs|fri|satur|sun|week)days?|weekends?|tomorrow|mon|tues?|wed|thu|thurs|"
    r"fri|sat|sun)"
)
_CLOCK = r"(\d\d? ?[ap]m|\d\d? , \d\d ?([ap]m)?|\d\d?\.\d\d ?[ap]m|noon|half \d\d?|\d\d? oclock)"
_PART = r"(mornings?|evenings?|afternoons?|nights?|lunchtime|earlier|later)"
_EVENT = (
    r"(workouts?|sessions?|training|train|gym|work out|exercise|(leg|rest|arm|push|pull) days?|"
    r"runs?|"
    r"cardio|breakfast|lunch|dinner|meals?|snacks?|eat|lift|yoga)"
)
_DID = (
    r"(ate|eaten|drank|drunk|ran|walked|jogged|swam|cycled|biked|lifted|benched|squatted|"
    r"deadlifted|"
    r"rowed|hiked|trained|burned|burnt|consumed|completed|finished|worked out|smashed|slept)"
)
_PERIOD = (
    r"(today|yesterday|so far|(this|last|past) (week|month|morning|night|time|\w+day|\d+ \w+)|"
    r"since \w+|lately|earlier)"
)
_ADVICE = Phrase(
    r"should|what (can|could|do) i|how (do|can) i|recommend\w*|suggest\w*|ideas?|is (that|it|this) "
    r"(ok|okay|bad|normal|safe|too)|why|tips?|advice|help|sore|hurts?|best|any good"
)
_SHAPES: tuple[tuple[Topic, float, Phrase], ...] = (
    (
        "workout",
        2,
        Phrase(
            r"how heavy|between sets|(session|it) (easier|harder)|bird dog|dead bug|"
            r"mountain climbers?|(leg|calf|lateral) raises?",
            r"face pulls?|wall sits?|(is|for) (walking|running)|more (flexible|active)|"
            r"lose my (gains|strength)|\d+ ?x ?\d+",
        ),
    ),
    (
        "diet",
        3,
        Phrase(
            r"eating out|on a (cut|bulk)|(fussy|picky) eaters?|"
            r"(quick|light|easy|cheap) for tonight|"
            r"what ~ (buy|make with)",
            r"go(es|ne)? (bad|off)|instead of(?! \d+)|good for (you|me|cutting|bulking)|"
            r"how (do i|to|do you) make",
        ),
    ),
    (
        "scheduler",
        4,
        Phrase(
            rf"(cant|can|only) (do|make) ({_DAY}|{_PART})|(we|i) do {_PART}|"
            r"(free|home|available) (after|before|from|until) \d+",
            rf"{_EVENT} (at|to) \d\d? instead|(im|moved) (in|to) \w+ (now|time)",
            rf"(shift|move|push) everything|make {_DAY} ~ day|(cancel|skip) ({_DAY}|\w+days|"
            rf"tomorrows) {_EVENT}|(days?|\w+days?) off",
            rf"whens (my )?(next )?{_EVENT}|{_DAY} (\w+ )?(works?|suits?|is (better|best|bad|out))|"
            rf"how (long|soon) (before|after) ~ {_EVENT}",
        ),
    ),
    (
        "scheduler",
        6,
        Phrase(
            rf"(push|move|bring|pull|shift|put|bump) ~ {_EVENT} (back|forward|earlier|later)",
            rf"(move|postpone|delay|rearrange|rebook) (my |the |todays |tomorrows )?{_EVENT}"
            r"(?! to something)",
            r"(alter|change|adjust) the times?|heads up|(in|on|to|with) my (\w+ )?calendar",
            rf"(cant|no longer) (do |make )?{_EVENT} (on )?({_DAY}|{_PART})",
            rf"{_EVENT} (after|before) (work|school)|(bug|poke|chase|wake) me|only do \d days",
            r"whats on (today|tomorrow|this week)|(im|working|work) on (nights|earlies|lates)|"
            r"(do not|dont) disturb|quiet hours",
        ),
    ),
    (
        "tracker",
        7,
        Phrase(
            r"^((enter|put down|put me down|chalk up) (for )?(\d\S*|an?)|add \d\S*)(?!.* list)"
            r"(?! (\w+ )?(remind\w*|alarm|rest|workout|session|day|snack|meal|recipe|exercise))",
            r"^(down|up) \d\S* (kgs?|lbs?|pounds?|kilos?)|^(i )?(just )?took my(?!.* (should|is))",
            r"^\d+\.\d( kg| lbs?)?$|^\d+ (sets|x) (of )?\d+ (at|with)|new \w+ (pb|pr)|"
            r"compare ~ week",
            r"^(i )?didnt (eat|do|finish) (the|my)|^\d (\w+ ){1,2}(last night|yesterday)$",
            r"(yesterdays|todays|\w+days) (weight|entry|weigh in)|what was my ~ last (time|week)",
        ),
    ),
    (
        "workout",
        3,
        Phrase(
            r"(plan|program\w*) (harder|easier)|touch my toes|(get|run|go) faster|(only|"
            r"just) (have|got) (\w+ )?bands|no gym",
            r"(my|bad|good|proper|check) form|(bigger|stronger|tone|grow) (my )?(arms|legs|back)",
        ),
    ),
    ("diet", 3, Phrase(r"from the (shops?|store)|sub for|take to (an?|the|work)")),
    (
        "diet",
        4,
        Phrase(r"(have|eat|drink) (before|after) (the |a |my )?(gym|workout|run|training)"),
    ),
    ("supplement", 4, Phrase(r"omega 3|(vinegar|garlic|extract) (pills|tablets)|much caffeine")),
    (
        "supplement",
        3,
        Phrase(
            r"(anything|something|what) (i can|should i|can i|to) take (for|before|after)|"
            r"take to (help|sleep|recover|boost|build|lose)|"
            r"a multi"
        ),
    ),
    (
        "tracker",
        6,
        Phrase(
            r"^\d+(\.\d)? (today|this morning)|^(\d+|an?|another) (\w+ ){1,2}of water( [.,])?$|"
            r"how (was|is|has) my (week|day|month|weight)",
            rf"on target|how (close|far) am i|how (many|much) (\w+ ){{1,2}}{_PERIOD}|"
            rf"^(calories|protein|steps|macros) {_PERIOD}",
            r"my weight (is|was) (\w+ )?\d\S*|^(note|jot|write down|save|register|"
            r"count)( down)? (that|my|this|todays|\d+)|i weigh \d\S*",
        ),
    ),
    (
        "workout",
        3,
        Phrase(
            r"work(ing)? out|(push|pull|chin|sit|press|warm) ?ups?|cool down|"
            r"(leg|arm|chest|back|push|pull|"
            r"rest) days?|(upper|lower|full) body|lower back|resistance bands?|foam roll\w*|6 pack|"
            r"(many|\d+) sets|sets (and|of|per)|rep max|(free|lift|lifting|with) weights|zone 2|"
            r"heart rate",
            r"(get|getting) (fit|fitter|in shape|back in\w* shape)|"
            r"(start|go|for a|my|started) (run|running)",
            r"jump\w* (rope|jacks)|run (faster|further|longer|a)|(build|gain) muscle|desk job|"
            r"my back",
        ),
    ),
    (
        "diet",
        3,
        Phrase(
            r"meal (plan|prep)\w*|shopping list|plant based|(high|low|more|much|enough) (protein|"
            r"fat|"
            r"calorie)",
            r"(what|something|anything|foods?|things) ~ (eat|cook)|(good )?sources? of|"
            r"(rich|high) in",
            r"(calories|protein|fat|sugar) (are |is )?(there )?in|baking (powder|soda)|"
            r"cheat (day|meal)",
            r"(what|whats|ideas?|something|make|have) (\w+ ){0,3}for (my )?(breakfast|lunch|dinner|"
            r"tea)",
            r"(pre|post) ?workout (meal|snack|food|breakfast)s?|"
            r"foods? (\w+ )?(have|has|with|contain)",
        ),
    ),
    ("diet", 2, Phrase(r"(lose|losing|gain|gaining) (\w+ )?(weight|fat)|(weight|fat) loss")),
    (
        "scheduler",
        5,
        Phrase(
            rf"(move|shift|push|switch|change|swap|put|set|bring|book|bump|make) ~ {_EVENT} ~ "
            rf"({_DAY}|{_CLOCK}|{_PART}|times?|(to|at) \d\d?|an hour)(?! (for|with|to something))"
            r"(?<!for tomorrow)",
            rf"({_EVENT}|eating) (times|days|timing|schedule|time|window|slots?)|"
            rf"(hour|time) (of|for) (my )?{_EVENT}",
            r"(prompt|buzz|tell|message|text|alert) me (to|at|every|when)|prompt me|"
            r"forget\w* to drink|how much ~ drink",
            r"time zone|what time|(which|what) days|time of day",
            r"(how much|enough|more|daily) water(?! (have|did))|water (target|goal|intake)|"
            r"(litres|liters|glasses) (of water )?a day",
            rf"(when|whens) (is |should |do |can |to |am )(i |my )?(next )?(have |do )?{_EVENT}|"
            r"fit ~ (in|into|around)",
            rf"(free|busy|available|away) (on |in the |at |only )?({_DAY}|{_PART})|night shifts?|"
            rf"best time to {_EVENT}",
            rf"(i|can|to|only|prefer|usually) {_EVENT} (\w+ ){{0,2}}({_DAY}|{_CLOCK}|{_PART}|"
            r"at \d\d?)",
        ),
    ),
    (
        "scheduler",
        3,
        Phrase(
            rf"{_CLOCK}|every (\d+ |other )?hours?|{_DAY} (, |and |or )?{_DAY}|(wake|get) up at|"
            r"go to bed",
            rf"{_EVENT} (is )?(at|around) \d\d?|plan (out )?my (day|week)|"
            r"i (live in|moved to|work nights)",
        ),
    ),
    (
        "supplement",
        5,
        Phrase(
            r"protein (powders?|shakes?)|(fish|krill|algae|liver) oil|fat burners?|"
            r"(pea|rice|plant|vegan) "
            r"protein powder|pre workouts?(?! (meal|snack|food|breakfast|stretch|warm))|johns wort",
            r"(diet|weight loss|sleeping|caffeine) pills?|greens powder|amino acids?|tea extract|"
            r"loading phase",
        ),
    ),
    (
        "tracker",
        7,
        Phrase(
            r"(how (much|many|far|often|long)|what|when|which) (\w+ ){0,3}(did|have|"
            r"ive) (i )?(last )?(\w+ )?"
            rf"({_DID}|eat|drink|do|done|have|had|lose|lost|gained|lift|train|work|run|burn|weigh|"
            r"bench|squat|miss\w*|hit|walk|log\w*)",
            r"(did|have) i (\w+ )?(hit|meet|met|reach\w*|stay\w*|stick|stuck|go over|gone over|"
            r"lost|"
            r"been|drunk|eaten|had|drink|eat|get|work\w*)",
            r"(calories|cals|kcal|protein|carbs|macros|water) ~ (left|remaining|so far)|on track|"
            r"weigh in",
            r"how (am i|im|have i been|did i) (doing|do|getting on|progressing)|"
            r"(mark|tick|check) ~ (done|complete\w*|off|eaten)",
            r"(weight|weigh|scales?) (\w+ ){0,3}\d+(\.\d+)?( \w+)? (today|this morning)|"
            r"scales? (says?|said)",
            r"(todays|new|update my|current|morning) weight|weight (today|this morning)|"
            r"(what was|whats) my (\w+ )?(weight|best|average|total)",
            r"(show|see|whats|check|view) ~ (weight|intake|numbers|calories|steps|"
            rf"totals?) ~ {_PERIOD}",
            r"(add|put|note|count|enter|put down) (down )?\d+ ?(ml|glass\w*|lit\w+|k?cal\w*|steps|"
            r"min\w*)",
            r"(graph|chart|summary|history|average|recap|overview|report|total) ~ (weight|week|"
            r"month|"
            r"intake|workouts|lifts|calories|i did)",
            r"(weight|workout|food|meal|calorie|lifting|water) (graph|chart|history|summary|total)|"
            r"how i (did|ate)|(save|note|add) (it|that)( down)?$",
            r"(tick|mark|check|cross)(ed)? (it |that )?off|new (pb|pr|personal)|"
            r"personal (best|record)s?|(\w+ ){1,4}done( today)?( [.,]|"
            r"$)(?<!well done)(?<!you done)(?<!im done)(?<!is done)(?<!its done)",
            r"(have|has|is|are) my ~ (gone|going|improv\w+|chang\w+|dropp\w+|increas\w+|moved|"
            r"trending)|am i (over|under|losing|making|hitting|getting stronger)",
            r"(add|put) ~ to (today|yesterday|my (day|total|intake))s?(?! \w+)|"
            r"(delete|remove|undo|fix|edit|correct) ~ entry",
            r"\d+(\.\d)? ?(kg|lbs?) (today|this morning)|(down|up|lost|"
            rf"gained) \d\S* \w+ {_PERIOD}|"
            r"\d+ steps",
        ),
    ),
    (
        "general",
        4,
        Phrase(
            r"log (in|out|on|off)|logged (in|out)|(who|what) are you|what can you|"
            r"are you (a|an|real|human)",
            r"sorry i was|what time is it|motivat\w+|(delete|export) my (account|data)|"
            r"how does this ~ work",
        ),
    ),
)
# Telling what one did is a record, unless it only leads up to a request for advice.
_REPORT = Phrase(
    rf"^(ok |so |today |yesterday )?(i |ive |i have )?(just |already |only |also )*({_DID}|"
    r"did(?! (you|i))|done|"
    r"had(?! (a question|enough|to|an? (\w+ )?(injury|surgery|day|baby)))|hit|skipped|missed|"
    r"managed)",
    r", (i )?did|i (just )?(did|had) (\d+|an?|my|some)|just had",
    rf"(i|ive|just) {_DID}|(breakfast|lunch|dinner) (today )?was|"
    r"(workout|session|run) (done|complete\w*)",
)
_REPORT_WEIGHT = 7
# A topic needs this score to beat `general`, and this lead over the next to be sure.
_LEAST, _LEAD = 1.5, 0.5
# Each further word of a topic counts for less, so that a list of foods can't outvote "remind me".
_FADE = 0.5
_EVERYDAY = frozenset(EVERYDAY.split())


@cache
def _lexicon() -> tuple[dict[str, tuple[str, float]], Speller]:
    groups = {**WORDS, "general": {2.5: OFF_TOPIC}}
    weights = {
        singular(word): (topic, weight)
        for topic, by_weight in groups.items()
        for weight, words in by_weight.items()
        for word in words.split()
    }
    return weights, Speller(
        [word for word, (topic, weight) in weights.items() if weight > 1 and topic != "general"],
        known="exercise: excercise exersize excersize excersise; protein: protien protine;"
        "recipe: recipie reciepe; schedule: shedule scedule; remind: remnd remid; water: watr wter;"
        "squat: sqaut sqat; weight: wieght; dinner: diner; calorie: calory; meal: mael;"
        "log: logg lgo; track: trak; creatine: creatin kreatin; vitamin: vitamine",
        real="starting starring shipping barely stranger fired desert "
        "creative creating creature creation reminded raining trailing tracing trading "
        "tracker tricking trucking spanning spinach stamina listing lighting shifting looking "
        "booking printing strange coking portion potion position progressive remainder shouldnt "
        "reorder reordered recording dairy diary trial angle boring fastest casting lasting "
        "snapping stacking cracking seasonal reasoning swinging skimming slimming collage college",
    )


def _scores(said: str) -> dict[str, float]:
    weights, speller = _lexicon()
    tokens = [speller.word(token) for token in said.split()]
    stems = dict.fromkeys(speller.word(singular(token)) for token in tokens)
    said = " ".join(tokens)
    hits = [weights[stem] for stem in stems if stem in weights]
    shapes = [(topic, weight) for topic, weight, shape in _SHAPES if shape.occurs(said)]
    ours = any(topic != "general" for topic, _ in hits) or re.search(r"\d|weigh", said)
    if ours and _REPORT.occurs(said) and not _ADVICE.occurs(said):
        shapes.append(("tracker", _REPORT_WEIGHT))
    scores: dict[str, float] = dict.fromkeys(get_args(Topic), 0.0)
    seen: Counter[str] = Counter()
    for topic, weight in sorted([*hits, *shapes], key=lambda hit: -hit[1]):
        scores[topic] += weight * _FADE ** seen[topic]
        seen[topic] += 1
    if re.search(
        r"^(morning|evening)\b( [.,])*$|\b(hello|hi|hey|good (morning|evening|night)|bye|goodbye|"
        r"see you|thanks?)\b",
        said,
    ):
        scores["general"] = scores["general"] or (_LEAST if max(scores.values()) < _LEAST else 0)
    # Tracking or scheduling something foreign is off topic: "track my package".
    if scores["general"] > _LEAST and not any(
        scores[t] >= _LEAST for t in ("workout", "diet", "supplement")
    ):
        scores["general"] *= 1 if re.search(r"\b(water|weight|remind\w*)\b", said) else 3
    return scores


def read_topic(text: str) -> TopicGuess:
    said = plain(text)
    scores = _scores(said)
    topics: list[Topic] = sorted(get_args(Topic), key=lambda topic: -scores[topic])
    best, second = scores[topics[0]], scores[topics[1]]
    if best >= _LEAST:
        return TopicGuess(topics[0], sure=best - second >= _LEAD)
    # A faint word is a guess at best. With none, everyday English is plainly not a specialist's.
    if best:
        return TopicGuess(topics[0], sure=False)
    return TopicGuess("general", sure=not _EVERYDAY.isdisjoint(said.split()))
