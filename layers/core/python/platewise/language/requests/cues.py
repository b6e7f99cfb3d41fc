"""The phrases that tell requests apart, over the plain form."""

from platewise.language.text.normaliser import DAY, KCAL, NUTRIENT, SLOT, WORKOUT, N
from platewise.language.text.phrases import Phrase

_MASS = "(kgs?|kilos?|kilograms?|lbs?|pounds?|st|stones?)"
_VOLUME = "(ml|l|litres?|oz|floz|ounces?|glass(es)?|cups?|bottles?|pints?|gallons?)"
_STORES = "(pantry|cupboards?|fridge|freezer|larder)"
_ERASE = "(delete|remove|erase|scratch|cancel|clear|unlog|get rid of|take (off|out)|forget|scrap)"
_ENTRY = "(entry|entries|log|logged|diary|weighin|reading)"
_MEALS = f"({SLOT}|meals?|menu|dish(es)?|recipes?|food)"

# Things.
PLACE = Phrase(rf"{DAY}|{SLOT}|meals?|week|day|plan|menu|dish(es)?|everything|recipes?")
A_TIME = Phrase(rf"{DAY}|{SLOT}|week")
PLAN_WORD = Phrase(r"plan|swap|menu|tomorrow")
MEAL_OR_WORKOUT = Phrase(rf"{SLOT}|{WORKOUT}|meals?")
WORKOUT_WORD = Phrase(rf"{WORKOUT}|train|lift|lifting|lifts|routine|programme|rest day|working out")
EXERCISE_WORD = Phrase(r"exercises?|lifts?")
NUTRIENT_WORD = Phrase(NUTRIENT)
TARGET_WORD = Phrase(r"targets?|goals?")
EVERYTHING = Phrase(r"everything|all|the shopping|the groceries")
PROFILE_PART = Phrase(
    r"allerg\w+|dislikes|avoid|target|goal|budget|reminders?|account|history|"
    r"data|profile"
)
EDIBLE = Phrase(
    r"(pizza|burrito|burger|cheeseburger|sandwich|curry|soup|salad|cake|cookie|biscuit|wrap|taco|"
    r"fries|chip|crisp|beer|lager|coke|soda|latte|cappuccino|mocha|smoothie|shake|sushi|kebab|"
    r"takeaway|takeout|mcdonald|kfc|subway|big mac|donut|doughnut|muffin|croissant|pancake|waffle|"
    r"dessert|ice cream|candy|sweet|pie|lasagn[ae]|ramen|omelette|omelet|stew|brownie|cocktail|"
    r"vodka|whisky|gin|popcorn|stir fry|bar|slice|bowl|plate|piece|pint|glass|scoop|bag|can of|"
    r"portion|serving|handful|cup|tea|alcohol|sugar|pad thai|chinese|indian|roast)(e?s)?"
)
NOT_FOOD = Phrase(
    r"day(?! before)|week|time|fun|enough|question|idea|meeting|nap|shower|bath|sleep|baby|fight|"
    r"argument|dream|thought|look|chat|call|headache|cold|flu|surgery|accident|problem|issue|rest|"
    r"break|trouble|appointment|interview|party|date|nothing|too much|badly|well|lot|to|no|go|"
    r"chance|night(?<!last night)|haircut|holiday|vacation|exam|test|reaction|feeling|cheat|out|"
    r"fall|massage|visitors?|guests?|meetings|calls|class|lesson|migraine|injury|operation|scan"
)
KITCHEN = Phrase(
    r"shopping|grocer\w+|supermarket|(my|the) list|foods?|eat\w*|cook\w*|bake|ingredients?|"
    r"hungry|starving|peckish|healthy|vegan|vegetarian|keto|spicy|tasty|budget|leftovers?|"
    + NUTRIENT
)
# The words that a request can have without being about anything in particular.
FILLER = Phrase(
    r"whats?|hows?|which|much|many|long|is|are|am|im|do|does|did|will|would|can|could|should|i|we|me|"
    r"us|you|my|our|the|an?|any|some|it|that|this|them|there|to|for|of|on|in|at|from|about|and|or|"
    r"have|got|need|want|going|be|go|get|give|show|tell|see|list|still|left|else|more|other|all|"
    r"something|anything|instead|now|next|few|good|new|different|quick\w*|eas\w+|cheap\w*|light\w*|"
    r"buy|shop|store|costs?|spend\w*|price|expensive|total|options?|alternatives?|ideas?|choices|"
    r"suggest\w*|recommend\w*|make|made|prep\w*|take|"
    r"steps|method|directions|instructions|walk|"
    r"through|goes|details|again|swap|with|\d+|,"
)
UNTRACKED = Phrase(r"slept|\d+ (k )?steps|(log|track) (my )?(sleep|steps|mood)")
OTHER_NUTRIENT = Phrase(
    r"(much|many|of) (sugar|iron|calcium|potassium|magnesium|zinc|cholesterol|caffeine) "
    r"(is |are )?(there )?(in|does)"
)

