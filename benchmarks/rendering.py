"""The least that the pages could take: `python -m benchmarks.rendering SETTINGS FOLDER`.

It writes them, and prints only the seconds spent in Jinja, in drawing, and in writing files.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from jinja2 import Template

from achievements_pipeline.pages import artwork
from achievements_pipeline.pages.folder import Folder
from achievements_pipeline.pages.site import write_site
from achievements_pipeline.settings import load_settings
from achievements_pipeline.store.session import open_for

_TIMED = (
    (Template, "render"),
    (artwork, "as_png"),
    (artwork, "pasted"),
    (Folder, "_draft"),
    (Folder, "_publish"),
)


class _Stopwatch:
    seconds, depth = 0.0, 0

    def around(self, function: Callable[..., object]) -> Callable[..., object]:
        def timed(*arguments: object, **keywords: object) -> object:
            started = time.perf_counter()
            self.depth += 1
            result = function(*arguments, **keywords)
            self.depth -= 1
            self.seconds += 0 if self.depth else time.perf_counter() - started
            return result

        return timed


if __name__ == "__main__":
    watch = _Stopwatch()
    for owner, name in _TIMED:
        setattr(owner, name, watch.around(getattr(owner, name)))
    settings = load_settings(Path(sys.argv[1]), use_variables=False)
    with open_for(settings) as db:
        write_site(db, Path(sys.argv[2]), settings)
    print(watch.seconds)
