from tests.support.people import MONDAY, ok, sign_up

WEEK = f"/api/v1/training/week?at={MONDAY}"


def test_with_no_days_the_week_says_how_to_get_workouts(api):
    sign_up(api)
    week = ok(api.get(WEEK))
    assert week["workouts"] == []
    assert "which days" in week["notes"][0]["text"]


def test_a_swap_keeps_the_pattern_and_lapses_when_it_is_no_longer_safe(api):
    sign_up(api, workoutDays="mon", equipment="dumbbells")

    def swap(status=200, **fields):
        return ok(api.post("/api/v1/training/swap", json={"date": MONDAY, **fields}), status)

    def first(week):
        return week["workouts"][0]["exercises"][0]["id"]

    assert "barbell" in swap(422, exerciseId="goblet_squat", replacementId="back squat")["detail"]
    assert "not a squat" in swap(422, exerciseId="goblet_squat", replacementId="plank")["detail"]
    assert first(swap(exerciseId="goblet_squat")) == "dumbbell_squat"
    assert first(swap(exerciseId="dumbbell_squat", replacementId="wall sit")) == "wall_sit"
    ok(api.patch("/api/v1/profile", json={"health": ["hypertension"]}))
    assert first(ok(api.get(WEEK))) == "goblet_squat"


def test_a_moved_workout_still_leaves_48_hours(api):
    sign_up(api, workoutDays="mon, wed, fri")

    def move(start, to, status=200):
        body = {"date": f"2055-01-{start:02}", "to": f"2055-01-{to:02}"}
        return ok(api.post("/api/v1/training/move", json=body), status)

    assert move(6, 8, 409)["code"] == "day_taken"
    assert move(8, 10, 409)["code"] == "too_little_rest"
    assert move(5, 7, 404)["code"] == "workout_not_found"
    assert [w["focus"] for w in move(6, 7)["workouts"]] == ["full_body", "upper", "lower"]
    assert ok(api.get("/api/v1/today?at=2055-01-06"))["workout"] is None
