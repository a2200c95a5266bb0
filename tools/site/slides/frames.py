"""An explorer as pictures drawn beforehand, since a deck opened from a file cannot load Python."""

from typing import Any

from prlab.explorers.frame import Explorer

MOST_FRAMES = 48


def frames_of(explorer: Explorer) -> dict[str, Any]:
    """Each slider at evenly chosen stops, while the others stay where they start."""
    starts = explorer.controls()["positions"]
    steps = MOST_FRAMES // len(starts) - 1
    sliders = []
    for which, slider in enumerate(explorer.sliders.values()):
        last = len(slider.values) - 1
        stops = sorted({round(last * step / steps) for step in range(steps + 1)} | {starts[which]})
        views = [explorer.view([*starts[:which], stop, *starts[which + 1 :]]) for stop in stops]
        frames = [{"reading": one["readings"][which], "picture": one["picture"]} for one in views]
        sliders.append(
            {"label": slider.label, "start": stops.index(starts[which]), "frames": frames}
        )
    return {"sliders": sliders, "picture": explorer.view(starts)["picture"]}
