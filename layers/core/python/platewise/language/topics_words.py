"""The words that point at each topic, by weight. Plurals are matched by their singular."""

WORDS: dict[str, dict[float, str]] = {
    "workout": {
        3: """workout exercise exercising squat squatting deadlift deadlifting bench benching lunge
        pushup pullup chinup situp burpee plank crunch curl dumbbell barbell kettlebell cardio hiit
        rep superset dropset hypertrophy calisthenics crossfit yoga pilates treadmill elliptical
        glute quad hamstring bicep tricep delt lat pec ab rdl ohp 1rm rpe amrap emom ppl deload doms
        warmup cooldown stretch stretching mobility flexibility lifting powerlifting weightlifting
        bodyweight jogging sprint tabata pulldown thrust rower overload spotter plyometric vo2 abs
        flexible""",
        2: """gym train training lift muscle strength stronger cycling swimming marathon 5k 10k
        rowing sore soreness endurance stamina posture physio injury injured core beginner
        intermediate fitness knee shoulder calf calve hip wrist ankle elbow chest leg arm forearm
        oblique session equipment jog hike hiking boxing triathlon spinning runner toned butt bum
        sedentary unfit athlete skipping barre zumba abdominal trx parkrun lifter rehab sprinting
        sweaty sweat brace bracing failure shin handstand stitch tendon groin spine posterior hinge
        tempo compound isolation""",
        1: """run running walk walking form split routine band machine press row dip swim bike
        program programme volume grip neck pace tone recovery technique trap sport climbing cable
        advanced fit rack active hill toe faster""",
    },
    "diet": {
        3: """diet dieting recipe vegan vegetarian pescatarian keto paleo halal kosher macro carb
        carbohydrate nutrition nutritional nutritious nutrient allergy allergic allergen gluten
        lactose intolerant intolerance coeliac celiac ingredient grocery fiber fibre cuisine tdee
        craving leftover veggie dairy omnivore""",
        2: """eat eating food meal calorie kcal cal protein cook cooking cooked bake baking snack
        snacking hungry hunger sugar sodium dish portion deficit surplus fasting cholesterol
        takeaway takeout dessert vegetable fruit meat fish seafood shellfish nut peanut chicken beef
        pork lamb turkey steak bacon ham sausage salmon tuna cod shrimp prawn egg milk cheese yogurt
        butter cream tofu tempeh lentil bean chickpea rice pasta noodle bread oat oatmeal porridge
        cereal granola quinoa potato fry salad soup stew curry chili pizza burger sandwich taco
        burrito sushi lasagna spaghetti pancake omelet omelette smoothie cake cookie pie brownie
        chocolate candy apple banana orange berry strawberry blueberry grape mango avocado tomato
        onion garlic mushroom broccoli spinach kale carrot pepper almond walnut soy sesame wheat
        flour sauce honey hummus mayo alcohol beer wine soda sweetener veg marinade roast grill
        casserole meatloaf toast bagel muffin chip crisp cilantro coriander olive appetite microwave
        oven fridge freezer pantry spicy tablespoon teaspoon edible cheeseburger lemon corn pea
        cabbage cucumber cauliflower vinegar spice seasoning donut waffle popcorn rib pudding paneer
        dal dhal roti naan chapati biryani falafel couscous barley seitan kefir feta cheddar
        mozzarella parmesan ricotta skyr quark sardine mackerel haddock tilapia crab lobster mussel
        oyster clam squid duck venison mince meatball kebab ramen pho risotto paella gnocchi ravioli
        tortilla quesadilla enchilada fajita nacho guacamole salsa pesto tahini miso kimchi edamame
        cashew pecan pistachio hazelnut chia flaxseed coconut raisin peach pear plum pineapple melon
        watermelon kiwi cherry raspberry lettuce celery asparagus aubergine eggplant courgette
        zucchini pumpkin beetroot leek sprout biscuit pastry croissant sourdough ketchup mustard
        gravy jam syrup margarine ghee latte muesli dumpling stirfry fried roasted grilled baked
        boiled tasty savoury savory starving peckish fodmap carnivore mediterranean buttermilk
        supermarket bbq barbecue junk lunchbox picnic buffet restaurant menu booze nibble munchies
        fryer nando mcdonald kfc subway starbucks greggs chipotle""",
        1.5: "breakfast lunch dinner supper brunch",
        1: """fat salt oil coffee tea juice healthy healthier substitute swap serving budget taste
        bulk bulking cutting sweet boil kitchen drink ate frozen shop""",
    },
    "scheduler": {
        9: """remind reminder reschedule nudge notify pinging nagging nag""",
        5: "notification alarm timezone ping snooze",
        3: """schedule scheduling scheduled calendar timetable hydration hydrate hydrated postpone
        clock rota roster buzzing""",
        2: """water alert availability timing bedtime dehydrated litre liter pause""",
        1: """monday tuesday wednesday thursday friday saturday sunday weekday weekend mon tue tues
        wed thu thur fri morning evening shift slot noon earlier later available oclock wake""",
    },
    "supplement": {
        5: """supplement supplementing supplementation supp creatine monohydrate whey casein bcaa
        eaa multivitamin preworkout ashwagandha glutamine citrulline alanine melatonin probiotic
        collagen glucosamine carnitine sarm steroid clenbuterol yohimbine ephedra dmaa dnp gainer
        theanine taurine arginine zma hmb coq10 rhodiola ginseng ginkgo spirulina biotin nootropic
        tribulus tongkat berberine psyllium folic glycinate anavar tren peptide cla multivit b12 nmn
        lionsmane maca fadogia turkesterone ecdysterone inositol resveratrol herbalife mane""",
        3: "vitamin vit magnesium zinc omega d3 electrolyte caffeine dose dosage capsule gummy",
        2: "iron calcium iodine potassium pill tablet scoop mg iu mcg turmeric isolate booster",
        1: "powder stack mineral",
    },
    "tracker": {
        5: "log logged logging streak adherence weighin",
        3: "track tracked tracking progress record recorded stat trend weighed diary",
        1: "history total summary average chart graph entry pr pb",
    },
}

# A line with none of these and none of ours may be anything, so no topic is sure.
EVERYDAY = """i im ive me my you your youre u we it its this that thats the a an is are was be do
does did dont cant can will what whats who whos how hows why when where to of in on for and not no
yes so hello hi hiya hey heya yo sup howdy morning night evening afternoon bye goodbye later cheers
thanks thank thx ty ta ok okay k cool nice great good awesome perfect brilliant lol haha hmm ugh wow
oops help sorry please stop quit cancel nope nah yeah yep sure never nevermind mind test testing got
feel feeling tell there settings start just very too up out about with at"""

# Subjects that are none of ours, and that borrow our words: "track my package", "book a table".
OFF_TOPIC = """bank account card credit bill payment pay tax loan mortgage flight hotel luggage visa
car tire tyre gas engine mpg uber taxi traffic weather song music playlist movie film joke package
delivery reservation reserve meeting vacation pto insurance phone password email stock
translate spell transaction dollar app subscription login laundry president capital salary paycheck
game team price money interest vaccine plug timer"""
