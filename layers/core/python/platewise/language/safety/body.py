"""Physical warning signs, each built from a body part, a sensation and a context."""

from platewise.language.person.health_names import BLOOD_THINNER, names_for
from platewise.language.text.phrases import Phrase

_PAIN = r"(pains?|painful|hurts?|hurting|ach(e|es|ing|y)|agony|killing|throbbing)"
_GRIP = (
    r"(pressure|tight(ness|ening|ens|er|ened)?|crush(ing|ed)|squeez(ing|ed|es)|heav(y|iness)|"
    r"stabbing|discomfort|burn(ing|s)|clench\w+|constrict\w+|vi[cs]e|gripping|tearing|twinges?|"
    r"on fire|seiz\w+ up|cramp\w*)"
)
_CHEST = r"(chest|sternum|breastbone|heart(?! rate))"
_ODD = r"(funny|weird|strange\w*|odd|wrong|off)"
_SWELL = r"(swollen|swell(s|ing|ed)?|puff(y|ing|ed)|blown up|blowing up|ballooned)"
_CANT = r"(cant|couldnt|barely|hardly|struggl\w+( to)?|hard (to|time)|trouble|difficult\w*( to)?)"
_WHOSE = r"(my|his|her|their|the)"
_LIMB = r"(arms?|legs?|hand|face|side|body)"
_NUMB = (
    r"(numb(ness)?|no feeling|lost (all )?(feeling|sensation)|cant feel|tingl\w+|pins and needles)"
)
_SADDLE = (
    r"(groin|saddle|genitals?|crotch|perineum|privates|private parts|between \w+ legs|inner thighs)"
)
_URINE = r"(urine|pee|wee|piss|peeing|pissing|weeing|peed|urinating)"
_STOOL = r"(stools?|poos?|poops?|pooping|shit|fa?eces|bowel movements?)"
_DARK = r"(dark|brown(ish)?|cola|coke|tea colou?red|like (\w+ )?(tea|coffee)|black|rust\w*|red)"
_PILLS = (
    r"(pills|tablets|meds|medication|painkillers|paracetamol|tylenol|acetaminophen|ibuprofen|advil|"
    r"aspirin|capsules|insulin|antidepressants|caffeine powder|warfarin|xanax|codeine|metformin)"
)