# Orders.
SHOW = Phrase(
    r"^(show|list|view|see|display|check(?! off)|read|print|look|remind me (what|of|how))"
)
SHOW_A_PART = Phrase(
    r"^(give|get|send|(i|id) (need|want|like)) (me |us )?(the|my|its) (full |cooking )?(steps|"
    rf"method|instructions|directions|ingredients|recipe|details|shopping|list|{NUTRIENT}) "
    r"(for|of|in|to|list|again)",
    r"^(give|get|send) (me |us )?(the|its) (\w+ )?(steps|method|instructions|ingredients|recipe)$",
)
LEAVE_IT = Phrase(
    r"^(dont|never|no need to) (log|change|swap|delete|remove|move|touch|record|add|track|skip|"
    r"undo|make|plan(?! snacks)|tick|lock|set|update|replace)|^(never ?mind|forget it|nvm)$",
    r"^leave .*(as (it is|its|is|they are)|alone)$",
)
UNDO = Phrase(r"undo|revert|roll ?back|(change|put|switch|swap) (it|that|them) back|^go back$")
FAVOURITE = Phrase(
    r"(add|save|mark|make|put|remove|take) .*favourites?|^(un)?favourite|^i (love|loved) (it|that|"
    r"this)( (recipe|meal|dish|1))?$"
)
TICK = Phrase(
    r"(un)?tick(ed)?|uncheck|unmark|(check|cross|mark|strike|scratch)(ed)? .*off|check off",
    r"mark ~ (bought|purchased|got)|(take|remove|delete) ~ (off|from) (the|my) (\w+ )?list",
    r"(put|add) ~ back (on|to) (the|my) (\w+ )?list",
)
PANTRY_EDIT = Phrase(
    rf"(add|put|remove|take|delete|set|update|clear|empty) .*{_STORES}|^{_STORES} ,? ?\d+",
    r"(im|were|ran|run|all) out of(?! (time|ideas|shape|breath|money|energy|calories))|used up",
)
DELETE = Phrase(
    rf"^((no|wait|actually|oops|sorry|whoops|,) )*{_ERASE}|"
    r"i never (had|ate|drank)|i didnt (actually |really )?(eat|have|drink|do)|"
    r"^(that|it) was a mistake$"
)
TAKEN_BACK = Phrase(r"^i (didnt|never) (\w+ )?(eat|ate|have|had|drink|drank) .*"
                    r"(take (it|that|them) (off|out)|(remove|delete) (it|that|them))$")  # fmt: skip
