"""Commands for a person to run in a terminal."""

from advisor.host.profile import Profile
from indexer.registry.names import exact_name
from indexer.registry.targets import shell_word
from lexicon.command import program


def install_command(target: str, profile: Profile) -> str:
    return f"{program()} install {shell_word(exact_name(target))} --profile {profile.name}"


def remove_command(package: str, profile: Profile) -> str:
    return f"{program()} remove {package} --profile {profile.name}"
