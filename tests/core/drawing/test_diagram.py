import re
from xml.etree import ElementTree

import pytest
import shapely

import drillbook
from drillbook.drawing import styles
from drillbook.drawing.chart import Series, chart
from drillbook.drawing.diagram import Panel, draw_diagram, draw_panels
from drillbook.drawing.layers import area_layer
from drillbook.drawing.moves import moves_of, turns_of
from drillbook.game import save_file_of
from tests.tables import BUILT_IN, block, game_of, rock

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["Orcs & <Goblins>", "=1+1", "<script>alert(1)</script>", "槍兵 ]]>"]


def words(picture):
    return [each.text for each in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def blocks(picture, fill):
    """The box in pixels of each outline drawn in a fill."""
    groups = ElementTree.fromstring(picture).iter(f"{SVG}g")
    for group in (each for each in groups if each.get("fill") == fill):
        numbers = [float(n) for n in re.findall(r"-?[\d.]+", group[0].get("d"))]
        yield min(numbers[::2]), min(numbers[1::2]), max(numbers[::2]), max(numbers[1::2])


BLUE = styles.side_colours(["blue"])[0].fill


def test_a_unit_is_drawn_to_scale_with_north_up():
    game = game_of(block("a", (20, 10)), table="100x50")
    # 1028 less two margins of 14 is 10 pixels to the centimetre, and the block is 4 by 2.
    assert list(blocks(draw_diagram(game.position, width=1028), BLUE)) == [(180, 390, 220, 410)]


def test_the_scale_bar_is_as_long_as_it_says():
    picture = draw_diagram(game_of(table="100x50").position, width=1028)
    assert "5 cm" in words(picture)
    assert "M1 6h50m" in picture


def test_a_move_shows_its_start_its_end_and_each_steps_cost():
    game = game_of(block("a", (20, 10)), table="100x50")
    ruling = game.check("a march: forward 8, pivot right 90, forward 6")
    picture = draw_diagram(game.position, rulings=[ruling], width=1028)
    assert list(blocks(picture, "#fff")) == [(180, 390, 220, 410)]
    assert list(blocks(picture, BLUE)) == [(250, 300, 270, 340)]
    assert {"forward 8 cm", "pivot 5 cm", "forward 6 cm"} <= set(words(picture))
    assert "forward 8 + pivot 5 + forward 6 = 19 of 20 cm" in words(picture)


def test_a_refused_move_leaves_the_unit_and_names_the_rule_at_the_obstacle():
    game = game_of(block("a", (20, 10)), table="100x50", terrain=[rock("crag", (20, 16), 2)])
    picture = draw_diagram(game.position, rulings=[game.check("a move: forward 9")], width=1028)
    assert list(blocks(picture, BLUE)) == [(180, 390, 220, 410)]
    assert list(blocks(picture, styles.REFUSED["fill"])) == [(180, 300, 220, 320)]
    assert {"impassable", "in the way", "Refused: a move: forward 9"} <= set(words(picture))


def test_the_legend_explains_only_what_is_in_view():
    game = game_of(block("a", (20, 10)), terrain=[rock("crag", (80, 80), 2)])
    reach = [area_layer("reach", shapely.box(15, 10, 25, 20), "march")]
    assert "impassable" in words(draw_diagram(game.position, layers=reach))
    cropped = words(draw_diagram(game.position, layers=reach, crop="action"))
    assert "reach: march" in cropped
    assert not {"impassable", "crag"} & set(cropped)


@pytest.mark.parametrize(("radius", "pixels"), [(0.01, 8), (1, 20)])
def test_a_reach_that_is_only_a_speck_is_drawn_as_a_dot(radius, pixels):
    """At 10 pixels to the centimetre, a speck gains 4 on each side, and an area none."""
    game = game_of(block("a", (20, 10)), table="100x50")
    reach = [area_layer("reach", shapely.Point(50, 25).buffer(radius), "dial")]
    picture = ElementTree.fromstring(draw_diagram(game.position, layers=reach, width=1028))
    shaded = next(each for each in picture.iter() if each.get("fill") == styles.reach(0)["fill"])
    path = next(each.get("d") for each in shaded.iter() if each.get("d"))
    across = [float(n) for n in re.findall(r"-?[\d.]+", path)][::2]
    assert max(across) - min(across) == pytest.approx(pixels, abs=0.5)


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text(name):
    game = game_of(block(name, (20, 10), side=name), terrain=[rock(name, (60, 60), 9)], title=name)
    assert words(game._repr_svg_()).count(name) == 4
    lines = chart([1, 2], [Series(name, [1, 2])], title=name, across=name, up=name)
    assert words(lines).count(name) == 4


def test_a_control_character_does_not_spoil_the_file():
    assert "a b" in words(draw_diagram(game_of().position, title="a\x07b"))


@pytest.mark.parametrize("sides", [("blue", "red"), ("red", "blue"), ("elves", "orcs")])
def test_two_sides_differ_in_tone_as_well_as_colour(sides):
    def grey(colour):
        red, green, blue = bytes.fromhex(colour[1:])
        return (0.299 * red + 0.587 * green + 0.114 * blue) / 255

    first, second = (grey(colours.fill) for colours in styles.side_colours(sides))
    assert first - second > 0.25


def test_a_sheet_draws_inches_and_centimetres_at_one_true_scale():
    metric = game_of(block("a", (20, 20), base="1x1in"))
    unit = {"name": "a", "side": "blue", "at": [20, 20], "base": "2x2in", "profile": {"move": 4}}
    imperial = drillbook.load({"system": "warhammer-6", "units": [unit]})
    panels = [Panel("", game.position, bounds=(10, 10, 30, 30)) for game in (metric, imperial)]
    first, second = (box[2] - box[0] for box in blocks(draw_panels(panels), BLUE))
    assert first == pytest.approx(second, abs=0.11)


def test_a_games_moves_keep_refused_orders_and_leave_it_as_it_was():
    orders = ["a back 6", "a back 5", "end", "r back 1"]
    game = game_of(block("a", (20, 20)), block("r", (20, 60), "red"), orders=orders)
    end = game.position
    moves = moves_of(save_file_of(game))
    assert [(move.ruling.legal, move.after.unit("a").pose.y) for move in moves[:2]] == [
        (False, 20),
        (True, 15),
    ]
    assert [len(turn) for turn in turns_of(moves)] == [3, 1]
    assert game.position == end


def test_a_gap_in_a_line_is_left_open():
    picture = chart([1, 2, 3, 4, 5], [Series("a", [1, 2, None, 4, 5])], title="", across="", up="")
    line = next(p for p in ElementTree.fromstring(picture).iter() if p.get("stroke-dasharray"))
    assert line.get("d").count("M") == 2


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_battle_shows_itself_with_every_unit_named(system):
    game = drillbook.load(f"{system}/battle")
    named = {unit.name for unit in game.position.units if unit.ground}
    assert named <= set(words(game._repr_svg_()))


def test_a_crowded_table_names_its_largest_pieces_and_says_so():
    woods = [
        {"kind": "wood", "at": [2 + n % 30 * 2, 2 + n // 30 * 2], "size": 1.5} for n in range(300)
    ]
    woods[-1] |= {"name": "Great Wood", "size": 9}
    table = {"system": "warstrike", "table": "72x48"}
    few, many = (
        draw_diagram(drillbook.load(table | {"terrain": some}).position)
        for some in (woods[-100:], woods)
    )
    assert few.count(">wood ") == 99
    assert "left out" not in few
    assert many.count(">wood ") < 200
    assert ">Great Wood<" in many
    assert "some names are left out" in many


def test_a_crowded_table_has_tags_on_the_bases_and_the_names_under_it():
    names = [f"Goblin Wolf Riders {n}" for n in range(1, 16)]
    units = [block(name, (6 * n, 10)) for n, name in enumerate(names, 1)]
    picture = draw_diagram(game_of(*units, table="100x50").position, width=1028)
    texts = list(ElementTree.fromstring(picture).iter(f"{SVG}text"))
    assert [words(picture).count(each) for each in ("G2", names[1])] == [2, 1]
    tag, name = (next(t for t in texts if t.text == each) for each in ("G2", names[1]))
    # The second block's middle is 120 pixels across and 400 down, on a table 500 deep.
    assert (float(tag.get("x")), float(tag.get("y"))) == pytest.approx((120, 400), abs=5)
    assert float(name.get("y")) > 500


def test_an_objective_is_named_once_on_the_table_even_where_terrain_shares_its_name():
    places = {"mill": (20, 20), "ford": (60, 20), "crag": (20, 80)}
    mission = {"objectives": [{"name": n, "at": at, "radius": 6} for n, at in places.items()]}
    terrain = [rock("mill", (22, 20), 8), rock("crag", (80, 80), 8)]
    picture = draw_diagram(game_of(terrain=terrain, mission=mission).position)
    assert [words(picture).count(each) for each in (*places, "objective")] == [1, 1, 2, 1]
