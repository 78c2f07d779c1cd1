"""Seeded tables with terrain, a friend and an enemy close to one unit, and orders for it."""

import math
import random

import shapely

import drillbook
from drillbook.authoring.random_orders import random_order
from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Pose, angle_between
from drillbook.orders.vocabulary import terrain_of
from drillbook.orders.wordings import wordings
from drillbook.search.asking import open_moves
from drillbook.search.plan import find_plan

HORSE = {"base": "1x2in", "models": 5, "files": 5}
ODD_TROOPS = {
    "ninth-age": {
        "light": {**HORSE, "profile": {"mobility": 8, "charge": 8}, "traits": ["light-troops"]},
        "flyer": {"base": "2x2in", "profile": {"mobility": 7, "charge": 7}, "traits": ["fly"]},
    },
    "warhammer-6": {
        "light": {**HORSE, "profile": {"move": 8}, "traits": ["fast-cavalry"]},
        "loose": {"base": "20x20mm", "models": 6, "profile": {"move": 4, "type": "skirmishers"}},
        "monster": {"base": "2x2in", "profile": {"move": 6, "type": "monster"}},
    },
}


def troops_of(name):
    """A game's standard troops, and those that move by rules of their own."""
    return {**drillbook.installed(name).troops, **ODD_TROOPS.get(name, {})}


def crowded(name, troop, seed):
    """A game whose unit `u` has things in its way. Layouts that overlap are drawn again."""
    system, rng = drillbook.installed(name), random.Random(f"{name} {troop} {seed}")
    troops = troops_of(name)
    inch = convert(1, "in", system.measure)
    start = Pose(30 * inch, rng.choice((5, 20, 20)) * inch, rng.uniform(-60, 60) % 360)

    def near(least, most, spread):
        far = rng.uniform(least, most) * inch
        return list(start.turned(rng.uniform(-spread, spread)).point(ahead=far))

    def piece(n, kind):
        size = f"{rng.uniform(1, 5):.2f}x{rng.uniform(1, 4):.2f}in"
        size = f"{rng.uniform(1, 4):.2f}in" if rng.random() < 0.3 else size
        at, facing = near(3, 9, 100), rng.uniform(0, 90)
        return {"name": f"t{n}", "kind": kind, "at": at, "size": size, "facing": facing}

    def unit(name, side, kind, at, facing):
        return {**troops[kind], "name": name, "side": side, "at": at, "facing": facing}

    for _ in range(50):
        kinds = ["impassable", "impassable", *rng.choices(sorted(terrain_of(system)), k=2)]
        units = [
            unit("u", "blue", troop, list(start.at), start.facing),
            unit("friend", "blue", "foot", near(5, 10, 150), rng.uniform(0, 360)),
            unit("foe", "red", "foot", near(8, 22, 60), rng.uniform(0, 360)),
        ]
        terrain = [piece(n, kind) for n, kind in enumerate(kinds)]
        try:
            game = drillbook.load(
                {"system": name, "table": "60x60in", "terrain": terrain, "units": units}
            )
        except drillbook.InputError:
            continue
        if open_moves(game.position, "u"):
            return game
    raise AssertionError(f"no room for {troop} in {name}")


def aimless_ends(game, rng, count):
    """The legal moves of `u` among the orders that `verify` would make up."""
    askers = {each.manoeuvre.verb: each for each in open_moves(game.position, "u")}
    for _ in range(count):
        text = random_order(rng.choice(list(askers.values())).position, rng)
        asker = next((askers[verb] for verb in askers if text.startswith(f"u {verb}")), None)
        if asker and (ruling := game.check(text)).legal and asker.end(ruling):
            yield text, asker.manoeuvre.verb, asker.end(ruling)


def legal_ends(game, rng, count):
    """Random legal orders for `u`, each with its verb and where it ends. Many go all the way."""
    for asker in open_moves(game.position, "u"):
        every = [wording for form in asker.forms for wording in wordings(form)]
        every = [each for each in every if set(each.blanks) <= {"N", "D", "COUNT", "X Y", "MODEL"}]
        every = [each for each in every if "dismount" not in each.words]
        for _ in range(count):
            steps, stretch = _random_steps(asker, every, rng)
            hopeful = asker.leader or asker.judge(steps + stretch(0.1)).legal
            for share in (1, 0.8, 0.6, 0.45, 0.3, 0.1) if hopeful else ():
                if (ruling := asker.judge(steps + stretch(share))).legal:
                    yield ruling.order, asker.manoeuvre.verb, asker.end(ruling)
                    break


