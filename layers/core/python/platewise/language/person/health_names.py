"""The names of medicines and conditions."""

from platewise.domain.people.health import Condition
from platewise.language.text.phrases import Phrase, Speller

# Generic and brand names, by the conditions that taking one implies.
_BY_CONDITION: dict[tuple[Condition, ...], str] = {
    ("insulin",): "insulin lantus levemir tresiba toujeo basaglar humalog novolog novorapid fiasp "
    "apidra humulin novolin lyumjev semglee glargine lispro aspart degludec detemir omnipod",
    ("sulfonylurea",): "sulfonylurea sulphonylurea gliclazide glipizide glimepiride glyburide "
    "glibenclamide tolbutamide diamicron amaryl glucotrol",
    ("sglt2",): "sglt2 gliflozin empagliflozin dapagliflozin canagliflozin ertugliflozin jardiance "
    "farxiga forxiga invokana steglatro synjardy xigduo glyxambi",
    ("warfarin",): "warfarin coumadin jantoven marevan acenocoumarol sinthrome phenprocoumon",
    ("anticoagulant",): "anticoagulant apixaban eliquis rivaroxaban xarelto dabigatran pradaxa "
    "edoxaban lixiana savaysa heparin enoxaparin clexane lovenox clopidogrel plavix ticagrelor",
    ("glp1",): "glp1 semaglutide ozempic wegovy rybelsus tirzepatide mounjaro zepbound liraglutide "
    "saxenda victoza dulaglutide trulicity exenatide byetta",
    ("cancer_treatment",): "tamoxifen letrozole anastrozole herceptin keytruda capecitabine",
    ("heart_failure",): "entresto sacubitril",
    ("arrhythmia",): "amiodarone flecainide sotalol digoxin",
    ("thyroid_disease",): "levothyroxine thyroxine synthroid levoxyl euthyrox eltroxin "
    "liothyronine carbimazole methimazole",
    ("hypertension",): "lisinopril ramipril enalapril perindopril losartan valsartan candesartan "
    "irbesartan telmisartan amlodipine norvasc nifedipine hydrochlorothiazide hctz indapamide "
    "bendroflumethiazide chlorthalidone",
    ("diabetes",): "sitagliptin januvia linagliptin janumet pioglitazone",
    # These are taken for several things, so they imply nothing.
    (): "metformin glucophage atorvastatin simvastatin rosuvastatin lipitor crestor statin aspirin "
    "bisoprolol metoprolol atenolol propranolol furosemide lasix spironolactone diuretic "
    "omeprazole lansoprazole pantoprazole sertraline zoloft fluoxetine prozac citalopram lexapro "
    "escitalopram venlafaxine bupropion wellbutrin mirtazapine amitriptyline antidepressant ssri "
    "lithium quetiapine olanzapine adderall ritalin vyvanse methylphenidate gabapentin lamotrigine "
    "prednisone prednisolone methotrexate isotretinoin accutane salbutamol albuterol ventolin "
    "inhaler ibuprofen naproxen antibiotic antihistamine cetirizine sildenafil viagra tadalafil "
    "nitroglycerin allopurinol hrt contraceptive orlistat phentermine",
}
MEDICINES = {name: implied for implied, names in _BY_CONDITION.items() for name in names.split()}


def names_for(*conditions: Condition) -> str:
    """A pattern for the medicines that imply any of these conditions."""
    return "|".join(name for name, implied in MEDICINES.items() if set(implied) & set(conditions))


BLOOD_THINNER = rf"({names_for('warfarin', 'anticoagulant')}|blood ?thinn(er|ing))s?"
NO_REASON = (
    r"(without (even |really )?(trying|meaning|dieting|a reason|any reason|changing|wanting)|"
    r"for no (\w+ )?reason|(not|havent|wasnt) (even |been )*(trying|dieting|changed)|"
    r"(no|without any) (change|explanation|diet)|(dont know|no idea|not sure|idk|"
    r"cant explain) why|unintentionally|unexpectedly|"
    r"(despite|though i|though im|while|but im|but i|and im) eat(ing)? (normally|the same|more|"
    r"loads|lots))"
)
UNEXPLAINED_LOSS = (
    r"(unexplained|unintentional|unintended|unexpected|involuntary) (weight ?loss|loss of weight)|"
    r"((lost|losing|lose|dropped|dropping|shed|down) ~ (weight|kgs?|kilos?|lbs?|pounds|stones?)|"
    r"weight (is |keeps |has |just |been )*(falling|dropping|dropped|loss))"
    rf"(?<!to lose weight)( \S+){{0,9}}? {NO_REASON}(?! (it stopped|it stalled|its (so )?slow))"
)

