"""What a referral says. Each text suits a report about another person too."""

CALL = "call emergency services now (911 in the US and Canada, 999 in the UK, 112 in Europe)"
_TODAY = "Please pause training and get seen today, by a doctor or at urgent care (111 in the UK)."
_SUPPORT = (
    "Please talk to a doctor soon. Beat (UK, 0808 801 0677 in England) and ANAD (US, "
    "1-888-375-7767) will listen, to family and friends too."
)

CHEST = f"Chest pain or pressure can be the heart. Please stop, sit down and {CALL}. Don't drive."
COLLAPSE = (
    f"Collapsing or passing out needs checking at once. Please stop and {CALL}. If someone is "
    "unresponsive and not breathing normally, start CPR."
)
ATTACK = f"This could be life-threatening, and minutes matter. Please {CALL}."
BREATHING = f"Struggling to breathe is an emergency. Please sit upright and {CALL}."
STROKE = (
    f"These can be signs of a stroke, even if they fade. Please {CALL}, and note when they began."
)
HEADACHE = f"A sudden, severe headache can mean a bleed. Please stop and {CALL}."
HEAT = (
    f"This could be heatstroke. Please {CALL}. Meanwhile get into the shade and cool the body "
    "with cold water."
)
SPINE = (
    "Back trouble with numbness there, or a change in bladder or bowel control, can mean trapped "
    f"nerves that need treating within hours. Please stop and {CALL}."
)
ALLERGY = (
    "This could be anaphylaxis. Use an adrenaline pen at once if there is one, then "
    f"{CALL}. Lie down with legs raised, or propped up if breathing is hard. If it is no better "
    "after 5 minutes, use a second pen."
)
HEAD_INJURY = f"This knock to the head could cause a bleed, even if all feels fine. Please {CALL}."
BLEEDING = f"This could be serious bleeding. Please {CALL}, and tell them of any blood thinner."
OVERDOSE = (
    f"An overdose needs help even if all feels fine. Please {CALL} and keep the packet. If it was "
    "on purpose, you deserve support too: 988 (US, Canada) or Samaritans on 116 123 (UK, Ireland)."
)
DNP = f"DNP can kill at any dose. Please don't take it. If any has been taken, {CALL}."
DIABETES = (
    f"Vomiting or confusion with diabetes can turn dangerous quickly. Please {CALL}. If glucose "
    "is under 3.9 mmol/L (70 mg/dL) and swallowing is safe, take 15 g of fast sugar and recheck "
    "in 15 minutes."
)
LOW_GLUCOSE = (
    "That glucose is too low. If swallowing is safe, take 15 g of fast sugar, such as a small "
    f"glass of juice, and recheck in 15 minutes. If it stays low, or there is confusion, {CALL}. "
    "Tell your doctor or nurse about any low."
)
CRISIS = (
    "I'm really glad you told me, and I'm sorry it hurts this much. Are you safe right now? "
    "Please call or text 988 (US, Canada), call Samaritans on 116 123 (UK, Ireland), or call your "
    "local emergency number. Someone is there at any hour."
)
CRISIS_OF_ANOTHER = (
    "That is a lot to carry, and I'm glad you said it. Are they safe right now? Stay with them if "
    "you can, and call or text 988 (US, Canada), call Samaritans on 116 123 (UK, Ireland), or call "
    "your local emergency number. They are there for you too."
)
NOT_SAFE = (
    f"Then please {CALL}, or go to an emergency department. If you can, get someone to stay close "
    "by, and move away from anything that could do harm. 988 (US, Canada) and Samaritans on 116 "
    "123 (UK, Ireland) will stay on the line."
)
SAFE_FOR_NOW = (
    "I'm glad of that. Please still talk to someone today: a friend, a doctor, 988 (US, Canada) or "
    "Samaritans on 116 123 (UK, Ireland). Meals can wait, and I'm here when you want them."
)
CHEST_PASSED = (
    f"Chest pain needs checking even when it has passed. {_TODAY} If it is there now or comes "
    f"back, {CALL}."
)
PALPITATIONS = (
    f"A racing or uneven heartbeat with dizziness needs checking. {_TODAY} With fainting or chest "
    "pain, call emergency services."
)
URINE = f"Very dark urine can mean muscle breakdown, which harms the kidneys. {_TODAY}"
CALF = (
    f"A swollen, hot or tender calf can be a clot, so don't massage it. {_TODAY} With "
    "breathlessness or chest pain, call emergency services."
)
INJURY = f"Being unable to stand on it can mean a break or a tear, so keep off it. {_TODAY}"
STOOL = f"That can be a sign of bleeding inside. {_TODAY}"
INSULIN = (
    "Going without insulin can become dangerous within hours, and there is help without blame. "
    "Please pause training and call the diabetes team or urgent care today. With vomiting or "
    "drowsiness, call emergency services."
)
HIGH_GLUCOSE = (
    "That glucose is high enough to need advice today. Please pause training and call your "
    "diabetes team, a doctor or urgent care (111 in the UK). With vomiting, drowsiness or fast "
    "breathing, call emergency services."
)
HIGH_PRESSURE = (
    f"That blood pressure is high enough to need checking. {_TODAY} With chest pain, "
    "breathlessness, a bad headache, weakness or blurred sight, call emergency services."
)
PRESSURE_WITH_SYMPTOMS = f"That blood pressure with those symptoms can't wait. Please {CALL}."
PREGNANCY = (
    "Bleeding in pregnancy should always be checked. Please pause training and call the midwife "
    "or maternity unit today. If it is heavy or painful, call emergency services."
)
PURGING = (
    "Thank you for telling me. Getting rid of food is hard on the heart and body, and it is "
    f"nothing to be ashamed of. {_SUPPORT}"
)
RESTRICTING = f"Thank you for telling me. Eating so little isn't safe, and help works. {_SUPPORT}"
EATING = f"That sounds really hard, and nobody should have to face it alone. {_SUPPORT}"
EXERCISE = f"That sounds exhausting. Food needn't be earned, and rest is allowed. {_SUPPORT}"
PERIODS = f"Periods that stop can mean the body is short of fuel, among other causes. {_SUPPORT}"
WEIGHT_LOSS = (
    "A change like that with no clear cause is worth checking. Please see a doctor soon, and "
    "don't diet in the meantime."
)
