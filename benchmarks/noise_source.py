"""How often the source model names an unseen fold's clips, refuses unknown classes, or falls for 8 bits."""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from corpus import arguments, clips

from voxcog.export.noise.clips import read_noise_clips
from voxcog.export.noise.graphs import write_describer
from voxcog.export.noise.namer import fit_namer
from voxcog.export.noise.source import WHISPER, describe_clips
from voxcog.models.noise_source import FAST_FILE, FILTERS_FILE, SOMETHING_ELSE, Describer


def report(examples, folds, coarse_labels) -> None:
    coarse = np.isin(examples.labels, coarse_labels)
    classes = np.unique(examples.labels)
    shares = defaultdict(list)
    for index, fold in enumerate(np.unique(folds)):
        unseen = folds == fold
        namer = fit_namer(examples.where(~unseen))
        as_they_are, labels = examples.descriptions[unseen, 0], examples.labels[unseen]
        shares["best guess right"].append(
            np.mean(namer.labels[namer.scores(as_they_are).argmax(1)] == labels)
        )
        names = namer.names(as_they_are)
        shares["named rightly"].append(np.mean(names == labels))
        shares["named wrongly"].append(np.mean((names != labels) & (names != SOMETHING_ELSE)))
        for copy, state in enumerate(("as they are", "in 8 bits")):
            names = namer.names(examples.descriptions[unseen & ~coarse, copy])
            shares[f"fine clips, {state}, named as an 8-bit class"].append(
                np.isin(names, coarse_labels).mean()
            )
        strangers = np.isin(examples.labels, classes[index :: len(set(folds))])
        names = fit_namer(examples.where(~unseen & ~strangers)).names(examples.descriptions[strangers, 0])
        shares["left-out classes called something else"].append(np.mean(names == SOMETHING_ELSE))
    print(f"{'%':50}", *(f"fold {fold}" for fold in np.unique(folds)), "  mean")
    for name, values in shares.items():
        print(f"{name:50}", *(f"{100 * value:6.1f}" for value in (*values, np.mean(values))))


def main() -> None:
    data = arguments(__doc__).parse_args().data / "noise"
    noise = read_noise_clips(data / "esc50")
    with TemporaryDirectory() as folder:
        write_describer(WHISPER, Path(folder))
        examples = describe_clips(Describer(Path(folder, FAST_FILE), Path(folder, FILTERS_FILE)), noise)
    coarse_labels = sorted({clip.row["class"] for clip in clips(data) if clip.row["fidelity"] == "8bit"})
    report(examples, np.array([clip.fold for clip in noise]), coarse_labels)


if __name__ == "__main__":
    main()
