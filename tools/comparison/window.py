"""The game's window, on a virtual screen with the software renderer."""
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from comparison.report import Row, digits, duration
from comparison.setup import Setup, soup
from comparison.timing import Failure, Finished, best_of, execute

PLAY_SECONDS = 6


@contextmanager
def virtual_screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1080x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            if not (number := server.stdout and server.stdout.readline().strip()):
                raise Failure("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def play(setup: Setup, display: str, *board: object) -> Finished:
    return execute(
        [setup.petri, *board, "--window", "1920x1080", "--speed", "max",
         "--exit-after", PLAY_SECONDS, "--stats", "-"],
        environment={"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_RENDER_DRIVER": "software",
                     "SDL_FRAMEBUFFER_ACCELERATION": "0", "XDG_CONFIG_HOME": str(setup.scratch),
                     "XDG_STATE_HOME": str(setup.scratch)})


def top_speed(setup: Setup, display: str, board: list[str]) -> Row:
    """A soup gets cheaper as it settles, so `petri bench` covers the generations that the game did.

    Like play, and unlike `petri run`, it computes them all even if the board repeats.
    """
    speeds = []
    for _ in range(setup.rounds):
        game = play(setup, display, *board, "--threads", 1)
        bench = setup.bench(*board, "--engine", "auto", "--threads", 1,
                            "--gens", game.field("generation"))
        speeds.append((game.field("generations_per_second"),
                       bench.field("cases")[0]["generations_per_second"]))
    ours, plain = (max(each) for each in zip(*speeds))
    return Row(f"top speed, {board[1]} board, one thread", f"{digits(ours)} generations/s",
               f"no window, {digits(plain)} generations/s", ours / plain)


def window(setup: Setup) -> Iterator[Row]:
    """A 1920x1080 window"""
    tries = [setup.bench(*soup(64), "--engine", "byte").field("frame") for _ in range(setup.rounds)]
    frame = {key: min(each[key] for each in tries) for key in tries[0]}
    yield Row("time to colour a frame at a pixel a cell", duration(frame["paint_seconds"]),
              f"copying its texture, {duration(frame['copy_seconds'])}",
              frame["paint_seconds"] / frame["copy_seconds"])
    yield Row("time to colour it with inherited colours, streaks and keep-alive",
              duration(frame["richest_paint_seconds"]), f"without, {duration(frame['paint_seconds'])}",
              frame["richest_paint_seconds"] / frame["paint_seconds"])

    with virtual_screen() as display:
        # Life would settle on the first two, and play would then rest.
        yield top_speed(setup, display, ["--size", "1920x1080", "--random", "0.37", "--seed", "1",
                                         "--rule", "B34/S34"])
        yield top_speed(setup, display, [*soup(8192), "--rule", "B34/S34"])
        yield top_speed(setup, display, soup(32768))

        def slow_frame_seconds(side: int) -> float:
            return float(play(setup, display, *soup(side)).field("frame_ms_p99")) / 1e3

        large, small = best_of(setup.rounds, min, *(
            partial(slow_frame_seconds, side) for side in (32768, 512)))
        yield Row("99th percentile frame time, 32768² soup", duration(large),
                  f"512² soup, {duration(small)}", large / small)
