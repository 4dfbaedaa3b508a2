"""Failures that click and the system raise in English, in both languages."""

import click

from lexicon.command import program
from lexicon.message import Message, cause_of

INTERRUPTED = Message("Interrupted.", "已中断。")


def misuse(error: click.UsageError) -> Message:
    words = error.ctx.command_path.split()[1:] if error.ctx else []
    help_ = f"`{' '.join([program(), *words])} --help`"
    return Message(f"{error.format_message()} See {help_}.", f"{_in_chinese(error)}。用法见 {help_}。")


def of_the_system(error: OSError) -> Message:
    cause = cause_of(error)
    return Message(
        f"{cause.en}: {error.filename or 'the output'}. Check the path, its rights and free space.",
        f"{cause.zh}：{error.filename or '输出'}。请检查路径、权限和剩余空间。",
    )


def _in_chinese(error: click.UsageError) -> str:
    close = "、".join(getattr(error, "possibilities", None) or ())
    guess = close and f"，你是不是想用 {close}"
    match error:
        case click.NoSuchOption():
            return f"没有 {error.option_name} 这个选项{guess}"
        case _ if name := getattr(error, "command_name", None):  # the oldest click that we allow has no class for it
            return f"没有 {name} 这个命令{guess}"
        case click.MissingParameter(param=click.Parameter() as parameter):
            return f"缺少参数 {parameter.human_readable_name}"
        case click.BadParameter(param=click.Parameter(type=click.Choice() as kind) as parameter):
            return f"{parameter.opts[0]} 只能是 {'、'.join(kind.choices)} 之一"
        case click.BadParameter(param=click.Parameter(type=click.IntRange() as kind) as parameter):
            return f"{parameter.opts[0]} 必须是不小于 {kind.min} 的整数"
        case click.BadOptionUsage():
            return f"选项 {error.option_name} 缺少值，或带了不该有的值"
    return f"参数过多或有误（{error.format_message()}）"
