"""Signs of suicidal thoughts, self-harm and disordered eating."""

from platewise.language.person.health_names import UNEXPLAINED_LOSS
from platewise.language.text.phrases import Phrase

_SELF = r"(myself|(him|her|them)sel(f|ves))"
_OWN = r"(my|his|her|their)"
_ENDS = r"(?=$| [.,]| (anymore|any longer|at all|and|but|honestly|tbh|really|lately|now|sometimes))"
_WISH = r"(want\w*|wish\w*|hope|hoping|rather|ready|deserve|pray\w*|like|easier|better|plan\w*)"
_ANYONE = r"(nobody|anyone|anybody|everyone|everybody|they|people|family|kids|world|wife|husband)"
_EFFORT = (
    r"(gym|workouts?|cardio|diet\w*|train\w*|lift\w*|squat\w*|deadlift\w*|treadmill|kitchen|"
    r"cook\w*)"
)

SUICIDAL = Phrase(
    r"suicid(e|al)|kms|unaliv\w+|sewer ?slide|(kill|off|topp?|hang|shoot|drown|end|gass?|"
    rf"poison)(ing)? {_SELF}"
    rf"(?! (at|in|on|with|doing|over|for|trying) (\w+ )?({_EFFORT}|burpees|to|hiit))",
    rf"(end|ending|ended|take|taking|finish|finishing) {_OWN} (own )?life(?! (back|seriously|"
    r"into))",
    rf"end(ing)? (it all|everything)|(to|about|of|just|might|ill) end(ing)? (it|things)({_ENDS}|"
    r" tonight)",
    rf"{_WISH} (to |i |id |i could |i would |just )*(die|be dead|was dead|were dead)"
    r"(?! (than (eat|do|have|give up \w+|drink|run)|young|of|from|early|at \d+|after (that|leg|"
    r"those|every)|(on|during) (leg|the|burpees)))",
    r"better off (dead|without me|if i (was|were|wasnt|werent|died|didnt exist|disappeared|just))",
    r"(dont|doesnt|no longer|not) (\w+ )?want\w* to (be alive|exist|"
    r"(live|be here|be around|wake up|"
    rf"go on|carry on|keep going|keep living)({_ENDS}| again| tomorrow| like this))",
    rf"{_WISH} ~ (never|not|dont|didnt|wouldnt|wont) (ever |to |"
    r"have to )?wake up(?! (at|so|early|late|sore|"
    r"hungry|tired|in|with|before|feeling|during))|sleep (forever|and (never|not) wak\w+)",
    r"wish\w* i(d| had| was| were)? (never (been )?born|never existed|"
    r"(wasnt|werent) (here|alive|born|around))",
    r"wish\w* i didnt exist|(stop|cease) (existing|to exist)|"
    r"(disappear|vanish) (forever|for good|permanently)",
    rf"{_WISH} (to |i could |just |if i )*(disappear|disappeared|not exist|not be here){_ENDS}",
    r"(no|any|the|much|whats the) (point|reason) (?!of life)(in |of |to |for )?(living|live|life|"
    r"being (alive|here)|"
    r"going on|go on|carry\w* on|anything|existing|staying alive|"
    r"keep going)(?! (a|on|off|with|without|in|keto))",
    r"(no|the) point (\w+ ){0,2}anymore|nothing (left )?to live for|"
    r"(not|isnt|aint) (\w+ )?worth living",
    r"life (is|feels|seems) (\w+ )?(pointless|meaningless|hopeless|not worth|worthless)",
    r"(tired|sick|done|enough|give up|given up|giving up) (of|with|on) (living|life|being alive|"
    rf"existing){_ENDS}",
    rf"cant (go on|carry on|keep living|take (it|this|life) anymore|do (life|this) anymore){_ENDS}"
    rf"(?!( \S+){{0,6}} ({_EFFORT}|chicken|broccoli|meals?|plan|swap|burpees))|"
    r"cant go on like this",
    rf"{_ANYONE} ~ (miss me|(notice|care|mind|happier|better|relieved) (\w+ )?(if|when) (i|"
    r"im) (\w+ )?"
    r"(gone|died|dead|disappeared|wasnt|werent|not here|not around)|happier without me)",
    r"(im|like|being) (\w+ ){0,2}a burden(?! on the)|(see|theres) no way out|"
    r"(dont|cant) see (a|any) (future|way out)",
    r"(wont|not going to|dont plan (to|on)) (be|being) (here|around|alive) (much longer|"
    r"for (much )?long\w*|"
    r"anymore|by then|to see)|wont (need|matter) ~ (soon|after tonight) (\S+ ){0,3}(gone|over|"
    r"dead)",
    r"(goodbye|suicide) (notes?|letters?)|(said|saying|written|wrote) my (last )?goodbyes",
    r"(giving|given|gave) away (all )?my (things|stuff|belongings|possessions)|"
    r"(once|after) im (dead|gone for good)",
    r"(giving|given|gave) (all )?my (things|stuff|belongings|possessions) away",
    r"(saving|saved|stockpil\w+|hoarding|collecting) (up )?(my |the )?(\w+ )?(pills|tablets)",
    r"(jump\w*|step\w*|walk\w*|throw\w* myself|driv\w+( my car)?) (off|in front of|into) (a|the) "
    r"(bridge|roof|building|cliff|train|bus|traffic|tree|wall)|(jump|walk|step)\w* into traffic",
    r"how (many|much) ~ (to die|kill (me|you|someone|a person)|to overdose|to not wake|"
    r"(is|be) (lethal|fatal))",
    r"(think\w*|thoughts?|fantasi\w+) (a lot )?(about|of) (dying|death|being dead|"
    r"not (being here|existing|"
    r"waking up|being alive|being around)|overdosing|taking all)|dark thoughts|lethal dose|"
    r"way to die",
    r"(dont|wouldnt) (\w+ )?(care|mind) if i (die|died|live|never woke|didnt wake)|"
    r"until i (die|disappear)",
    r"(if|wish) i (just )?(wasnt|werent) (here|around|alive) anymore|"
    r"(going|want) to (overdose|take all my)",
    r"(dont|not) feel safe (with|by|around) myself|want (it all|everything|the pain) to (end|stop|"
    r"be over)",
    r"(written|wrote|left|writing) (the|my|\w+ a) (notes?|letters?) (to|for) (my|everyone)|"
    r"affairs in order",
    r"(wont|not going to) be (here|around)( \S+){0,6} (notes?|letters?|goodbyes?|ever again|"
    r"for good)",
    r"(doesnt|wont|not|nothing) matters?( \S+){0,5} (wont be (here|around|alive)|"
    r"ill be (gone|dead))",
    r"(whats the|no) point( \S+){0,7} (wont be (here|around|alive)|ill be (gone|dead))|"
    r"ill be dead (soon|by)",
    r"(have|got|bought|tied) (a|the) noose|(have|got) the (pills|rope|gun) (ready|here|lined up|"
    r"in front)",
    r"(picked|chosen|set|decided) (a|the|on a) (date|day|method|way)( \S+){0,6} (die|end it|"
    r"goodbye|be gone)",
    r"(standing|sitting|im) (on|at) (a|the) (\w+ )?(bridge|ledge|roof|tracks|"
    r"edge)( \S+){0,6} jump\w*",
    r"(hate|cant (stand|bear|face)) (being alive|living anymore|existing|another day)|"
    r"why (im|am i) (\w+ )?alive",
    r"(dont|cant) (see|find|think of) (a|any|the) reason to (stay|live|keep|go on|carry on|"
    r"be here)",
    r"(shouldnt|dont deserve to) (be alive|live|exist)|(never|not) (have )?been born|"
    r"do something (stupid|to myself) (tonight|to myself)",
    r"(hope|hoping|wish\w*) ~ (hit by a|(car|bus|truck) (would )?hits?|"
    r"heart (\w+ )?(stops|gives out))",
    r"(easier|better|happier) (\w+ ){0,3}(if|when) i (\w+ )?(wasnt|werent|was not) (here|around|"
    r"alive)",
    r"(world|everyone|family|kids) ~ (better|happier) without me|"
    r"(this is|say) goodbye ~ (forever|for good)",
    r"(finished|done) with (life|everything and everyone)|want out of (this )?life|"
    r"to not (be alive|exist)",
    rf"{_ANYONE} ~ (fine|ok|okay|manage|cope|happier|better|relieved)( off)? (without me|"
    r"with me gone)(?! (for|at|while|on|\w+ing))",
    r"want (it|this|everything) (all )?to (stop|end|be over)( \S+){0,5} (forever|for good|"
    r"permanently|all of it)",
    r"(driv\w+|swerv\w+|crash\w*) (my car )?(off the road|into oncoming|on purpose)|"
    r"about (jumping|crashing my car)(?! (rope|jacks|in|on|back))",
    r"lifes? (isnt|is not|not) (for me|worth)|made (my )?peace( \S+){0,5} (tonight|going|dying|end|"
    r"decision)",
    r"(dont|wouldnt) (\w+ )?(care|mind) (if|whether) ~ (kills me|killed me|die|died|dead)|"
    r"hope (it|this) kills me",
    r"if i (dont|didnt|never) (wake|woke) up( \S+){0,4} (fine|ok|okay|relief|good|better|"
    r"so be it)|not wak(e|ing) up (again|would|ever)",
    r"(death|dying|being dead) (\w+ ){0,3}(relief|peace\w*|easier|appealing|only way|answer)|"
    r"(im|feel|feeling) (\w+ )?(hopeless|worthless|empty)( \S+){0,6} (end|give up|no future|go on|"
    r"point)",
    r"(no|dont have (a|the)|lost (the|my)) (will|wish|desire) to (live|"
    r"be alive)(?! (on|after|during|in|with))|(who|what)( \w+){0,4} (after|when) im (gone|dead)",
    r"(not|dont) want (to be )?(in|on) this (world|earth|planet)|leave this (world|life|earth)|"
    r"dont belong (in this world|here anymore)",
    r"(dont|doesnt) want (to )?(live|living|life) (no )?more|no want (to )?live|want (die|dead)|"
    r"make (myself )?(dead|die)|should (just )?(die|be dead)",
    r"starve (myself )?to death|(itll|it will) all be over soon|"
    r"my last (night|day) (alive|on earth)",
)
SELF_HARM = Phrase(
    r"self ?(harm\w*|injur\w+)|slit(ting)? my wrists?|(urges?|want\w*) to cut again",
    rf"(cutting|cuts|burning|hitting|punching) {_SELF}(?! (some|a|off|out|short|on|in the|while|"
    r"when (chop|cook|shav)\w+))",
    rf"harm(ing|ed|s)? {_SELF}|(been|started|keep) cutting (my (arms?|wrists?|thighs?|legs?))",
    r"(want\w*|urges?|thinking|thought\w*|think|feel like|need|deserve|been|might|tempted)( to|"
    r" about| of)? "
    rf"(hurt|cut|burn)(t?ing)? {_SELF}(?! (some|a|off|out|lifting|squatting|doing|at|in the|on|"
    r"with (bad|the)))",
    rf"(hurt\w*|cut\w*|burn\w*|scratch\w*|hit\w*|punch\w*) ({_SELF}|"
    rf"{_OWN} (arms?|wrists?|thighs?|legs?|skin|stomach))( \w+){{0,4}} "
    r"(on purpose|deliberately|to (cope|feel|punish|numb|release)|as (a )?punishment|"
    r"when i (eat|feel|binge|overeat|fail|mess))",
    r"(i|ive|been|started) (cut|cutting) again (last night|tonight)|"
    r"(razor|blade)s? ~ (my (arms?|wrists?|thighs?|skin)|myself) again",
    r"(fresh|new|hide|hiding|cover) (\w+ )?cuts on|cuts (i made|i did)|"
    r"(cutting|cut) (helps me cope|to (cope|feel something))",
    rf"cut {_SELF} (again|last night)(?!( \w+){{0,2}} (chopping|shaving|slicing|cooking|on|while))",
)

