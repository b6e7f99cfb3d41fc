# The profile that `platewise plan` uses when it is given none. The first five fields are required.
age: 38
sex: female
heightCm: 165
weightKg: 78
goal: lose
activity: light
dietType: omnivore
allergens: [peanut]
