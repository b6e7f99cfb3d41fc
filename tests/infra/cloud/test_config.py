import pytest

from platewise_infra.cloud.config import Config, ConfigError


def test_context_is_read_as_the_command_line_gives_it():
    config = Config.from_context(
        {
            "llmProvider": " Ollama",
            "ollamaBaseUrl": "https://models.example/v1",
            "llmModel": "",
            "snapStart": "false",
            "aws:cdk:enable-path-metadata": True,
        }
    )
    assert not config.snap_start
    assert config.model_variables == {
        "LLM_PROVIDER": "ollama",
        "OLLAMA_BASE_URL": "https://models.example/v1",
    }


@pytest.mark.parametrize(
    ("context", "named"),
    [
        ({"llmProvder": "openai"}, "llmProvder"),
        ({"llmProvider": "other"}, "llmProvider"),
        ({"llmProvider": "ollama"}, "ollamaBaseUrl"),
        ({"openaiBaseUrl": "models"}, "openaiBaseUrl"),
        ({"maxRetries": "0"}, "maxRetries"),
        ({"stage": "My Stage"}, "stage"),
        ({"stage": "awsprod"}, "contains 'aws'"),
    ],
)
def test_a_bad_setting_is_named(context, named):
    with pytest.raises(ConfigError, match=named):
        Config.from_context(context)