DELETE_NAMED = Phrase(
    rf"{_ERASE} .*({_ENTRY}|i (ate|had|drank)|weight|water|last (1|thing|meal))|"
    r"^(delete|erase|unlog)"
)
CORRECT = Phrase(
    r"^(no ,? ?)?(actually|sorry|oops|wait|whoops|correction|my bad|typo)|i meant?|"
    r"should (be|have)",
    r"(make|change|correct) (that|it|this)|^(no ,? ?)?(that|it|those|they) (was|were)|not \d+",
    r"(last|final) set was",
    r"^no ,? ?\d+|more like|only (ate|had|drank) \S+ of (it|that|them)",
)
CHANGE_THAT = Phrase(r"change (that|it|this) to(?! something| an?other)")
# All that an order to delete says when it names nothing.
THE_LATEST = Phrase(
    _ERASE, _ENTRY, UNDO.source, DAY, FILLER.source,
    r"last|latest|previous|recent|most|just|those|these|both|everything|thing|items?|meals?|food|"
    r"no|wait|actually|oops|sorry|whoops|didnt|really|eat|ate|had|drink|drank|added|was|wrong|"
    r"mistake|by|accident|said",
)  # fmt: skip
ADDITION = Phrase(r"also|as well|too$|forgot|another|^\w+ (, )?(log|add)")
A_SHARE = Phrase(r"half|double|twice|quarter|glass(es)?|bottles?|wrong")
OWN_DOING = Phrase(r"i (just )?(ate|had|drank|did|weigh|weighed|ran|walked)|of water")
OTHER_ORDER = Phrase(r"skip|lock|unlock|move|set (my|the)|show|plan|tick|bought|want|ill|going to")
CORRECT_NAMED = Phrase(
    rf"^(change|update|make) (the|my|that) (?!{SLOT}|protein|water|daily)"
    rf"((?!target|goal)\w+ ){{1,2}}(to )?{N} (g|grams|oz|ml)$",
    rf"(correct|fix|edit|change|update|amend) .*{_ENTRY}|^(correct|fix|amend) .*\d+",
    r"actually ,? ?(that|it|the \w+|they|those) (was|were)|"
    r"^(the|that|those|my) (\w+ ){1,3}((was|were) actually|should (be|have been))",
)
SAME_AGAIN = Phrase(
    rf"same (\w+ ){{0,3}}as (i had |on |last )*({DAY}|night|before)|same again|"
    r"^(1 more|another( 1)?)$",
    rf"(copy|repeat|relog) (my )?({DAY}|that|last)|(had|ate|log) (that|it|the same) again",
)
SWAP = Phrase(
    r"swap\w*|switch|replace|change|substitute|sub|exchange|redo|regenerate|reroll|shuffle|"
    r"instead of|instead$|something (else|different)|different|another (1|meal|dish|recipe)"
)
ANOTHER = Phrase(r"different 1$|(have|want|like|prefer) something (else|different)$")
COMMAND = Phrase(
    r"(un)?lock|(un)?pin|skip|skipping|keep(?! (it up|up|going|at it|\w+ing|in mind))|eating out|"
    r"(cancel|remove|drop|no) " + SLOT
)
DISCONTENT = Phrase(
    r"dont (like|want|fancy|feel like)|hate|not (feeling|keen|in the mood|a fan)|sick of|tired of|"
    r"bored|boring|gross|yuck|too (\w+)|cant (afford|stand|face)"
)
ONE_MEAL_DISLIKE = Phrase(
    rf"(hate|dislike|dont like|dont want|no more|avoid) .*({DAY}|this week|(in|for|"
    rf"at) (my )?{SLOT})"
)
WISH_WORD = Phrase(
    r"make|want|like|prefer|need|no|without|hold|leave|less|more|fewer|\w+er(?<!dinner)(?<!water)"
    r"(?<!butter)(?<!burger)(?<!beer)(?<!after)(?<!other)(?<!earlier)(?<!pepper)(?<!cucumber)"
    r"(?<!later)(?<!powder)(?<!over)(?<!flower)(?<!cracker)|"
    r"cheap|quick|easy|low|high|under|(half|double) "
    r"(the )?portion|halve|double|get rid|use|give|reduce|increase|cut|avoid|remove|skip|put|"
    r"keep|take"
)
# A wish to do something else, which must not be taken for a wish about meals.
OTHER_AIM = Phrase(
    r"^(i |id )?(really )?(want|like|need|have) to (?!(eat|have|cook|use|avoid|try|spend|keep|cut|"
    r"save|get rid|leave)\b)\w+|water|litres?|drink"
)
CANNOT_DO = Phrase(r"cant do|hate|dont like|dont want|alternatives?|too hard|too easy|no more")
MOVE_WORKOUT = Phrase(
    r"(move|shift|push|reschedule|postpone|switch|swap|change|bring|delay|bump|"
    rf"do) .*{WORKOUT} .*{DAY}",
    rf"(move|shift|push|reschedule|postpone|delay|bump) .*{WORKOUT}",
    rf"(train|workout|gym|lift) .*{DAY} .*instead|"
    rf"cant (train|workout|make (it to )?the gym) .*{DAY}",
)
ANOTHER_DAY = Phrase(rf"cant (make|do)( it)?( on)? (?P<day>{DAY}) .*(do|about|to|try) {DAY}")
MOVE_IT = Phrase(rf"(move|shift|push|reschedule|postpone|do) (it|that) ~ {DAY}")
MAKE_PLAN = Phrase(
    r"^(re ?)?plan (out )?(my |the |a |this |next |for |me |some |coming |upcoming )*(week|meals|"
    r"menu)\w*",
    r"(make|create|generate|build|prepare|draw up|put together|start|do|sort out|sort|set up|write|"
    r"need|want|like|give|get|regenerate) (me |us )?(a |an |my |the |this |next |another |some )*"
    r"((new|fresh|weekly|meal|week|food|diet|eating|7 day|different) )+(plan|menu)(?! (\w+er|"
    r"more|less))",
    r"(make|create|generate|build|need|want|like) (me |us )?(a|another) (plan|menu)|"
    r"^new (\w+ )?plan",
    r"(generate|create|sort out|organi[sz]e|prepare) (my |the |this |next |for )+(week|meals|plan)",
    r"^(meal )?plan (for )?next week|^replan",
)

