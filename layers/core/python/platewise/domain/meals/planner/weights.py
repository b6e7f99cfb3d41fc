"""What each fault of a week costs, in points. A point is about a dollar at the checkout."""

# Never to be traded for anything below.
FORBIDDEN = 1e12  # a dish or portion that the place may not have
KOSHER_WAIT = 50_000.0
UNDER_FLOOR_A_KCAL = 20_000.0
OVER_KETO_A_GRAM = 20_000.0
OVER_OWN_LIMIT = 8_000.0  # each 1% of a day's
REPEAT = 5_000.0  # each use over the limit

# A day's nutrients, for each 1% of the target. Fat and carbohydrate are in 1% of energy.
KCAL_OFF = 1.5
KCAL_MISSED = 80.0
PROTEIN_SHORT = 0.3
PROTEIN_MISSED = 60.0
PROTEIN_SURPLUS = 0.3
PROTEIN_OVER_MEDICAL_LIMIT = 150.0
OUT_OF_RANGE = 20.0
NEAR_OWN_LIMIT = 2.0
FIBRE_SHORT = 1.5
SODIUM_OVER = 1.5
VITAMIN_K_UNSTEADY = 1.0

# The shopping, in dollars of whole packs.
CHECKOUT = 1.3
WASTE = 3.0
PANTRY_UNUSED = 3.5
PANTRY_SPOILS = 10.0
LINE = 1.5
STAPLE = 8.0  # beside its price, for one that is not in the cupboard
OVER_BUDGET = 10.0

# The cooking.
COOK = {"leftovers": 4.0, "batch": 9.0, "varied": 1.0}  # a lunch or dinner
NO_COOK_SHARE = 0.6  # of a lunch or dinner's effort: a salad has to be made too
COOK_OVER_LIMIT = 60.0
COOK_BREAKFAST = 1.0
COOK_SNACK = 3.0
COOK_WEEKDAY_LUNCH = 7.0
NOT_A_COOK_DAY = 1_500.0
WEEKNIGHT_OVER_LIMIT = 150.0
MINUTE_OVER = 0.6
LATE_FOOD = 1.5  # cooked after it would have spoiled
LATE_FOOD_THAT_FREEZES = 0.75

# The eating.
SIZE = 30.0  # times the square of how far a meal is outside its slot's size
ODD_PORTION = 2.0
TWICE_IN_A_DAY = 120.0
SAME_DINNER_NEXT_DAY = 60.0
SAME_DINNER_LATER = 3.0
MAIN_AGAIN = 4.0  # each use beyond what the cooking style expects
PROTEIN_DOMINATES = 8.0  # each meal too many, as are the next three
FOOD_AGAIN = 4.0
SAME_SORT_AGAIN = 14.0  # of cuisine, of starch or of breakfast
COLD_DINNER_AGAIN = 6.0
COLD_DINNER = 3.0
LAST_WEEKS_DINNER = 14.0
FAVOURITE = 18.0
GYM_FOOD = 12.0
NICHE = 4.0
UNFAMILIAR = {"familiar": 7.0, "mixed": 2.0, "adventurous": -3.0}  # each meal, by `taste`
CHOSEN_CUISINE = 16.0  # a lunch or dinner, and a third of it at breakfast
NOT_FOR_CHILDREN = 25.0  # a meal that they share
WHIM = 5.0  # the most that the seed adds to a dish, so that weeks differ

# An edit.
PORTION_MOVED = 2.5  # a quarter serving
SWAPPED = 20.0  # a dish that was to be kept
COMFORT_WHEN_KEEPING = 0.2  # scales shopping, cooking and variety, so that they force no swap
LEAN_A_DOLLAR = 5.0  # of a dish's own share
LEAN_A_DOLLAR_PAID = 8.0
LEAN_A_GRAM = 1.0
LEAN_A_MINUTE = 1.5
LEAN_BONUS = 20.0
