import json

import pytest

from platewise_infra.cloud.config import Config

# Every setting away from its default, as text, the way `-c` delivers it.
TUNED = {
    "stage": "prod",
    "llmProvider": "OpenAI",
    "llmModel": "small-model",
    "openaiBaseUrl": "https://models.example/v1",
    "llmTimeout": "8",
    "mailFrom": "plans@platewise.example",
    "alarmEmail": "operator@platewise.example",
    "maxSteps": "5",
    "maxRetries": "1",
    "snapStart": "true",
    "selfSignUp": "true",
    "requestsPerSecond": "50",
    "restoredTable": "platewise-restored",
}


class Template:
    def __init__(self, path):
        self.path = path
        self.json = json.loads(path.read_bytes())

    def resources(self, kind):
        return {id: r for id, r in self.json["Resources"].items() if r["Type"] == f"AWS::{kind}"}

    def all(self, kind):
        found = [resource["Properties"] for resource in self.resources(kind).values()]
        assert found, f"no {kind} in the template"
        return found

    def one(self, kind):
        (properties,) = self.all(kind)
        return properties

    def function(self, module):
        functions = self.all("Lambda::Function")
        (function,) = (f for f in functions if f["Handler"] == f"{module}.handler")
        return function


@pytest.fixture(scope="session")
def assembly(tmp_path_factory):
    """The one synthesis of a test run. Its users share the xdist group "cdk", so one worker."""
    # Imported here because it starts Node.js, which merely collecting tests should not.
    from platewise_infra.cloud.app import synthesise_without_code

    configs = Config.from_context({}), Config.from_context(TUNED)
    return synthesise_without_code(tmp_path_factory.mktemp("cdk"), *configs)


@pytest.fixture(scope="session")
def template(assembly):
    return Template(assembly / "platewise-dev.template.json")


@pytest.fixture(scope="session")
def tuned(assembly):
    return Template(assembly / "platewise-prod.template.json")
