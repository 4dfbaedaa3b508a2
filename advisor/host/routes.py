"""How DSH gets the tool: from the bundle, from `attach`, from both or not at all."""

from advisor.host.attachment import bundle_profiles, describe_attachment
from lexicon.command import program
from lexicon.message import AdvisorError, Message, cause_of, joined


def describe_routes() -> Message:
    routes = []
    if profiles := ", ".join(bundle_profiles()):
        routes.append(Message(f"installed as a plugin in {profiles}", f"已作为插件安装到 {profiles}"))
    try:
        attachment = describe_attachment()
    except (AdvisorError, OSError) as error:
        en, zh = error.message if isinstance(error, AdvisorError) else cause_of(error)
        attachment = Message(f"unknown whether attached; {en}", f"无法判断是否已接入；{zh}")
    if attachment:
        routes.append(attachment)
    if routes:
        return joined(routes, "; for other profiles, ", "；其他 profile：")
    attach = f"`{program()} attach`"
    return Message(f"not attached; {attach} gives its agent the tool", f"尚未接入；运行 {attach} 即可让智能体使用")