# Reports.
DID = Phrase(r"did|done|finished|completed|hit|managed|log(ged)?|benched|squatted|deadlifted")
PAST = Phrase(r"didnt|havent|never (had|ate|drank|did)")
SETS = Phrase(r"\d+ x \d+(?! (g|ml|oz|l|kcal|cal\w*))|\d+ sets?|\d+ reps")
TRAINED = Phrase(
    r"(did|done|finished|completed|smashed|crushed|nailed|log|logged|had|mark|"
    rf"tick off) ~ {WORKOUT}",
    rf"{WORKOUT} (is |was )?(done|complete\w*|finished)|worked out|trained|lifted",
    rf"(went to|hit|been to|back from) the gym|\d+ min\w* (of |at the )?({WORKOUT}|weights)",
)
EXERTED = Phrase(
    r"ran|jogged|walked|hiked|cycled|biked|rode|swam|rowed|played|did|done|went|finished|log|had",
    r"burn(ed|t)",
    r"\d+ (min\w*|hours?|hrs?|k|km|miles?)",
)
DRANK_WATER = Phrase(
    r"(\d\S*|an?|another|some|drank|drunk|had|log|add|couple|half|"
    rf"{_VOLUME}) .*waters?(?! (target|goal))",
    r"^water ,? ?\d\S*|\d+ waters?",
)
LISTING = Phrase(r"and|with|plus|coconut|\w+ , [a-z]+(?<!water)")
BARE_DRINK = Phrase(
    rf"^((i|ive|just|drank|drunk|had|and|another|log|add) )*({N} |an? )?(more )?{_VOLUME}( more|"
    r" today)?$"
)
WEIGHED = Phrase(
    rf"(weigh|weighed|weighing|weight|weighin|scales?|bodyweight) .*{N}",
    rf"^((im|i|was|am|now|at|down|up|to|log|today|yesterday|this|morning|currently|on|,|{DAY}|"
    rf"back|about|hit|record) )*{N} {_MASS}(?! of)",
    r"^(im |was )?(down to |up to )?\d\d\d?(\.\d+)? (this morning|on the scales?)",
)
WEIGH_ME = Phrase(
    r"^(log|record|track|add|enter|update) (my |a |today )?(weight|weighin)( today)?$"
)
A_FACT = Phrase(
    r"(?<!i )(?<!we )(has|contains?|costs?)|per|(is|are) (\w+ )?(good|bad|high|low|expensive)"
)
BOUGHT = Phrase(r"bought|purchased|picked up|(got|have) the|got everything|(did|done) the shopping")
IN_STOCK = Phrase(
    r"^(i |we )?(already |still |also |only )?(have|got)(?! (had|eaten|to|an? \w+ allerg\w+))",
    r"^(ive|weve) (already |still )?got|^(theres|there (is|are))",
    rf"in (the|my) {_STORES}|in stock",
)
NOT_STOCK = Phrase(
    r"question|craving|problem|trouble|idea|recipe|about (?!\d)\w+|"
    r"intolerance|allerg\w+"
)
ATE = Phrase(
    r"ate|eaten|drank|drunk|binged on|snacked|munched|scoffed|devoured|consumed|polished off|"
    r"demolished"
)
HAD = Phrase(
    r"had|finished|grabbed|^(log|add|track|record|put down)|forgot to log|"
    r"^(im |just )(having|eating)",
    rf"(managed|got through) (about )?(half|most|all|a quarter) (of )?(my |the )?{SLOT}",
    rf"{SLOT} ({DAY} )?(was|done|eaten|is done)|(mark|tick off|check off) ~ {SLOT}",
    r"(stuck to|followed) (the|my) (meal )?plan|treated myself|ended up (having|eating)",
)
HAD_A_THING = Phrase(rf"(had|log) (an?|some|\d\S*) \w+|for {SLOT}|^log \w+|{SLOT} was")
AMOUNT_FIRST = Phrase(rf"^(({DAY}|just|,) )*(\d\S*|an?|another|some|half|couple)")
FOR_A_MEAL = Phrase(rf"for (a |my )?{SLOT}|^{SLOT} \S+|yesterday|this morning|last night|earlier")
NUTRIENTS_FIRST = Phrase(rf"^{NUTRIENT} (in|of|for|content)|[a-z]+(?<!ish) {NUTRIENT}$")
CALORIES_STATED = Phrase(rf"{N} ({KCAL}|kj)")
MACRO_STATED = Phrase(rf"{N} (g|grams?) (of )?{NUTRIENT}$")
NOT_YET = Phrase(
    rf"^(i )?(havent|not) (had|eaten) (my )?{SLOT} yet$|^(i )?still havent \w+ {SLOT}$"
)
WILL_EAT = Phrase(
    r"(?<!was )(going to|about to|planning (to|on)|ill|might|may|thinking (of|about)|"
    r"tempted to|will) "
    r"(\w+ )?(have|having|eat|eating|get|getting|grab|order|ordering|drink)|craving|id love an?|"
    r"could murder"
)
MISSED = Phrase(
    r"forgot to (eat|drink|train)|had to (cancel|skip|miss)",
    r"skipped|missed|didnt (eat|have|do|go|train|workout|make it)|havent (eaten|had|trained)",
    r"(ate|eaten) (way )?(too much|badly|nothing|a lot)|overate|cheat(ed| day)|messed up|blew it|"
    r"skip(ping)? (the |my |today )?(gym|workout|training)|(bad|rough|terrible|hard) (day|week)|"
    r"fell off|feel (bad|guilty|awful|fat)|give up|giving up|(un|de)motivated|no motivation",
)