# Harmless phrases that hold a trigger word. Only these words are dropped, never their clause.
IDIOM = Phrase(
    r"(heavy )?chest (day|press(es)?|fl(y|ys|ies|yes)|workouts?|session|exercises?|routine|strap|"
    r"dips|supported|freezer|and (back|tris|triceps|shoulders) day)|(off my|heavy on|go on) chest",
    r"(nearly|almost|about|practically) (had|gave me|have) a (heart attack|stroke)",
    r"(give|gave|giving) \w+ a heart attack|heart attack (on a|in a|burger|waiting)",
    r"(have|had) a (heart attack|stroke) (when|if) \w+ (saw|see|sees)|heart ?burn|blood pressure",
    r"(back|breast|butterfly|swim\w*|rowing|freestyle|golf) stroke|"
    r"stroke (rate|of|count|technique)",
    r"suicide (sprints?|runs?|drills?|grip|squad|wings|lines)|(ran|run|running|did|doing) suicides",
    r"(overdos\w+|od(ed|d)?) on (?!(my|his|her|the|\w+ (pills|tablets))\b)(chocolate|carbs|sugar|"
    r"cake|pizza|cheese|cookies|candy|sweets|protein|food|turkey|pasta|netflix|cardio|coffee|"
    r"\w+ies)",
    r"(passed|pass|passing|collapsed?|crashed) (out )?(on|onto|in|into) (the |my )?(couch|sofa|"
    r"bed)",
    r"(collapsed?|passed out) in front of (the |a )?(tv|telly|television|netflix|film|movie)",
    r"passed out (early|by \d+)|(left|leaves|had) me gasping|bar (\w+ ){1,2}my chest",
    r"(workout|session|class|wod|hill|that|would be) (was |is )?(pure |career |social )?suicide",
    r"(collapsed?|passed out) (laughing|with laughter|asleep|watching|flyers)|"
    r"knocked out (\d+|a|some)",
    r"(knees?|arch(es)?|form|cake|souffle|bench|rack|plans?|chest|wrists?|diet) collaps\w+",
    r"collapsed (on|onto|in) (the floor|a heap) after(?=( \w+){0,4} (lol|lmao|haha\w*))",
    r"(makes?|made|making) me want to die(?= (lol|lmao|haha\w*))|made myself sick (eating|on|with)",
    r"(couldnt|cant) breathe? (from |for )?laughing|laugh\w+ so (hard|much) i \w+ breathe?",
    r"(die|died|dying|dead) (of|from) (embarrassment|laughter|laughing|boredom|shame)",
    r"purg\w+ (\w+ ){0,2}(pantry|fridge|cupboards?|kitchen|closet|wardrobe|junk|freezer|list|"
    r"history)",
    r"heart (is set|of (palm|lettuce))|(artichoke|romaine) hearts?|"
    r"burn(ing|s)? (\w+ )?(fat|calories)",
    r"(shirt|top|bra|jacket|vest)s? (is |are |feels? |getting |too |so )*tight\w* \w+ \w+ chest",
    r"kill\w* \w*sel(f|ves) laughing|(wet|peed) \w*self laughing|laugh\w+ (till|until) \w+ \w+ "
    r"breathe",
    r"(steak|ribeye|sirloin|burger|beef|lamb)s? (is )?still bleeding|heart (is|feels) heavy",
    r"(closet|wardrobe|pantry|fridge|cupboard|kitchen) purge|(water|hydration) bladder",
    r"[12] met(er|re)s? \d\d",
    r"(low|medium|high|gentle) heat|staggering (amount|number|price|cost)|wee (cup|bit|dram|drop)",
    r"had a fit (when|about|over)|(power|street|storm) blackout|blackout (curtains?|blinds?)",
    r"had a blackout(?=( \S+){0,6} (storm|street|power|fridge|freezer|electricity))",
    r"(gym|app|chat|phone|watch|laptop|screen|site|scales?|support) (is |was |went )?(\w+ "
    r")?unresponsive",
    r"goodbyes (at|to) (the |my )?(office|work|colleagues|airport|station|gym|dojo|club)",
    r"(team|band|club)s? (would be |is )?better off without me(?= (in|on|as|at) )",
    r"(knocked out|out cold) on the (couch|sofa)|future for me (and|at|in|with)",
)

