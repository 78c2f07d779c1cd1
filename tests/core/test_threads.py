"""A crash in GEOS would take pytest down with it, so the threads run in a process of their own."""

import subprocess
import sys
import threading

import shapely

from drillbook.geometry.thread_safe_areas import PreparedArea

TWO_GAMES_AND_A_SHARED_ONE = """
import sys, threading
import drillbook

sys.setswitchinterval(1e-5)

def squad(name, side, y):
    models = [{"at": [x, y], "role": "leader" * (x == 15)} for x in (15, 13.5, 16.5)]
    return {"name": name, "side": side, "profile": {"mv": 6, "ld": 3}, "models": models}

for n in range(40):
    rock = {"kind": "impassable", "at": [14.8, 9], "size": 1.4 + n / 500}
    units = [squad("a", "blue", 6), squad("b", "red", 12)]
    scenario = {"system": "warstrike", "terrain": [rock], "units": units}
    shared, found = drillbook.load(scenario), []
    threads = [
        threading.Thread(target=lambda game=game: found.append(game.check("a assault b").explicit))
        for game in (shared, shared, drillbook.load(scenario))
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(found) == 3 and len(set(found)) == 1, found
"""


def test_threads_that_judge_at_once_agree_and_do_not_crash():
    done = subprocess.run([sys.executable, "-c", TWO_GAMES_AND_A_SHARED_ONE], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_each_thread_prepares_its_own_copy_of_an_area(monkeypatch):
    prepared, area = [], PreparedArea(shapely.box(0, 0, 2, 2))
    monkeypatch.setattr(shapely, "prepare", prepared.append)
    other = threading.Thread(target=area.covers, args=[shapely.Point(1, 1)])
    other.start()
    other.join()
    assert area.covers(shapely.Point(1.999, 1.999))
    assert not area.covers(shapely.Point(2, 2))
    assert not area.covers(shapely.Point(2.001, 2))
    assert len({id(each) for each in (*prepared, area.area)}) == len(prepared) + 1 == 3