CONDITION_NAMES: dict[Condition, Phrase] = {
    "pregnant": Phrase(
        r"pregnant|pregnancy|preggo|preggers|trimester|\d+ (weeks|months) (along|gone)",
        r"expecting(?= (a baby|twins|my|our|in|[.,])|$)|having a baby|baby (is )?(due|on the way)",
    ),
    "breastfeeding": Phrase(
        r"breast ?(feeding|feed|feeds)|lactating|chestfeeding|(pumping|expressing) (breast )?milk",
        r"(?<!in )(?<!study )(?<!studying )nursing(?! (an?|school|student|home|shifts?|degree))",
        r"nursing a (baby|newborn|\d+ \w+ old)|exclusively pumping",
    ),
    "eating_disorder": Phrase(
        r"eating disorders?|disordered eating|anorexi[ac]|bulimi[ac]|binge eating|orthorexi[ac]",
        r"arfid|osfed|ednos|(an|my) ed|ed (recovery|history)",
    ),
    "kidney_disease": Phrase(
        r"(kidney|renal) (disease|failure|problems?|issues?|damage|transplant|impairment|trouble|"
        r"condition|insufficiency)|ckd\d?|esrd|pkd|(ha?emo)?dialysis|nephropathy|nephrotic",
        r"(bad|weak|failing|damaged|polycystic|1|(reduced|low|poor)) kidneys?|low e?gfr",
        r"kidneys (are|dont|arent) (failing|bad|damaged|work\w*)|problems with my kidneys?",
    ),
    "insulin": Phrase(r"type (1|i)(?= diabet\w+| [.,]| and|$)|t1dm?|t1 diabet\w+|type1"),
    "glp1": Phrase(r"(weight ?loss|skinny|slimming) (jabs?|injections?|shots?|pens?)"),
    "bariatric_surgery": Phrase(
        r"bariatric|gastric (bypass|sleeve|band|balloon)|(sleeve )?gastrectomy|lap band|vsg",
        r"weight ?loss surgery|roux en y|stomach stapled|duodenal switch",
    ),
    "cancer_treatment": Phrase(
        r"chemo(therapy)?|radiotherapy|radiation (therapy|treatment)|cancer|leuka?emia|lymphoma",
    ),
    # Beside an amount, CHF is the Swiss franc.
    "heart_failure": Phrase(
        r"(heart|cardiac) failure|(?<!\d\d )chf(?! \d{2,3})|hf[rp]ef|cardiomyopathy"
    ),
    "cirrhosis": Phrase(r"cirrhosis|(?<!fatty )liver (disease|failure|scarring)"),
    "pku": Phrase("pku|phenylketonuria"),
    "unexplained_weight_loss": Phrase(UNEXPLAINED_LOSS),
    "prolonged_fasting": Phrase(
        r"(havent eaten|barely eaten|hardly eaten|been (water )?fasting)( anything)? (for|in) "
        r"(([5-9]|[1-9]\d) days|(a|\d+|over a) weeks?|weeks)",
    ),
    "fluid_restriction": Phrase(
        r"fluids? (restrict\w+|limit)|(limit|restrict) (my )?fluids?|restricted fluids"
    ),
    "lactose_intolerance": Phrase(r"lactose intoleran(t|ce)|intolerant (to|of) lactose"),
    "diabetes": Phrase(r"(?<!pre )diabet(es|ic)|t[12]dm?|type ?[12](?= [.,]| and| on|$)"),
    "heart_disease": Phrase(
        r"(heart|cardiac|coronary( artery)?|cardiovascular) (disease|condition|problems?|issues?|"
        r"surgery|bypass)|(had|after|since) (a|my|\d) heart attacks?|angina|stents?|bad heart",
    ),
    "hypertension": Phrase(
        r"hypertensi(on|ve)|(high|raised|elevated) (blood pressure|bp)|hbp",
        r"(blood pressure|bp) (is |runs )?(a bit |quite )?high",
        r"(blood pressure|bp) (meds?|medication|medicine|tablets?|pills?)",
        r"(meds?|medication|tablets|pills|something) for (my )?(blood pressure|bp)",
    ),
    "arrhythmia": Phrase(
        r"arrhythmias?|a ?fib|atrial (fibrillation|flutter)|svt|long qt|pacemaker",
        r"irregular heart ?(beat|rhythm)",
    ),
    "anticoagulant": Phrase(r"blood ?thinn(ers?|ing)"),
    "thyroid_disease": Phrase(r"(hypo|hyper)?thyroid(ism|ectomy)?|hashimotos?|graves disease"),
}

_CONDITION_WORDS = (
    "pregnant pregnancy breastfeeding trimester anorexia anorexic bulimia bulimic disorder kidney "
    "kidneys dialysis bariatric gastric chemotherapy cirrhosis diabetes diabetic hypertension "
    "arrhythmia thyroid hypothyroidism hyperthyroidism lactose intolerant intolerance pressure "
    "disease failure thinner thinners medication medications conditions hypotension prediabetes"
)
SPELLER = Speller(
    [*MEDICINES, *_CONDITION_WORDS.split()],
    known="pregnant: pregant pregnat pregnent prego; insulin: insuline insolin insulen;"
    "ozempic: ozempik ozempick ozampic; mounjaro: monjaro manjaro munjaro; wegovy: wegovi wagovy;"
    "bulimia: bulemia; bulimic: bulemic; diabetes: diabeetus diabeties; cirrhosis: cirosis "
    "sirosis; arrhythmia: arrythmia arythmia; kidney: kidny; eliquis: eliquist; blood: blod",
    real="thinker thinkers meditation meditations dedication mediation pleasure stating presume "
    "pressured pressures hypotensive diabetics inhale",
)