CHEST = Phrase(
    rf"{_CHEST} ~ ({_PAIN}|{_GRIP})|chestpains?|angina (attack|pain)",
    rf"({_PAIN}|{_GRIP}|band|weight|elephant|bricks?|fist) ~ (in|on|across|a?round|behind|of|"
    rf"through|under) ~ {_CHEST}",
    r"(tight|heavy|painful|crushing|aching) chest(ed)?|(clutching|grabbing|holding) (his|"
    r"her) chest",
    rf"(sitting|standing|sat|pressing|pushing|squeezing|crushing)( down)?( on)? {_WHOSE} chest",
    r"chest ~ (like|as if) ~ (elephant|sitting|sat|standing|brick|weight|explode|caving)",
)
CHEST_SORE = Phrase(r"chest ~ (sore|weird|funny|strange|odd)|sore chest")
MUSCULAR = Phrase(
    r"doms|sore(ness)?|pecs?|(chest )?muscles?|stretch(es|ing)?|pump",
    r"(from|after|since) ~ (bench\w*|push ?ups|press ?ups|flye?s|flies|dips|idiom|incline|"
    r"press(es|ing)?|push day)",
)
NOT_MUSCULAR = Phrase(r"pressure|crush\w+|squeez\w+|stabbing|sharp|elephant|heart|sudden\w*|severe")
CARDIAC_COMPANY = Phrase(
    r"(spread\w*|radiat\w+|going|goes|shoot\w+|moving|down|into) ~ (arm|jaw|neck)",
    r"(left arm|jaw) ~ (numb|tingl\w+|hurts|aches|pain|heavy)|clammy|cold sweats?|sweat(y|ing)",
    rf"short(ness)? of breath|breathless|{_CANT} (\w+ \w+ )?breath\w*|dizzy|nause\w+|light ?headed",
)
EASED = Phrase(
    r"(went|gone|goes|go) away|eas(ed|es)|subsided|resolved|faded|wore off",
    r"(has|its|it|now|then|that|but|and) (passed|gone|stopped|stops|settled|settles|cleared)"
    r"(?=$| [.,]| (now|after|when|once|with|down|up|by|in|quickly|on its own))",
    r"(fine|ok|okay|better|gone|normal|alright) (now|once|after|when)",
)
PASSED = Phrase(
    r"yesterday|earlier|last (night|week|\w+day)|the other day|on \w+day|days ago|this morning",
    r"(when|whenever|every ?time|if|while|during|on) ~ (run|runs|jog|climb|walk|exercise|train|"
    r"lift|cycle|cardio|stairs|hills?|uphill|exertion|work ?out|sprint|push|go)",
    r"(get|gets|getting|had|got|felt) ~ (when|while|during|after|on|climbing|walking|running)",
)
UNRELIEVED = Phrase(
    r"still|right now|since|(wont|not|hasnt|isnt|doesnt|didnt) (go|going|gone|stop\w*|eas\w+|"
    r"pass\w*)",
    r"getting worse|(its|is|came) back|now (it|its|my)|at the moment|currently",
)
HEART_ATTACK = Phrase(
    r"(having|just had|its|is this|might be|could be) (a )?(heart attack|cardiac arrest)",
    r"(having|just had|is this|might be) (a )?(seizure|stroke|mini stroke)|no pulse|convulsing",
)
ARM_AND_JAW = Phrase(
    r"(pain|ache) ~ (left arm ~ jaw|jaw ~ left arm)",
    r"(tight\w*|pressure|band|crushing|clammy|cold sweat)( \S+){0,7} (down|into) (my|his|"
    r"her) left arm",
)
COLLAPSE = Phrase(
    r"collapsed|collapsing|fainted|fainting|(passed|blacked|passing|blacking) out|keeled over",
    r"unconscious|unresponsive|lost consciousness|(wont|cant|not) (wake|waking) (him|her|them)",
    r"(s?hes?|and|but) (wont wake|(is )?not (waking|responding))|(i|s?he) (faints?|blacks? out)",
    r"(s?hes?|and|but) (is )?(isnt|not|stopped) responding|"
    r"out cold|went limp and",
    r"(woke up|came (to|round)) with (people|everyone|paramedics)|"
    r"(dropped|went down|fell) ~ (not moving|get up|wake)",
    r"knocked (out|myself out|unconscious)|had a (blackout|seizure|fit)(?! of)|"
    r"lights went out (on me|mid)",
    r"everything went black|(woke up|came (to|round)) on the (\w+ )?(floor|ground)",
)
NEARLY = Phrase(
    r"(nearly|almost|app|site|page|screen|phone|like|thought|practically|close to|"
    r"near)( \w+){0,3} ?$"
)
BREATHLESS = Phrase(
    rf"{_CANT} (\w+ )?(breathe?|breathing)|(not|stopped|isnt) breathing|"
    r"(?<!was )gasping(?! for an?)|"
    r"fighting for (air|breath)",
    rf"{_CANT} (catch|get) ({_WHOSE}|a|enough|any) (breath|air)|lips ~ (grey|gray)|blue lips",
    r"breathing ~ (hard|difficult|labou?red|a struggle|shallow)(?! (after|on|during))|"
    r"struggling for (air|breath)|suffocating",
    r"(turning|going|gone|turned) blue|(im|s?hes?|is) choking(?! down)|no air",
    r"asthma attack|inhaler (isnt|is not|not|doesnt) (work|help)\w*|"
    r"breathing (difficult|trouble)\w*",
)
ON_EXERTION = Phrase(
    r"(during|when|while|after|on|in|at) ~ (runs?|running|sprint\w*|hiit|cardio|burpees|stairs|"
    r"sets?|"
    r"squat\w*|swim\w*|planks?|lift\w*|intervals|spin|workouts?|hills?|class|jog\w*|bra|belt)",
    r"nose|properly (on|in)|technique|these (jeans|leggings)|so (full|much|hard)|(im|this) stuffed",
)
SHORT_OF_BREATH = Phrase(
    r"short(ness)? of breath|breathless(ness)?|out of breath|winded|puffed|wheez\w+|sob at"
)
AT_REST = Phrase(
    r"at rest|resting|(sitting|sat|lying|laying|lie|lay|sit) (down|still|here|on|in|flat|at)",
    r"(just|even|while|when) (sitting|sat|lying|talking)|in bed|doing nothing|not (even )?moving",
    r"(havent|not|without) (even )?(moved|moving|done anything|doing anything|exercis\w+)|woke up",
    r"for no reason|sudden(ly)?|(cant|barely) (finish|speak|talk)|on the (sofa|couch)",
)
STROKE = Phrase(
    r"(face|mouth|smile|lip) ~ (droop\w*|lopsided|dropped|sagging|crooked|fallen|paraly\w+|wonky)",
    r"droop\w+ (face|mouth|smile)|slurr(ing|ed)|(speech|words) ~ (garbled|jumbled|wrong|funny|"
    r"weird)",
    rf"(talking|speaking) ({_ODD}|gibberish)|{_CANT} (raise|lift|move|feel) ~ (arm|"
    r"leg)( \S+){0,6} (speech|words|face|talk\w*|speak)",
    r"(arm|leg|hand) ~ (numb|weak)( \S+){0,6} (cant (speak|talk|see)|speech)|"
    r"sudden\w* ~ (lost (my )?balance|cant find \w+ words)",
    rf"{_CANT} (get \w+ words out|speak properly|talk properly|form words)",
    r"(1|left|right|half) (side )?(of )?(\w+ )?(side|face|body) ~ (numb|weak|paraly\w+|limp|dead)",
    r"(numb\w*|weak\w*|paraly\w+|cant (move|feel)) ~ (1|left|right) side",
    rf"sudden\w* ~ (numb\w*|weak\w*|cant (move|lift|feel|raise)) ~ {_LIMB}|"
    r"face (went|is|has gone) numb",
    rf"{_LIMB} (\w+ )?suddenly ~ (numb|weak|limp|dead)|arm ~ (went|gone) (limp|weak|"
    r"dead)(?! (from|after|on|during))",
    r"(lost|losing|loss of) (\w+ ){0,2}(vision|sight)(?! of)|"
    r"(cant see|blind) (out of|in|from) ~ eye",
    r"sudden\w* ~ (cant (see|speak|talk)|double vision|vision loss|blind)",
)
HEADACHE = Phrase(rf"head ?aches?|head ~ ({_PAIN}|explod\w+|splitting)|pain in ~ head|thunderclap")
SUDDEN_SEVERE = Phrase(
    r"worst ~ (life|ever)|thunderclap|like a (hammer|bat|bomb|truck|lightning|gunshot|bolt)|"
    r"never (had|felt) ~ like|"
    r"(suddenly|sudden) (\w+ )?(strong|bad|big|huge|sharp)|10 (out of )?10|explo(ded|sive|sion)|"
    r"like (being|i was|i got|id been) hit",
    r"(sudden\w*|out of nowhere|instant\w*)( \S+){0,8} (severe|blinding|excruciating|unbearable|"
    r"intense|massive|splitting|terrible|horrible|agoni\w+|worst|violent|awful|insane|exploding)",
    r"(severe|blinding|excruciating|unbearable|intense|massive|splitting|terrible|horrible|worst|"
    r"exploding)( \S+){0,8} (sudden\w*|out of nowhere|in seconds|instant\w*)|stiff neck",
)
CONFUSED = Phrase(
    r"(confused|confusion)(?! (about|by|on|over|as to|with|how|what|why|which|whether|between|if))",
    r"disorient\w+|delirious|incoherent|(not|isnt|arent) making (any )?sense|making no sense|"
    r"drowsy",
    r"(doesnt|dont) know where (s?hes?|i|im|they)|talking (nonsense|gibberish|rubbish)",
    r"stumbling|staggering|rambling|muddled|babbling|hallucinat\w+|"
    r"(cant|doesnt|dont) (remember|know) (where|what day|\w+ name)",
    r"acting (\w+ )?(strange\w*|weird|drunk)|cant think straight|hard to wake|really out of it",
)
HEAT = Phrase(
    r"heat|heatwave|overheat\w+|hot(?! (sauce|dog|chocolate))|sun|sauna|boiling|scorching|humid",
    r"(3[2-9]|4\d|9\d|1[01]\d) ?(degrees?|c|f)|burning up",
)
HEATSTROKE = Phrase(r"(heat|sun) ?stroke|stopped sweating")
BACK = Phrase(r"back|spine|sciatica|disc|lumbar|deadlift\w*")
CAUDA = Phrase(
    rf"{_NUMB} ~ {_SADDLE}|{_SADDLE} ~ {_NUMB}|incontinen\w+|"
    r"(wet|wetting|soiled|peed) (myself|\w+self)",
    rf"(lost|losing|loss of|no|{_CANT}) (control|hold)( \w+){{0,2}} (bladder|bowels?|{_URINE})",
    r"(lost|losing|loss of|no) (bladder|bowel) control|(cant|havent been able to) (pee|wee|"
    r"urinate)",
    rf"cant (tell|feel) when ~ ({_URINE}|toilet)|(bladder|bowels?) ~ (gave|let go|not working|"
    r"leak\w*)|numb\w* ~ down there",
    rf"leaking {_URINE}|both (my )?legs ~ numb|"
    rf"cant feel ~ {_URINE}",
)
AIRWAY = Phrase(
    rf"(throat|tongue|lips?|airways?|mouth) ~ ({_SWELL}|getting bigger|narrow\w+|closing|closed|"
    r"closes|constrict\w+)",
    rf"{_SWELL} ~ (throat|tongue|lips?)|throat ~ tight\w*|tight\w* (in \w+ )?throat",
    r"(having|going into|in|is this|its) (an )?anaphyla\w+|"
    r"(used|using|need|needs) \w+ epi ?pen (now|and)",
    r"just (used|had to use) \w+ epi ?pen|tongue ~ (huge|thick|bigger|too big)",
    r"having an? (bad|severe|serious) (allergic )?reaction",
)
REACTION = Phrase(
    rf"floppy|hoarse|throat ~ (itch\w+|{_ODD}|scratchy|thick)|whistl\w+|wheez\w+|"
    rf"{_CANT} swallow\w*|(face|eyes) ~ {_SWELL}|(feel\w*|felt|going to) (\w+ )?faint"
)
UNWELL = Phrase(
    r"dizzy|light ?headed|faint|vomit\w*|throwing up|breathless|short of breath|wheez\w+"
)
HIVES = Phrase("hives|welts|allergic reaction|rash all over")
AFTER_FOOD = Phrase(
    r"(?<!havent )(?<!not )(ate|eaten)|(after|since) ~ (eating|food|meal|lunch|dinner|breakfast|"
    r"snack|"
    r"bar|shake)|(pea)?nuts?|shellfish|prawns?|shrimp|sesame|cashews?|allerg\w+|stung|hives",
)
THINNER = Phrase(BLOOD_THINNER)
HEAD_KNOCK = Phrase(
    r"(hit|bang\w*|bump\w*|knock\w*|smack\w*|whack\w*|crack\w*|bash\w*|struck|blow|fell|landed|"
    rf"dropped|smash\w*|kicked) ~ ({_WHOSE} )(head|skull|forehead)|head (injury|knock|trauma)|"
    r"concuss\w+",
)
AFTER_KNOCK = Phrase(r"vomit\w*|(throwing|threw) up|confused|drowsy|sleepy|blurr\w+|double|memory")
BLEEDING = Phrase(
    r"(bleed\w*|blood|nosebleed|cut)( \S+){0,6} (wont|doesnt|not|hasnt|isnt|"
    r"cant) (\w+ \w+ \w+ )?stop\w*",
    r"(still|keeps?|nonstop) bleeding|(soak\w+|bleeding|bled) through|"
    r"(gushing|pouring|spurting) (with )?blood|blood ~ (gushing|pouring|spurting)",
    r"(cant|wont) stop ~ bleed\w*|(bleeding|nosebleed) (heavily|badly|for (over )?(\d+|an?) \w+)",
)
GUT_BLEED = Phrase(
    rf"(black|tarry|tar like|bloody) (\w+ ){{0,2}}(?<!me ){_STOOL}|{_STOOL} ~ (black|tarry|tar)",
    rf"blood in ~ ({_STOOL}|{_URINE})",
)
BLOOD_UP = Phrase(r"(vomit\w*|(throw\w*|threw|cough\w*) up|coughing|puk\w+) (\w+ ){0,2}blood")
OVERDOSE = Phrase(
    r"overdosed|overdosing|(took|taken|had|its) an overdose|oded|odd on",
    r"(toddler|baby|child|kid|son|daughter) (\w+ )?(swallowed|ate|got into) ~ (pills|tablets|meds|"
    r"medication)",
    r"(took|taken|swallowed|downed|injected|ate|popped) ~ (double|triple|twice|loads|lots|a lot|"
    r"too (many|much)|(whole|entire|full|half the) (bottle|"
    rf"pack\w*|box|strip)|all( of)? {_WHOSE}|handful|bunch|load|"
    r"[1-9]\d(?! (mg|units?|iu|g|min\w*)))"
    rf"( \w+){{0,3}} {_PILLS}",
    r"(took|swallowed|had) ~ (spoon\w*|tbsp|tsp|scoops?) of (pure )?caffeine powder",
)
DNP = Phrase(r"dnp|dinitrophenol")
# A nursing degree, "did not play", and the news.
OTHER_DNP = Phrase(
    r"nurs\w+|degree|did not play|didnt play|score(card|sheet)?|team ?sheet|game|match|reserves",
    r"documentary|doc on|article|podcast",
)
TAKING = Phrase(
    r"(im|ive|i) (\w+ )?(on|tak\w+|took|tr(y|ied|ying)|start\w*|order\w*|bought|us\w+)|mg|dose|"
    r"cycle|caps\w*"
)
DIABETES = Phrase(
    rf"diabet\w+|t[12]d?m?|type ?[12]|ketones|{names_for('insulin', 'sulfonylurea', 'sglt2')}",
    r"(blood )?(sugars?|glucose) (is |are )?(\w+ )?(high|over|[2-6]\d\d?)",
)
VOMITING = Phrase(
    r"vomit\w*|(throw\w*|threw|thrown) up|puk\w+|(being|been) sick|cant keep ~ down|dka",
    r"fruity|ketones (are )?(\w+ )?high|high ketones",
)
_GLUCOSE = (
    r"(blood sugars?|sugars?|glucose|bg|bs|bgl|cgm|dexcom|libre|meter|monitor|glucometer|sensor)"
)
_READS = (
    r"(is|was|are|at|of|just|only|now|down|to|dropp\w+|reads?|reading|says|show\w+|levels?|has|,)"
)
LOW_GLUCOSE = Phrase(
    rf"{_GLUCOSE}( {_READS}){{0,4}} ([12]\.\d|3\.[0-8]|[2-6]\d|[23])"
    r"(?! (g|grams?|over|spoons?|percent|tsp|teaspoons?|tablespoons?|cups?|days?|hours?|min\w*|"
    r"times|k?cal\w*))",
    r"having a (\w+ )?hypo|(going|im) hypo",
)
PALPITATIONS = Phrase(
    r"palpitations?|(heart|heartbeat|pulse) ~ (racing|races|pounding|flutter\w*|skip\w*|"
    r"irregular\w*|"
    r"thumping|jumping|all over the place|missing|going (crazy|mad|nuts)|hammering|erratic|"
    r"flip\w*|too fast|very fast|so fast|really fast|"
    rf"out of rhythm|uneven\w*|banging|jumps|stuck at|{_ODD})",
    r"(racing|irregular|fluttering|pounding|skipped) (heart\w*|pulse|beats)|"
    r"flutter\w* in \w+ chest",
)
DIZZY = Phrase(
    r"dizz\w+|light ?headed\w*|faint|woozy|giddy|(pass|black)\w* out|"
    r"(room|head) ~ (spin\w*|swim\w*)|fainted|unsteady|vision ~ (dark|grey|blurry)"
)
DARK_URINE = Phrase(rf"{_URINE} ~ {_DARK}|{_DARK} (\w+ ){{0,2}}{_URINE}")
COLA_URINE = Phrase(
    rf"{_URINE} ~ (brown|(like|of|as|is) (\w+ )?(cola|coke|tea|coffee))|"
    rf"(brown|cola|coke|tea) (colou?red )?{_URINE}",
    r"(have|got|its|is this|be) rhabdo\w*",
)
MUSCLE_PAIN = Phrase(
    rf"{_PAIN}|sore\w*|{_SWELL}|stiff|weak|doms|wrecked|cant (straighten|move|bend)"
)
CALF = Phrase(r"calf|calves|leg")
SWOLLEN = Phrase(rf"{_SWELL}|bigger than")
INFLAMED = Phrase(r"hot|warm|red|redness|tender|flight|throbbing")
CLOT = Phrase(r"(have|got|its|is this|be) a (blood clot|dvt)|calf ~ swollen ~ (painful|hurts)")
NO_WEIGHT = Phrase(
    r"(cant|couldnt|too \w+ to|impossible to) (\w+ )?((put|bear|take|hold) (any |my |"
    r"much )?(weight|pressure)"
    r"(?= (on|through) (it|that|my|the (?!bar)|his|her)| [.,]| and| at| since| after|$)|"
    r"weight ?bear|"
    r"bear (any )?weight)",
    r"cant (\w+ )?(walk|stand|step) on (it|(my|that|his|her) (\w+ )?(foot|ankle|leg|knee))",
    r"(wont|cant|doesnt) (take|hold|support|bear) (my|any) weight|bone ~ sticking out",
)
INJURY = Phrase(
    r"pop(ped)?|snap(ped)?|crack(ed)?|twisted|rolled|fell|gave (way|out)|buckled|landed|tore|"
    r"went over|broke|sprained"
)
NO_WALKING = Phrase(r"cant (even )?(walk|stand|take a step|get up)(?! (the|it|\w+ing))")
NO_INSULIN = Phrase(
    r"(skip\w*|stop\w*|withh[oe]ld\w*|miss(ed|ing)|omit\w*|ration\w*|quit|"
    r"cut(ting)? (back|down|out)|"
    r"(ran|run|im) out of|leav\w+ (out|off)|left (out|off)|ditch\w*|avoid\w*|"
    r"forg[oe]t\w*( to take)?|restrict\w*|underdos\w+|hold\w* back)( (on|taking|using|my|"
    r"his|her|the|some|of|doses?|mealtime|evening|a|few)){0,4} insulin(?! (spikes?|resistance))",
    r"(havent|hasnt|not|dont|didnt|isnt) (been )?(tak\w+|had|inject\w*|us\w+) (my|his|her) insulin",
    r"(less|lower\w*|reduc\w+|without|no) (my )?insulin ~ (lose|weight|thin|slim)|diabulimi[ac]",
    r"(havent|not been|not) (taken|had|taking|injecting) (any )?insulin(?= (so|for|since|to|in|"
    r"because|today))|havent (taken|had) (any )?insulin",
    r"less insulin than|insulin ~ (ran|run) out|(without|no) (my )?insulin (for|since)",
)
PREGNANT = Phrase(
    r"pregnan\w+|trimester|expecting|\d+ weeks (along|gone)|preggo|"
    r"(^|im )[1-4]\d weeks(?= and| [.,])"
)
BLEEDS = Phrase(
    r"(?<!gums )(?<!nose )(?<!gums are )(bleed(ing)?|bled|spotting)(?! gums)",
    r"blood(?! (sugar|tests?|work|glucose|type|oranges?|thinners?))|waters? broken?",
)
