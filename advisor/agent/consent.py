"""Getting a person's yes through whatever the client offers: elicitation, or our gate in DSH."""

from typing import Any

from mcp import MCPError
from mcp.server import ServerRequestContext
from mcp.types import (
    CallToolRequestParams,
    CallToolResult,
    ClientCapabilities,
    ElicitationCapability,
    ElicitRequest,
    ElicitRequestFormParams,
    ElicitResult,
    FormElicitationCapability,
    InputRequiredResult,
)

from advisor.agent.replies import outcome
from advisor.agent.request import Request
from advisor.host.approvals import Tickets
from advisor.host.change import DECLINED, Change
from advisor.host.profile import running_profile
from lexicon.message import AdvisorError, Language, Message

_FORMS = ClientCapabilities(elicitation=ElicitationCapability(form=FormElicitationCapability()))
_FIELD = "confirm"
_YES = {"install": Message("Yes, install", "是，安装"), "remove": Message("Yes, remove", "是，卸载")}
_NO = Message("No", "否")


class Consent:
    def __init__(self) -> None:
        self._tickets = Tickets()

    def given(self, call: CallToolRequestParams, request: Request) -> Change | None:
        """The change that a person agreed to, if this call repeats one that asked. Never twice."""
        if call.request_state is None:
            return self._tickets.redeem_gate_approval(request)
        change = self._tickets.redeem(call.request_state, request)
        if change:
            _require_yes((call.input_responses or {}).get(_FIELD))
        return change

    async def ask(
        self, context: ServerRequestContext[Any], request: Request, change: Change, language: Language
    ) -> CallToolResult | InputRequiredResult | None:
        """Nothing if the person said yes there and then; else the reply that ends this call."""
        session = context.session
        if not session.check_client_capability(_FORMS):
            return self._for_the_gate(request, change, language) if running_profile() else _unasked(change, language)
        form = _form(change, language)
        if not session.can_send_request:  # newer protocols ask by returning, and the client calls again
            return InputRequiredResult(
                input_requests={_FIELD: ElicitRequest(params=form)},
                request_state=self._tickets.issue(request, change),
            )
        try:
            _require_yes(await session.elicit_form(form.message, form.requested_schema, context.request_id))
        except MCPError:
            return _unasked(change, language)
        return None

    def _for_the_gate(self, request: Request, change: Change, language: Language) -> CallToolResult:
        """The gate reads `consent`, which DSH would drop from an error. Without a gate, the text stands."""
        words = {"question": change.question, "yes": _YES[change.action], "no": _NO, "declined": DECLINED}
        consent = {key: message.say(language) for key, message in words.items()}
        ticket = self._tickets.issue(request, change)
        return _unasked(change, language, is_error=False, consent=consent | {"ticket": ticket})


def _form(change: Change, language: Language) -> ElicitRequestFormParams:
    field = {"type": "boolean", "title": _YES[change.action].say(language), "default": False}
    return ElicitRequestFormParams(
        message=change.question.say(language),
        requested_schema={"type": "object", "properties": {_FIELD: field}, "required": [_FIELD]},
    )


def _require_yes(answer: object) -> None:
    accepted = isinstance(answer, ElicitResult) and answer.action == "accept" and answer.content
    if not (accepted and accepted.get(_FIELD) is True):
        raise AdvisorError(*DECLINED)


def _unasked(change: Change, language: Language, is_error: bool = True, **details: object) -> CallToolResult:
    text = Message(
        "Nothing was changed: this needs the user's confirmation, and none could be had here. Do not run it "
        f"yourself; give the user this command to run in a terminal: `{change.command}` "
        f"(or, without checks and rollback, `{change.dsh_command}`).",
        "未做任何更改：此操作需要用户确认，而这里未能获得确认。请不要代为执行，"
        f"让用户在终端运行：`{change.command}`（或不带检查和回滚的 `{change.dsh_command}`）。",
    )
    return outcome("needs_consent", text.say(language), is_error, command=change.command, **details)
