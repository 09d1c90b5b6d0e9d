"""What the page offers besides the PDFs."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from armsbook.build.options import BuildOptions
from armsbook.build.pipeline import GM, Build
from armsbook.build.sites import under, zipped
from armsbook.build.work import Work
from armsbook.exports.offers import Offer, offers_of
from armsbook.problems import Refusal

Doing = Callable[[str], None]


def about_games(build: Build, options: BuildOptions, doing: Doing) -> Iterator[Offer]:
    usable = {work.found.workbook: work.game for work in build.usable}
    for work in build.works:
        yield from offers_of(work.found, work.how_read, work.report.problems, usable.get(work.found.workbook))
    for work in build.usable:
        game = work.handouts.game
        name, make = f"{game.id}-images.zip", partial(_pictures, work, options, doing)
        if work in build.public:
            yield Offer(name, "pictures", game.title, partial(make, f"print/{name}"))
        if work.gm:
            yield Offer(f"gm-{name}", "gm-pictures", game.title, partial(make, f"{GM}print/{name}"))


def about_sites(build: Build, files: Mapping[str, bytes]) -> Iterator[Offer]:
    stem = build.usable[0].handouts.game.id if len(build.usable) == 1 else "armsbook"
    if build.public:
        yield Offer(f"{stem}-site.zip", "site", "", partial(zipped, under("site/", files)))
    if build.has_gm_copy:
        yield Offer(f"gm-{stem}-site.zip", "gm-site", "", partial(zipped, under(f"{GM}site/", files)))


def _pictures(work: Work, options: BuildOptions, doing: Doing, path: str) -> bytes:
    wanted = replace(options, only="cards", printing={**options.printing, "images": True})
    build = Build([work.found], wanted, doing=doing)
    if (made := build.prints().get(path)) is None:
        raise Refusal(build.problems)
    return made