# Questions.
WANTS_TO_SEE = Phrase(
    r"show|list|give|tell|see|know|need|want|remind|forgot|whats?|^\S+( \S+){0,3}$"
)
ABOUT_THE_COACH = Phrase(
    r"what (else )?(can|do) you (do|help)|who are you|what are you|"
    r"are you (an? )?(bot|human|ai|real)",
    r"have a question|how (do|does) (you|this) work|what can i (ask|say|do here)|"
    r"^(i need )?help$|how are you",
    r"(delete|export|download) (all )?(of )?my (account|data)|^(bye|goodbye|good ?night|see you)",
)
WORTH_TAKING = Phrase(r"worth|safe|take|taking|dose|need|good|work|works|use")
SUPPLEMENT = Phrase(
    r"supplements?(?<!my supplements)(?! (am|do) i)|vitamins?|pre workout(?! (meal|snack))"
)
PANTRY = Phrase(rf"{_STORES}|do i have (any(?! leftovers)|at home|in stock)")
SHOPPING = Phrase(
    r"shopping|grocer\w+|buy|(my|the) list|supermarket|shop|from the store|costs?|spend\w*|price",
    r"how expensive|how much (is|will) (this|the|my|next) (week|plan)",
)
HOW_MUCH_NEEDED = Phrase(r"how (much|many) ~ (do|will) (i|we) need|^(do|will) (i|we) need")
BUDGET = Phrase(r"my (weekly )?budget$")
WATER = Phrase(
    r"drink \d+ (ml|l|litres?)( today)?$",
    r"water|hydrat\w+|fluids?|(much|enough) ~ (drink|drunk|drank|drinking)|"
    r"(drunk|drinking) enough",
)
REMINDERS = Phrase(r"reminders?")
BEST = Phrase(r"bests?|records?|prs?|pbs?|max|heaviest|last time")
HOW_TO_DO = Phrase(r"how (do i|to) do|how heavy|how many (sets|reps)")
HISTORY = Phrase(
    r"what (\w+ )?(did|have) i (eat|eaten|have|had|log|logged|do|done|drink|lift)|"
    r"what (i|ive) (ate|had|eaten|logged)",
    r"(my|the|food|today|yesterday) (log|diary|entries)|^(log|diary)$|(did|have) i (already )?"
    r"(log|logged|train|trained|workout|worked out|have|had|eat|eaten)(?! (enough|too))",
    r"whats logged|last entry",
)
PROGRESS = Phrase(
    r"progress|how (am i|im|have i been|did i|was i) (doing|do|done|getting on)|on track|trend\w*",
    r"hows (it|my \w+|my \w+ \w+|the \w+) (going|looking|coming)|hows my (week|weight)|"
    r"how (was|did|has) (my|this|the|last) week",
    r"(am i|have i|did i|ive|i have) (\w+ )?(losing|lost|lose|gaining|gained|gain|improv\w+)|"
    r"adherence",
    r"(my|current|latest|last) weight(?! (goal|target))|i weigh|"
    r"check ?in|summary|stats|streak|report",
    r"(when|how long|how soon) .*(reach|hit|get to) (my )?(goal|target weight)",
    r"(have i|am i|did i) (been )?(stick\w*|stuck|follow\w*|keep\w*|kept) (to )?(my|the) plan",
    r"^i (lost|gained|put on) \d\S*",
    r"personal (best|record)s?|prs?|pbs?|(best|heaviest|max) (\w+ )?(bench|squat|deadlift|lift|"
    r"press)",
    r"expenditure|tdee|maintenance|metabolism|(do i|am i) burn\w*|"
    r"how many (workouts|times) (have|did)",
)
IDEAS = Phrase(
    rf"options?|alternatives?|ideas?|suggest\w*|recommend\w*|choices|what else|other {_MEALS}",
    r"what (can|could) i (\w+ )?(make|cook|have|eat|swap)|recipes (with|for|using|that)|"
    r"recipe (with|using|that)|hungry|"
    r"starving|peckish|(find|any|some|good) ~ recipes?|whats a (good|\w+y|quick|high \w+) \w+",
)
BALANCE = Phrase(
    r"left(?! ?overs?)|remain\w*|so far|to go|room for|to spare|balance|totals?|intake|where am i",
    rf"(over|under|within|hit|met|reach(ed)?) (\w+ )?(my|the) (\w+ )?"
    rf"({NUTRIENT}|target|goal|limit)",
    rf"{NUTRIENT} (have|did|am|was) i|(eat|eaten|had|have) (enough|too)|^(my )?{NUTRIENT} today$",
    r"am i (over|under)|(can i|i can) still (eat|have)|"
    r"how much (more )?(can|have|did) i (eat|eaten)",
    rf"more (grams of )?{NUTRIENT} do i|{NUTRIENT} do i still",
)
WEEK_FIGURES = Phrase(
    rf"which day .*{NUTRIENT}|(plan|week) (balanced|healthy)|average {NUTRIENT}|{NUTRIENT} "
    r"(in|for|of) (this|my|the|next) (week|plan)"
)
WHAT_IS_IN = Phrase(
    rf"{NUTRIENT} (\w+ ){{0,3}}(in|of|for|does|has|per)(?! (an? )?day| me| weight| muscle| i)",
    rf"{NUTRIENT} is (it|that|this|my|the|an?|{DAY}|{SLOT})|({SLOT}|{DAY}) {NUTRIENT}",
    rf"^how (much|many) {NUTRIENT}$",
)
MAY_I_EAT = Phrase(
    r"am i allowed|(can|should|may|could|if) i (still )?(eat|have|drink|get|order|ate|had)|"
    r"(ok|okay|safe|allowed|fine) to",
    r"(is|are|would|will) .*(too much|fit|healthy|good|bad|ok|okay|safe|allowed|fattening|vegan|"
    r"keto|free|suitable)",
)
ADVICE = Phrase(
    r"(before|after|pre|post) (an? |my |the )?(workout|training|gym|run)|sore\w*|doms|warm ?up",
    r"how (often|fast|quickly)|fasting|best time|what(s| are) (a )?(keto|paleo|bmi|deload|macros)$",
    r"cardio|stretch\w*|sleep|plateau\w*|not losing|how (do|can) i (lose|gain|build|get more)|"
    r"sources?",
    r"how many (sets|reps|rest days|times a week|days a week)|leftovers (keep|last)|motivat\w+",
)
PROFILE = Phrase(
    r"profile|settings|preferences|know about me|my (\w+ )?(allerg\w+|diet|goal|budget|height|age|"
    r"equipment|injuries|dislikes|time ?zone|level|bmi|favourites|conditions|medicines|supplements|"
    r"details|style)|goal weight|workout days|am i allergic|how (old|tall) am i|diet am i|"
    r"(equipment|allergies|injuries|supplements|time ?zone) ((do|am|have|did) (i|you)|are)|"
    r"(do i|am i) (dislike|avoid\w*)"
)
TARGETS = Phrase(
    rf"targets?|goals?|allowance|deficit|my (daily )?{NUTRIENT}|^(daily )?{NUTRIENT}$",
    rf"{NUTRIENT} (\w+ ){{0,2}}(should|do|can|must|am) i|{NUTRIENT} (a|per) day",
    rf"why .*({NUTRIENT}|so (little|much|low|high))|how much should i (eat|be eating)",
)
RECIPE = Phrase(
    r"recipe|walk me through|ingredients?|(?<!your )instructions|steps(?<!\d steps)|method|"
    r"directions|"
    r"how long (does|will|to)",
    r"how (\w+ ){0,3}(cook|make|prepare|prep|made|cooked|bake)|hows (it|that) (made|cooked)|"
    r"whats in|what goes in",
    r"what do i need (for|to (make|cook))|(more|details) (about|on)|does .*(contain|have \w+ in)",
)
SCHEDULE = Phrase(
    r"schedule|agenda|calendar|my day|what time(?! is it)|when (do|should) i (eat|start cooking)|"
    rf"whens? (is )?(my )?{SLOT}",
    rf"^whats (on|up|happening|next)( for)?( {DAY})?$|{DAY} look\w*|meal times|^{DAY}$",
)
MEALS = Phrase(
    rf"{SLOT}|meals?|menu|(my|the|week|meal|{DAY}) plan|^plan$|planned|"
    r"(my|this|next|the|whole|full) week$",
    r"(what|when) (\w+ ){1,3}(eat|eating|having|have|cook|cooking|making)|(food|eat) " + DAY,
    r"whats (cooking|for tonight)|any leftovers",
)
FOLLOW_UP = Phrase(
    rf"^((what|how) about )?((for|on|the|this|next|last|{DAY}|{SLOT}|week|day after|"
    r"day before) ?)+$"
)
ANOTHER_AMOUNT = Phrase(rf"^((what|how) about |in |for )?{N} (g|grams|oz|ml|cups?)$")
WHAT_ABOUT = Phrase(r"^((what|how) about|in|for|\d\S*|an?)")
