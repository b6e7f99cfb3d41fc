# The users that queries are put as. Each query gets a new copy of one.
usual:
  profile: &usual {age: 38, sex: female, heightCm: 165, weightKg: 78, goal: lose}

unplanned:
  profile: *usual
  hasPlan: false

lifter:
  profile:
    {age: 27, sex: male, heightCm: 183, weightKg: 76, goal: gain, activity: moderate,
     fitnessLevel: intermediate, equipment: [barbell, dumbbells, bench, pull_up_bar]}

vegan:
  profile:
    {age: 31, sex: female, heightCm: 170, weightKg: 64, goal: maintain, dietType: vegan,
     allergens: [peanut]}

parent:
  profile:
    {age: 45, sex: male, heightCm: 176, weightKg: 94, goal: lose, activity: sedentary,
     extraServings: {dinner: 2}, injuries: [knee]}

expecting:
  profile:
    {age: 33, sex: female, heightCm: 162, weightKg: 66, goal: maintain, health: [pregnant],
     trimester: 2}

recovering:
  profile:
    {age: 24, sex: female, heightCm: 168, weightKg: 58, goal: maintain, health: [eating_disorder]}

diarist:
  profile: *usual
  log:
    - {kind: weight, daysAgo: 12, weightKg: 79.4}
    - {kind: weight, daysAgo: 9, weightKg: 79.0}
    - {kind: weight, daysAgo: 6, weightKg: 78.7}
    - {kind: weight, daysAgo: 3, weightKg: 78.3}
    - {kind: weight, daysAgo: 1, weightKg: 78.1}
    - {kind: workout, daysAgo: 3, exercises: [{id: goblet squat, sets: 3, reps: 10, loadKg: 16}]}
    - {kind: food, daysAgo: 1, mealSlot: breakfast, name: Porridge, kcal: 380, protein: 14}
    - {kind: food, daysAgo: 1, mealSlot: lunch, name: Chicken wrap, kcal: 540, protein: 35}
    - {kind: food, daysAgo: 1, mealSlot: dinner, name: Lasagne, kcal: 710, protein: 38}
    - {kind: food, mealSlot: breakfast, name: Bagel, kcal: 420, protein: 18}
    - {kind: water, ml: 750}
