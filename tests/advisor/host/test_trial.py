import pytest

from advisor.host.rehearsal.trial import asks_for_settings


@pytest.mark.parametrize(
    "error",
    [
        "Error: TAVILY_API_KEY is not set",
        "ValidationError: invalid config:\n  - $.city missing required value (at city)",
        "Error: No bot token provided",
        "Error: apiKey is required",
        "Error: 请先配置飞书 appId",
    ],
)
def test_a_wish_for_settings_is_recognised(error):
    assert asks_for_settings(error)


@pytest.mark.parametrize(
    "error",
    [
        "Error: boom",
        "SyntaxError: Unexpected token '}'",
        "Error [ERR_MODULE_NOT_FOUND]: Cannot find module './config.js', which is required",
        "ReferenceError: API_KEY is not defined",
        "TypeError: ctx.settings.get is not a function",
        "TypeError: Cannot read properties of undefined (reading 'config')",
    ],
)
def test_a_bug_is_not_taken_for_one(error):
    assert not asks_for_settings(error)
