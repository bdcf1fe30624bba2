"""Many short-lived databases of one kind, each empty or a copy of a prepared one."""

import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support.community import Community


class Databases:
    """SQLite files in the folder or, given a server, its databases."""

    def __init__(self, folder, server=None):
        self.folder, self.server = folder, server

    @contextmanager
    def community(self, like=None):
        """Give a community with a database of its own: an empty one, or a copy of another community's."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        if like:
            like.close()
        if self.server:
            url = self.server.create_database(_name(like.url) if like else "template0")
        else:
            url = f"sqlite:///{folder}/test.db"
            for file in like.folder.glob("test.db") if like else ():
                shutil.copy(file, folder)
        with closing(Community(folder, url)) as community:
            if like:
                community.config.write_text(like.config.read_text().replace(like.url, url))
            yield community
        if self.server:
            self.server.execute(f"DROP DATABASE {_name(url)} WITH (FORCE)")
        shutil.rmtree(folder)


def _name(url):
    return url.rpartition("/")[2]
