"""Model-written samples of other apps' exports, with the headers that those apps use."""

import datetime as dt

HEVY_HEADER = (
    "title,start_time,end_time,description,exercise_title,superset_id,exercise_notes,set_index,"
    "set_type,weight_kg,reps,distance_km,duration_seconds,rpe\n"
)
_PUSH = 'Push,"19 Dec 2054, 17:18","19 Dec 2054, 18:20",,'
HEVY = HEVY_HEADER + "".join(
    f"{_PUSH}{row}\n"
    for row in (
        "Bench Press (Barbell),,,0,warmup,40,10,,,",
        "Bench Press (Barbell),,Paused,1,normal,82.5,6,,,8.5",
        "Bench Press (Barbell),,,2,normal,82.5,6,,,",
        "Bench Press (Barbell),,,3,dropset,60,12,,,",
        "Développé Viking,,,0,normal,30,10,,,",
        "Plank,,,0,normal,,,,45,",
        "Treadmill,,,0,normal,,,2.5,900,",
    )
)
STRONG = (
    "Date;Workout Name;Exercise Name;Set Order;Weight;Weight Unit;Reps;RPE;Distance;Distance Unit;"
    "Seconds;Notes;Workout Notes;Workout Duration\n"
    "2054-12-21 07:35:20;Legs;Squat (Barbell);W;135;lbs;5;;;;0;;;1h 26m\n"
    "2054-12-21 07:35:20;Legs;Squat (Barbell);1;225;lbs;5;;;;0;;;1h 26m\n"
    "2054-12-21 07:35:20;Legs;Squat (Barbell);Rest Timer;0;lbs;0;;;;120;;;1h 26m\n"
    "2054-12-21 07:35:20;Legs;Squat (Barbell);2;225;lbs;5;;;;0;;;1h 26m\n"
)
CRONOMETER = (
    "Day,Time,Group,Food Name,Amount,Energy (kcal),B12 (Cobalamin) (µg),Iron (mg),Carbs (g),"
    "Net Carbs (g),Fat (g),Protein (g)\n"
    '2054-12-22,,Breakfast,"Oats, rolled",60.00 g,227.40,0,2.55,40.62,34.56,3.91,7.89\n'
    "2054-12-22,3:10 PM,Snacks,Banana,1.00 medium,105.02,0,0.31,26.95,23.88,0.39,1.29\n"
    "2054-12-22,3:10 PM,Snacks,Banana,1.00 medium,105.02,0,0.31,26.95,23.88,0.39,1.29\n"
)
MYFITNESSPAL = (
    "Date,Meal,Calories,Fat (g),Saturated Fat,Sodium (mg),Carbohydrates (g),Protein (g),Iron,Note\n"
    "2054-12-23,Breakfast,412.5,12.1,3,540,51.2,24.6,15,\n"
    "2054-12-23,Dinner,1210.0,48.0,15,1800,120.5,66.0,30,\n"
)
WEIGHTS = "Date,Weight\n2054-12-13,78.4\n2054-12-24,77.9\n"

_LIFTS = ("Bench Press (Barbell)", "Squat (Barbell)", "Deadlift (Barbell)", "Pull Up", "Sled Hop",
          "Lat Pulldown (Cable)", "Bicep Curl (Dumbbell)", "Leg Press (Machine)")  # fmt: skip


def five_years_of_hevy(last, workouts=1_000):
    """Twenty sets a workout, of five exercises."""
    rows = [
        f'Gym,"{last - dt.timedelta(int(1.8 * n)):%-d %b %Y}, 17:18",,,{_LIFTS[(n + k) % 8]},,,{s},'
        f"normal,{100 - n // 50 * 2.5},{5 + n % 4},,,\n"
        for n in range(1, workouts + 1)
        for k in range(5)
        for s in range(4)
    ]
    return (HEVY_HEADER + "".join(rows)).encode()
