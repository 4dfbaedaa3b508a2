"""Getting a person's yes through whatever the client offers: elicitation, or our consent script in DSH."""

from typing import Any, NamedTuple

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

from advisor.agent.replies import instructed, outcome
from advisor.agent.request import Request
from advisor.host.approvals import Tickets
from advisor.host.plan import question
from advisor.host.plan.change import Change
from advisor.host.profile import running_profile
from lexicon.message import Language, Message
from lexicon.printable import one_line

_FORMS = ClientCapabilities(elicitation=ElicitationCapability(form=FormElicitationCapability()))
_FIELD = "confirm"
_YES = {"install": Message("Yes, install", "是，安装"), "remove": Message("Yes, remove", "是，卸载")}
_NO = Message("No", "否")


class Answer(NamedTuple):
    change: Change
    is_yes: bool
    typed: str = ""  # in place of a click


class Consent:
    def __init__(self) -> None:
        self._tickets: Tickets[Change] = Tickets()

    def given(self, call: CallToolRequestParams, request: Request) -> Answer | None:
        """A person's answer, if this call repeats one that asked. Never twice."""
        if call.request_state is not None:
            change = self._tickets.redeem(call.request_state, request)
            return change and Answer(change, _is_yes((call.input_responses or {}).get(_FIELD)))
        if declined := self._tickets.redeem_file("declined", request):
            return Answer(declined[0], False, str(declined[1].get("typed") or ""))
        approved = self._tickets.redeem_file("approved", request)
        return approved and Answer(approved[0], True)

    async def ask(
        self, context: ServerRequestContext[Any], request: Request, change: Change, language: Language
    ) -> Answer | CallToolResult | InputRequiredResult:
        """The answer if it can be had there and then; else the reply that ends this call."""
        session = context.session
        if not session.check_client_capability(_FORMS):
            return self._for_script(request, change, language) if running_profile() else _unasked(change, language)
        form = _form(change, language)
        if not session.can_send_request:  # newer protocols ask by returning, and the client calls again
            return InputRequiredResult(
                input_requests={_FIELD: ElicitRequest(params=form)},
                request_state=self._tickets.issue(request, change),
            )
        try:
            filled = await session.elicit_form(form.message, form.requested_schema, context.request_id)
        except MCPError:
            return _unasked(change, language)
        return Answer(change, _is_yes(filled))

    def _for_script(self, request: Request, change: Change, language: Language) -> CallToolResult:
        """The script reads `consent`, which DSH would drop from an error. Without a script, the text stands."""
        consent = {
            "ticket": self._tickets.issue(request, change),
            "title": question.title(change).say(language),
            "detail": question.markdown_details(change, language),
            "yes": _YES[change.action].say(language),
            "no": _NO.say(language),
            # These two are for the copy of the script that release 0.1.0 left in users' DSH homes.
            "question": question.plain_question(change, language),
            "declined": _declined(Answer(change, False)).say(language),
        }
        return _unasked(change, language, is_error=False, consent=consent)


def declined_reply(answer: Answer, language: Language) -> CallToolResult:
    result = outcome("declined", _declined(answer).say(language))
    return result if answer.typed.strip() else instructed(result, "Do not ask again unless the user wants it.")


def _declined(answer: Answer) -> Message:
    if words := one_line(answer.typed, 4000):
        return Message(
            f"The user did not click yes, so nothing was changed. They wrote this instead: {words}",
            f"用户没有点击“是”，因此未做任何更改。用户写道：{words}",
        )
    return Message(
        "The user chose no, so nothing was changed.",
        "用户选择了“否”，未做任何更改。",
    )


def _form(change: Change, language: Language) -> ElicitRequestFormParams:
    field = {"type": "boolean", "title": _YES[change.action].say(language), "default": False}
    return ElicitRequestFormParams(
        message=question.plain_question(change, language),
        requested_schema={"type": "object", "properties": {_FIELD: field}, "required": [_FIELD]},
    )


def _is_yes(answer: object) -> bool:
    accepted = isinstance(answer, ElicitResult) and answer.action == "accept" and answer.content
    return bool(accepted and accepted.get(_FIELD) is True)


def _unasked(change: Change, language: Language, is_error: bool = True, **details: object) -> CallToolResult:
    way = Message(f"run `{change.command}` in a terminal", f"请在终端运行 `{change.command}`")
    if change.profile.is_desktop:
        way = Message("use Desktop's plugin page", "请使用桌面版的插件页面")
    text = Message(
        f"Nothing was changed: this needs your confirmation, which can't be asked for here. To go ahead, {way.en}.",
        f"未做任何更改：此操作需要你确认，而这里无法向你询问。如要继续，{way.zh}。",
    )
    result = outcome("needs_consent", text.say(language), is_error, command=change.command, **details)
    return instructed(result, "Pass this on to the user. Do not run it yourself, or make the change another way.")
