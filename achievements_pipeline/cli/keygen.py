"""`achievements keygen`."""

import click

from achievements_pipeline.cli.output import say, tell
from achievements_pipeline.cli.session import config_file, current_settings
from achievements_pipeline.decisions.keys import append_key
from achievements_pipeline.errors import UsageError
from achievements_pipeline.settings import settings_file
from achievements_pipeline.signing import SigningKey, new_key


@click.command()
@click.option("--stolen", is_flag=True, help="Stop trusting all earlier keys, and all that they signed.")
def keygen(stolen: bool) -> None:
    """Print a new key for signing credentials. It is stored nowhere.

    Its public half is added to the file of decisions.
    """
    key = new_key()
    if settings_file(config_file()):
        path = current_settings().decisions
        append_key(path, SigningKey.of(key).public, others_were_stolen=stolen)
        tell(f"Its public half is in {path}; commit that file.")
    elif stolen:
        raise UsageError("There is no settings file here, and so no earlier key; give --config FILE.")
    say(key)
    tell("Keep this key secret, as the variable ACHIEVEMENTS_SIGNING_KEY.")
