"""An install, an update or a removal through the tool: plan it, ask, and carry it out."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from anyio import from_thread, to_thread
from mcp.server import ServerRequestContext
from mcp.types import CallToolRequestParams, CallToolResult, InputRequiredResult

from advisor.agent.consent import Answer, Consent, declined_reply
from advisor.agent.replies import outcome
from advisor.agent.request import Request
from advisor.facade import Advisor
from advisor.host.apply.manager import manager_calls, needs_restart
from advisor.host.approvals import Tickets
from advisor.host.installer import carry_out, report
from advisor.host.plan.change import Change
from advisor.host.plan.planner import plan_install, plan_removal
from advisor.host.plan.verdict import check_still_allowed
from advisor.upkeep.updates import fresh_inventory, meant_by, plan_update
from lexicon.command import program
from lexicon.message import Language, Message


class Changes:
    def __init__(self, open_advisor: Callable[[], Advisor]) -> None:
        self._open = open_advisor
        self._consent = Consent()
        self._with_the_manager: Tickets[tuple[Change, list[Message]]] = Tickets()

    async def call(
        self, context: ServerRequestContext[Any], call: CallToolRequestParams, request: Request, language: Language
    ) -> CallToolResult | InputRequiredResult:
        if managed := self._with_the_manager.redeem_file("managed", request):
            (change, remarks), content = managed
            return _done(change, report(change, remarks, needs_restart(change, content["results"])), language)
        if not (answer := self._consent.given(call, request)):
            change = await _cancellable(partial(self._plan, request))
            if change.needless:
                return _done(change, change.needless, language)
            asked = await self._consent.ask(context, request, change, language)
            if not isinstance(asked, Answer):
                return asked
            answer = asked
        if not answer.is_yes:
            return declined_reply(answer, language)

        change, steps = answer.change, count(1)

        def progress(message: Message) -> None:
            with suppress(RuntimeError):  # the client has gone
                from_thread.run(context.session.report_progress, next(steps), None, message.say(language))

        remarks = await _cancellable(partial(self._carry_out, change, progress))
        if change.profile.is_desktop:
            return self._for_the_manager(request, change, remarks, language)
        return _done(change, report(change, remarks), language)

    def _plan(self, request: Request, cancelled: threading.Event) -> Change:
        if request.remove:
            return plan_removal(self._open(), request.remove, request.profile)
        if request.update:
            inventory = fresh_inventory(advisor := self._open(), request.profile)
            return plan_update(advisor, meant_by(advisor, inventory, request.update), inventory.profile, cancelled)
        return plan_install(self._open(), request.install, request.profile, cancelled=cancelled)

    def _carry_out(
        self, change: Change, progress: Callable[[Message], None], cancelled: threading.Event
    ) -> list[Message]:
        check_still_allowed(self._open(), change)
        return carry_out(change, progress, cancelled)

    def _for_the_manager(
        self, request: Request, change: Change, remarks: list[Message], language: Language
    ) -> CallToolResult:
        """The consent script reads `manage`. The text stands if it is too old to, or finds no manager."""
        text = Message(
            "Nothing was changed: Desktop's plugin manager could not be reached. Run "
            f"`{program()} attach` again and restart Desktop, or use its plugin page.",
            f"未做任何更改：无法调用桌面版的插件管理器。请重新运行 `{program()} attach` 并重启桌面版，"
            "或使用它的插件页面。",
        )
        ticket = self._with_the_manager.issue(request, (change, remarks))
        return outcome("failed", text.say(language), manage={**manager_calls(change), "ticket": ticket})


async def _cancellable[Result](work: Callable[[threading.Event], Result]) -> Result:
    """A thread can't be interrupted, so it is told when its call has been cancelled."""
    cancelled = threading.Event()
    try:
        return await to_thread.run_sync(work, cancelled, abandon_on_cancel=True)
    finally:
        cancelled.set()


def _done(change: Change, said: Message, language: Language) -> CallToolResult:
    installed = {"package": change.package, "spec": change.pinned.spec} if change.pinned else {}
    return outcome("done", said.say(language), False, target=change.target, profile=change.profile.name, **installed)
