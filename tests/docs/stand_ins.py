"""Small data under the names that the docs use for the reader's own."""

import math
import struct
import subprocess
from pathlib import Path

Point = tuple[float, ...]


def save_views(descry: Path, folder: Path, settings: str) -> None:
    pipeline = folder.with_suffix(".yaml")
    pipeline.write_text(f"stages: {{{folder.name}: {{use: synthetic, {settings}}}}}")
    subprocess.run([descry, "run", pipeline, "--out", folder.parent, "--no-cache"], check=True,
                   capture_output=True)
    pipeline.unlink()


def read_points(ply: Path) -> list[Point]:
    return list(struct.iter_unpack("<3f", ply.read_bytes().split(b"end_header\n", 1)[1]))


def write_points(pcd: Path, points: list[Point]) -> None:
    pcd.write_text(f"VERSION 0.7\nFIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nWIDTH {len(points)}\n"
                   f"HEIGHT 1\nPOINTS {len(points)}\nDATA ascii\n"
                   + "".join(f"{x:.5f} {y:.5f} {z:.5f}\n" for x, y, z in points))


def table_scene(views: list[list[Point]]) -> list[Point]:
    """Stands the views in a row on a table, which the camera sees from 25 degrees above."""
    sine, cosine = math.sin(math.radians(25)), math.cos(math.radians(25))

    def place(across: float, away: float, up: float) -> Point:
        return (across, -away * sine - up * cosine, 0.8 + away * cosine - up * sine)

    scene = [place(i / 250, j / 250, 0) for i in range(-90, 90) for j in range(-50, 50)]
    for index, view in enumerate(views):
        level = [(x, z * cosine - y * sine, -y * cosine - z * sine) for x, y, z in view]
        nearest, lowest = min(p[1] for p in level), min(p[2] for p in level)
        scene += [place(x + 0.3 * index - 0.15, away - nearest, up - lowest)
                  for x, away, up in level]
    return scene


def make(descry: Path, folder: Path) -> None:
    classes = "classes: [mug, bowl, bottle]"
    save_views(descry, folder / "objects", f"{classes}, objects: 4, views: 3")
    save_views(descry, folder / "test-objects", f"{classes}, objects: 2, views: 2, seed: 1")
    views = [read_points(folder / f"test-objects/{name}/{name}_1/view_1.ply")
             for name in ["mug", "bottle"]]
    write_points(folder / "mug.pcd", views[0])
    write_points(folder / "table.pcd", table_scene(views))