def _random_steps(asker, every, rng):
    inch, start, unit = asker.inch, asker.start, asker.unit
    far = 2.5 * (asker.position.system.basic_move(unit) or 6 * inch) * rng.random() ** 0.5

    def step(wording, length=0.0, to=None, via=()):
        values = {
            "N": round(length, 3),
            "D": round(rng.uniform(0, 360 if wording.faces else wording.form.most or 90), 1),
            "COUNT": max(1, rng.choice((unit.files, unit.ranks)) + rng.randint(-2, 2)),
            "MODEL": asker.leader and asker.leader.name,
            "X Y": to and (round(to[0], 3), round(to[1], 3)),
        }
        return wording.step(*(values[blank] for blank in wording.blanks), via=via)

    if placing := [each for each in every if "X Y" in each.blanks]:
        wording, pose, via = rng.choice(placing), start.turned(rng.uniform(0, 360)), []
        for _ in range(rng.randint(0, 2) * wording.bends):
            pose = pose.shifted(ahead=rng.uniform(0, far / 2)).turned(rng.uniform(-70, 70))
            via.append((round(pose.x, 3), round(pose.y, 3)))
        others = [step(each) for each in every if unit.ranked and "X Y" not in each.blanks]
        others = [each for each in others if rng.random() < 0.5]
        return [], lambda share: [step(wording, 0, pose.point(ahead=far * share), via), *others]
    count = rng.randint(0, 4) if asker.manoeuvre.steps else 0
    steps = [step(rng.choice(every), far * rng.random() / 3) for _ in range(count)]
    steps = list({id(s.form) if s.form.once else id(s): s for s in steps}.values())
    last = rng.choice([each for each in every if "N" in each.blanks] * 3 + every)
    steps = [each for each in steps if not (each.form is last.form and last.form.once)]
    return steps, lambda share: [step(last, far * share)]


def places_in(area, rng, count):
    """Random places in an area, half of them on its outline."""
    if area.is_empty:
        return
    west, south, east, north = area.bounds
    for _ in range(count // 2):
        yield area.boundary.interpolate(rng.random(), normalized=True).coords[0]
    inside = ((rng.uniform(west, east), rng.uniform(south, north)) for _ in range(50 * count))
    found = [place for place in inside if shapely.contains_xy(area, *place)]
    yield from found[: math.ceil(count / 2)]


def outside_the_reach(game, ends):
    """The orders that end more than 0.25 in outside the reach of their verb."""
    areas = {each.move: each.area for each in game.reach("u")}
    inch = convert(1, "in", game.position.measure)
    for order, verb, end in ends:
        beyond = areas[verb].distance(shapely.Point(end.at)) / inch if verb in areas else math.inf
        if beyond > 0.25:
            yield f"{order} ends {beyond:.2f} in outside"


def unplanned(game, rng, count):
    """The places 0.25 in inside a reach to which no plan of its verb goes."""
    inch = convert(1, "in", game.position.measure)
    for each in game.reach("u"):
        for place in places_in(each.area.buffer(-0.25 * inch), rng, count):
            found = find_plan(game.position, "u", place, verbs=[each.move])
            if not found:
                yield f"no {each.move} to {place}: {[b.message for b in found.why_not]}"
            yield from unsound(game, found, place)


def unsound(game, found, place, facing=None):
    """What is wrong with a plan, or with the nearest that it offers, when it is played."""
    if not (offered := found or found.nearest):
        return
    (order,) = offered.orders
    ruling = game.check(order)
    if not game.play(order).legal:
        yield f"{order} is refused"
        return
    game.undo()
    if abs(ruling.spent - offered.spent) > 1e-6 or ruling.chance != offered.chance:
        yield f"{order} costs {ruling.spent}, not {offered.spent}"
    end = ruling.end.anchor
    turn = 0 if facing is None else abs(angle_between(facing, end.facing))
    if found and (math.dist(end.at, place) > game.position.contact or turn > 0.05):
        yield f"{order} ends at {end}, not at {place} facing {facing}"
