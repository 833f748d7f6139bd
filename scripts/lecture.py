"""Show the demos with the code hidden: Voilà, with one kernel for each page that is open."""

import sys
from pathlib import Path
from typing import Any

from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from scripts import lessons

TEMPLATE = Path(__file__).parent / "lecture_page"
# A page that crashes, or is left while it loads, never asks for its kernel to be shut down.
# A kernel whose page is still connected is spared, however long the lecturer talks.
CULLING = {"cull_idle_timeout": 120, "cull_interval": 30, "cull_busy": True}


class LecturePage(TornadoVoilaHandler):
    async def get(self, path: str | None = None) -> None:
        # Reading the token sets its cookie, which Voilà omits to do. Without it, the server
        # refuses the page's parting request to shut its kernel down.
        _ = self.xsrf_token
        await super().get(path)


class Lecture(Voila):
    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        if self.voila_configuration.template == "lab":
            self.template_paths.insert(0, str(TEMPLATE))

    def init_handlers(self) -> list[tuple[Any, ...]]:
        return [
            (route, LecturePage if handler is TornadoVoilaHandler else handler, *options)
            for route, handler, *options in super().init_handlers()
        ]


def main() -> None:
    arguments = [str(lessons.LECTURE), *sys.argv[1:]]
    Lecture.launch_instance(arguments, config=Config(MappingKernelManager=CULLING))


if __name__ == "__main__":
    main()
