import pytest
from botocore.exceptions import ClientError, ReadTimeoutError

from platewise.formats.mail import week_mail
from platewise.services.meals.stored_plans import stored_plan
from platewise.services.shopping.lists import get_shopping_list
from tests.support.calls import intercepted
from tests.support.people import make_plan, meals, ok, sign_up
from tests.support.policies import under_policies
from tests.support.samples import prepared
from tests.support.ticks import SATURDAY_NIGHT, mails, own_stack, plans, tick

ON_AWS = {"MAIL_FOLDER": "", "MAIL_FROM": "plans@platewise.example", "USER_POOL_ID": "pool"}


def parts(mail):
    return [mail.get_body([kind]).get_content() for kind in ("plain", "html")]


def test_those_who_opt_in_get_a_scheduled_week_and_its_list_once(tmp_path):
    with own_stack(tmp_path) as (stack, _), under_policies(stack) as denied:
        ann, bo, cy = map(stack.client, ("ann", "bo", "cy"))
        sign_up(ann, emailPlans=True)
        sign_up(bo)
        sign_up(cy, emailPlans=True, health=["eating_disorder"])
        make_plan(ann)
        assert [tick(stack)["sendMail"].get("sent") for _ in range(2)] == [2, None]

        (mail,), (quiet,), plan = mails(stack, ann), mails(stack, cy), plans(ann)[0]
        assert (mails(stack, bo), stack.mail_folder, denied) == ([], tmp_path / "mail", [])
        items = ok(ann.get(f"/api/v1/plans/{plan['id']}/shopping-list"))["items"]
    assert mail["Subject"] == "Your meals for the week from Monday 7 January"
    text = parts(mail)[0]
    assert all(thing["name"] in text for thing in (*meals(plan), *items))
    assert all("kcal" in part for part in parts(mail))
    assert not any(word in part.lower() for part in parts(quiet) for word in ("kcal", "calorie"))


def test_a_users_words_stay_text_in_a_mail(ctx, api):
    sign_up(api, currency="<i>")
    plan = stored_plan(ctx, api.user_id, make_plan(api)["id"]).value
    day = plan.days[0]
    meal = day.meals[0].but(name="<script>Mum's\r\nBcc: stew & rice")
    plan = plan.but(days=(day.but(meals=(meal,)),))
    mail = week_mail(
        plan, get_shopping_list(ctx, api.user_id, plan.id), hide_numbers=False, unsubscribe_url="/"
    )
    assert "<script>Mum's Bcc: stew & rice" in mail.text
    assert "&lt;script&gt;Mum&#x27;s Bcc: stew &amp; rice" in mail.html
    assert "<i>" not in mail.html


def refusal(status):
    return ClientError({"Error": {}, "ResponseMetadata": {"HTTPStatusCode": status}}, "SendEmail")


@pytest.mark.parametrize(
    ("verified", "errors", "tries"),
    [
        ("true", [], 1),
        ("false", [], 0),
        ("true", [refusal(429)], 2),
        ("true", [refusal(500)], 1),
        ("true", [ReadTimeoutError(endpoint_url="ses")], 1),
    ],
)
def test_ses_gets_the_verified_address_and_is_asked_again_only_after_a_clear_no(
    verified, errors, tries
):
    errors, sent = list(errors), []

    def cognito_and_ses(call, proceed):
        if call.operation == "ListUsers":
            assert call.arguments == {"UserPoolId": "pool", "Filter": f'sub = "{api.user_id}"'}
            known = {"email": "sam@people.example", "email_verified": verified}
            attributes = [{"Name": name, "Value": value} for name, value in known.items()]
            return {"Users": [{"Enabled": True, "Attributes": attributes}]}
        if call.operation == "SendEmail":
            sent.append(call.arguments["Destination"]["ToAddresses"])
            if errors:
                raise errors.pop()
            return {}
        return proceed()

    with own_stack(variables=ON_AWS) as (stack, ctx):
        api = stack.client("sam")
        event = prepared(stack, ctx, api, "send_mail")
        with intercepted(stack, cognito_and_ses), under_policies(stack) as denied:
            for now in (event["now"], SATURDAY_NIGHT, "2058-01-06T09:00:00Z"):
                stack.invoke("send_mail", {"now": now})
    assert (sent, denied) == ([["sam@people.example"]] * tries, [])


def test_opting_out_stops_a_letter_that_is_already_written():
    with own_stack() as (stack, ctx):
        api = stack.client("sam")
        event = prepared(stack, ctx, api, "send_mail")
        ok(api.patch("/api/v1/profile", json={"emailPlans": False}))
        assert stack.invoke("send_mail", event) == {"dropped": 1, "finished": True}
        assert mails(stack, api) == []


def test_the_link_in_a_mail_stops_it_with_no_sign_in(tmp_path):
    with own_stack(tmp_path) as (stack, _):
        api, nobody = stack.client("ada"), stack.client(None)
        sign_up(api, emailPlans=True)
        tick(stack)
        (mail,) = mails(stack, api)
        link = mail["List-Unsubscribe"].strip("<>")
        assert (link in parts(mail)[0], "One-Click" in mail["List-Unsubscribe-Post"]) == (
            True,
            True,
        )
        path = link.removeprefix("http://127.0.0.1:8000")
        assert (nobody.get(path).status_code, nobody.post(f"{path}x").status_code) == (200, 404)
        assert ok(api.get("/api/v1/profile"))["emailPlans"]
        assert nobody.post(path, data={"List-Unsubscribe": "One-Click"}).status_code == 200
        assert not ok(api.get("/api/v1/profile"))["emailPlans"]
        assert link.rpartition("=")[2] not in api.get("/api/v1/account/export").text
