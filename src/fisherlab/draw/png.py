"""A figure as a PNG with a palette, which is a third of the size and looks the same."""

from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

MOST_COLOURS = 160
UNSEEN_ERROR = 3.0  # between a pixel's colour and its nearest in the palette, in steps of 1/255


def save_png(figure: Figure, path: Path, width: int, inches: float) -> None:
    """The picture is `width` pixels across, and asks to be shown `inches` across."""
    usual, dpi = figure.dpi, width / figure.get_figwidth()
    height = round(dpi * figure.get_figheight())
    figure.set_dpi(dpi)
    figure.draw(renderer := RendererAgg(width, height, dpi))
    figure.set_dpi(usual)
    paletted(np.asarray(renderer.buffer_rgba())).save(path, dpi=(width / inches,) * 2)


def paletted(rgba: NDArray[np.uint8], most_colours: int = MOST_COLOURS) -> Image.Image:
    """An opaque picture, given as rows of RGBA pixels."""
    height, width, _ = rgba.shape
    pixels = rgba.view("<u4").ravel() & 0xFFFFFF
    # Most of a figure is flat, so work on its runs of one colour.
    starts = np.flatnonzero(np.r_[True, pixels[1:] != pixels[:-1]])
    lengths = np.diff(starts, append=pixels.size)
    colours, runs = np.unique(pixels[starts], return_inverse=True)
    rgb = colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
    chosen, nearest = _palette(rgb, np.bincount(runs, lengths), most_colours)
    image = Image.frombytes("P", (width, height), np.repeat(nearest[runs], lengths).tobytes())
    image.putpalette(rgb[chosen].tobytes())
    return image


def _palette(
    rgb: NDArray[np.uint8], counts: NDArray, most: int
) -> tuple[list[int], NDArray[np.uint8]]:
    """Some of the colours, and the nearest of them to each.

    Each next choice is the worst served so far, with more weight for the common. So every flat
    colour is kept exactly, whereas Pillow's quantisers average them and tint the paper.
    """
    points, weights = rgb.T.astype(np.float32), np.sqrt(counts).astype(np.float32)
    squares = (points**2).sum(axis=0)
    errors = np.full_like(squares, 3 * 256**2)
    nearest, chosen = np.zeros(len(rgb), np.uint8), list[int]()
    while len(chosen) < most:
        worst = int((harm := errors * weights).argmax())
        if harm[worst] <= UNSEEN_ERROR**2:
            break
        distances = squares - 2 * points[:, worst] @ points + squares[worst]
        nearest[distances < errors] = len(chosen)
        np.minimum(errors, distances, out=errors)
        chosen.append(worst)
    return chosen, nearest