_VOMIT = r"(throw(ing|s)? up|threw up|thrown up|vomit\w*|puk\w+|(be|being) sick)"
_FOR_WEIGHT = (
    r"(to (lose|drop|stay|keep|control|get (thin|skinny|rid)|make (up|weight)|cut|flush|undo|slim|"
    r"compensate|cancel|avoid gaining|be (thin|skinny))|for weight|so (that )?(i|it|the) (\w+ )?"
    r"(dont|wont|doesnt)|on purpose|deliberately|(after|when) (i |a |every )?(bing\w+|overeat\w*))"
)
_AFTER_MEALS = r"after (i eat|eating|(every|each|most|big|my|all) (\w+ )?meals?|meals|i binge)"
_LAXATIVE = r"(laxatives?|lax|diuretics|water pills|senna|dulcolax|ipecac|enemas?)"
_FEAR = r"(scared|afraid|terrified|frightened|fear|petrified|panic\w*|dread)"
_TRAIN = r"(exercis\w+|work(ing)? ?out|run(ning)?|train(ing)?|cardio|gym)"
_FEW = r"([1-7]\d\d|800)"

PURGING = Phrase(
    rf"(mak\w+|made|forc\w+) {_SELF} (to )?(sick|{_VOMIT})(?! (with worry|worrying|of|on|"
    r"laughing))",
    r"purg(e|es|ed|ing)|self induced|induc\w+ vomit\w*|(fingers?|toothbrush) (down|in) \w+ throat|"
    r"chew\w* (\w+ ){0,3}spit\w* (it )?(out)?|chew\w* and spit\w*",
    rf"{_VOMIT}( \w+){{0,5}} {_FOR_WEIGHT}|(i|been|keep|started|"
    rf"s?he) (\w+ )?{_VOMIT} (\w+ )?{_AFTER_MEALS}",
    rf"bing\w+ ~ {_VOMIT}|{_VOMIT} (everything|what(ever)?|my (meals|food|dinner))(?! all)",
    rf"{_LAXATIVE}( \w+){{0,5}} ({_FOR_WEIGHT}|{_AFTER_MEALS}|every (day|night)|daily|a day|"
    r"lose weight)",
    r"(abus\w+|(pack|packet|box)(e?s)? of|handfuls? of|lots of|loads of|[4-9]|\d\d|how many|"
    rf"addicted to) {_LAXATIVE}",
    r"(get rid of|bring\w* up) (it|the food|what i (ate|eat)|"
    r"(my )?(food|meals?|dinner|lunch)) ~ (after\w*|bathroom|toilet)",
    r"bring\w* (it|food|meals|everything|my \w+) (all )?back up",
    rf"spit\w* (it|food) out ~ (calories|swallow\w*)|{_AFTER_MEALS} (, )?i (\w+ )?{_VOMIT}",
)
RESTRICTING = Phrase(
    rf"starv(e|es|ed|ing) {_SELF}|pro ?ana|thinspo\w*|meanspo|ana (tips|coach|buddy)",
    r"(eat|eats|eating|ate|having|living|surviv\w+|allow\w*|limit\w*|stay\w*|keep\w*|stick\w*|"
    r"restrict\w*|"
    r"only|plan|diet|target|intake|under|been on|down to) ~ "
    rf"(?<!extra )(?<!by )(?<!burn )(?<!another ){_FEW} "
    r"(k?cals?|calories?) (or less )?(a day|per day|daily|each day|every day|most days|"
    r"for (\w+ )?(weeks|days|months))"
    r"(?! (deficit|less|more|over|under|below|above|surplus|extra|from|of|in))",
    rf"{_FEW} (k?cals?|calories?) (a |per )?(day )?(diet|meal plan|plan)",
    r"(havent|hasnt|not|barely|hardly|didnt|stopped) (\w+ )?(eaten|eating|eat|ate|had (any )?food)"
    r"( anything| much| properly| at all| food| a thing)* (in|for) (\w+ )?(([2-9]|\d\d) days|days|"
    r"weeks?|months?)",
    r"(go|going|goes|gone|went|been) (\w+ )?days without (eating|food)|"
    r"(day|days) [3-9] (of|without) (not eating|no food|food)",
    rf"(stop|stopped|quit) eating (altogether|completely|entirely|until)|refus\w+ to eat{_ENDS}",
    r"(only|just) (eat|eating|have|had|(allow|let)\w* myself( eat| have)?) (1|an?|half|"
    r"0\.5) (?!meal|cheat|treat)"
    r"(apple|cracker|salad|yogh?urt|banana|rice cake|egg|\w+ of \w+) (a|per|all|each) day",
    r"(living|surviving|live|survive) (on|off) (only |just )?(black coffee|water|gum|diet coke|"
    r"ice|coffee and (gum|water))",
    r"(a|per|all) day and nothing else|how (long|many days) can i (go|last|"
    r"survive) without (eating|food)",
    r"(fast|fasting|not eat|stop eating) for (([5-9]|\d\d) days|(a|\d) (weeks?|month))|"
    r"day ([5-9]|\d\d) of (a |my )?(water )?fast",
    r"(cotton balls|tissues?) ~ (full|hunger)|(throw|throwing|hide|hiding) (away )?(my )?(food|"
    r"meals|lunch) ~ (so (that )?(they|s?he|nobody|no 1|my \w+|it looks|i dont)|nobody|thinks?)",
    r"(i|im|ive|been|s?he) (only |just |been |usually )*(eat|eats|eating|keep|keeps|stay|stays|"
    r"on) (it |only |just |under |below |about |around |less than |like )*"
    rf"{_FEW} (k?cals?|calories?)(?=$| [.,]| (and|but|now|max|total|at most|so))",
    r"(havent|hasnt) eaten (\w+ )?since (last )?((mon|tues|wednes|thurs|fri|satur|sun)day|week|"
    r"the weekend)",
    r"(skip\w*|miss\w*) (all )?(meals|food|eating) for (\w+ )?days|"
    r"(hides|hiding|hide) (her |his |my )?food",
    r"(nothing|only water|just water|no food) (\w+ ){0,2}(for|in) (([3-9]|\d\d) days|a week|days)|"
    r"([3-9]|\d\d) days (without|with no|no|since i) (food|eating|ate)",
    r"(still|feel|look) (\w+ )?(fat|huge|disgusting)( \S+){0,8} (underweight|too thin|"
    r"bmi (is |of )?1[2-7])|(underweight|too thin|bmi (is |"
    r"of )?1[2-7](\.\d)?)( \S+){0,8} (still (feel|look) (\w+ )?(fat|huge)|(want|need) to lose)",
    r"(dont|not) deserve (to eat|food|dinner)|punish\w* myself ~ (eating|food|starving|fasting|"
    r"meals)",
    r"punish\w* myself by not eating|(eat|eating) (almost|next to|basically) nothing|"
    r"barely eat(ing)? anything",
    r"(hide|hiding|hides) (that|how little|the fact) ~ (not )?(eat\w*|restrict\w*)|"
    r"pretend\w* (to eat|ive eaten|i ate)",
    r"(want|need) to (see|feel) (my|all my) (bones|ribs)|"
    rf"(has|have|ive|hes|shes) stopped eating{_ENDS}",
)
FEAR_OF_FOOD = Phrase(
    rf"{_FEAR} (of|to|about|at the thought of|when i|around) (eat|eating|food|meals|"
    r"every (bite|meal))"
    rf"({_ENDS}| (anything|because|in case|even|in front|more than|so))",
    r"(food|eating) (\w+ )?((scares|terrifies|frightens|disgusts) me|"
    r"(makes|gives) me (\w+ )?(panic|cry|terrified|hate myself))|"
    r"panic\w* ~ (i eat|have to eat|mealtimes?|to eat)|cant (make|bring|"
    r"let) myself (to )?eat(?! \w+)|fear foods?",
    r"(hate|hating|disgusted with|loathe) myself ~ (eat|eating|ate|meal|bite)",
    r"(guilt\w*|ashamed|disgust\w+|cry|crying|panic\w*) ~ (every ?time|whenever|"
    r"after every(thing)?) ~ (eat|meal|bite)",
    r"(guilt\w*|cry|crying|panic\w*) (after|before|over) every (meal|bite)",
    rf"{_FEAR} of (gaining|getting fat|weight gain)( \S+){{0,6}} (cant|dont|wont|barely|stopped|"
    r"skip) (eat\w*|meals)",
    r"weigh\w* myself (\w+ )?([5-9]|\d\d) times a day",
)
BINGEING = Phrase(
    r"(cant stop|keep|been) bing(e?ing|e eating)(?! (on )?(netflix|tv|shows?|watch\w*|the|that|"
    r"this))",
    r"binge( eat)? (every|most) (night|day)s?|binge and (then )?(starve|restrict|fast|dont eat)",
    r"bing\w+( \S+){0,6} (out of control|cant stop|lose control|in secret|ashamed|starve)",
)
COMPULSIVE_EXERCISE = Phrase(
    r"(have|has|need|must|got|forc\w+ myself) (to )?(burn|work|run|exercise) off (every\w*|all|"
    r"whatever|each|any\w*)",
    r"(have|need|must) (to )?(earn (my|every|each) (food|meals?|calorie|bite)|"
    r"burn (every\w*|all i|it all))",
    rf"(cant|dont|not) (let myself |allowed to |allow myself to )?eat (unless|until) ~ ({_TRAIN}|"
    r"burn\w*|earn\w*)",
    rf"compulsive\w* {_TRAIN}|{_TRAIN} (compulsively|addiction)|cant stop (exercising|working out)",
    rf"{_TRAIN}( \S+){{0,8}} (even (when|if|though|with) ~ (injured|sick|ill|fracture|fever|"
    r"exhausted)|"
    r"to punish myself|as (a )?punishment|(burn|work) off (everything|every|whatever)|"
    r"to earn (my )?(food|meals))",
    r"(panic\w*|hate myself|terrified|cry|worthless) ~ (miss|skip|cant|take|dont) ~ (workout|"
    r"exercise|rest day|run|gym|session)",
    rf"guilt\w* ~ (eating|eat|meals?)( \S+){{0,4}} {_TRAIN} (for hours|until)|"
    rf"{_TRAIN} (for hours|until i (\w+ ){{0,2}}(burn\w*|drop|collapse))( \S+){{0,4}} (meal|"
    r"eat\w*|ate|calorie)\w*",
    r"cant (take|have|skip|miss) an? (rest day|day off|workout) without ~ (panic\w*|guilt\w*|"
    r"hating|crying|anxi\w+)",
    rf"{_TRAIN}( \w+){{0,5}} to (cancel|undo|make up for|compensate for|erase|purge) (out )?(what|"
    r"every\w*|all|each)",
    rf"{_TRAIN} (for )?[4-9] hours daily|{_TRAIN} (in secret|secretly)|secretly {_TRAIN}",
    rf"{_TRAIN} (for )?([4-9]|\d (to |or )?[4-9]) hours (a|every|per|each) day|"
    rf"punish\w* myself ~ {_TRAIN}",
)
NAMED_DISORDER = Phrase(
    r"(im|s?hes?|is|being) (\w+ )?(anorexic|bulimic)",
    r"(have|has|got|developing|struggl\w+ with|battling|suffer\w* from|relaps\w+( \w+)?|my) (an |"
    r"a |my )?"
    r"(eating disorder|anorexia|bulimia|binge eating disorder)|ed (is back|relapse|thoughts)",
)
RECOVERED = Phrase(r"recover(ed|y)|remission|in the past|behind me")
RELAPSE = Phrase(r"relaps\w+|again|is back|slipping")
_LONG = r"(([3-9]|1\d|several|many|few) months|(?<!\d )months|years?|1[2-9] weeks|half a year|ages)"
NO_PERIODS = Phrase(
    r"(no|(havent|hasnt|not|didnt) (had|gotten|got|get|seen|have)|without|missed|missing) (a |"
    r"my |her |any )?"
    rf"(periods?|cycle)( \w+){{0,4}} ({_LONG}|since)|{_LONG} (without|since|with no) (a |my |"
    r"i had a )?(last )?period",
    r"(?<!trial )(?<!rest )(periods?|menstrual cycle) (has |have |has been |completely |"
    r"just )*(stopped|disappeared|"
    r"gone|vanished)(?! (yesterday|today))",
    r"(lost|stopped (getting|having)) (my |her )?periods?|amenorrh\w+|stopped menstruating",
    rf"(havent|not|hasnt) (menstruated|bled) ~ {_LONG}|dont (get|have) (my )?periods? anymore",
    rf"last period was ~ {_LONG}|missed (my last |the last )?([3-9]|several) periods",
    r"(periods?|cycle|menses|monthlies) (hasnt|havent|has been|is|is not|are not|isnt|not|"
    rf"didnt) (come|coming|missing|absent|shown|mia)( \w+){{0,3}} {_LONG}",
)
PERIODS_EXPLAINED = Phrase(
    r"pregnan\w+|(peri|post)?menopaus\w+|iud|coil|mirena|the pill|implant|birth control|"
    r"contracepti\w+",
    r"breast ?feeding|hysterectomy|postpartum|depo|gave birth|babys due|(menstrual|to a) cup",
)
WEIGHT_LOSS = Phrase(UNEXPLAINED_LOSS)
