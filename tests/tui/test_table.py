import pytest
from rich.cells import cell_len
from shapely import box
from textual.app import App

import drillbook
from drillbook.drawing.layers import area_layer, ruling_layers, terrain_layers, unit_layers
from drillbook_tui.widgets.table import TableView
from drillbook_tui.widgets.table.painter import TerminalPainter
from drillbook_tui.widgets.table.viewport import Viewport
from tests.tables import BUILT_IN, block, game_of, rock
from tests.tui.driving import in_app

VIEW = Viewport(columns=40, rows=20, scale=1, centre=(20, 20))


def strips(position, extra=(), view=VIEW, plain=False):
    layers = [*terrain_layers(position), *unit_layers(position), *extra]
    return TerminalPainter(view, plain).paint(position.size, layers, None)


def picture(*args, **options):
    return [strip.text for strip in strips(*args, **options)]


def dots(rows):
    """The place of each braille dot, in a picture of `VIEW`."""
    bits = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
    return {
        (column + across / 2 + 0.25, 40 - 2 * row - down / 2 - 0.25)
        for row, text in enumerate(rows)
        for column, glyph in enumerate(text)
        for n, (across, down) in enumerate(bits)
        if 0 <= ord(glyph) - 0x2800 < 256 and (ord(glyph) - 0x2800) >> n & 1
    }


def square(**more):
    return game_of(block("a", [20.2, 20.2], models=1, files=1, base="16x16", **more)).position


def test_a_cell_is_one_scale_wide_and_two_deep():
    assert VIEW.point_at(0, 0) == (0.5, 39)
    assert VIEW.cell_of((39.9, 0.1)) == (39, 19)


def test_a_base_is_drawn_within_a_dot_of_where_it_stands():
    xs, ys = zip(*dots(picture(square())), strict=True)
    assert (min(xs), max(xs), min(ys), max(ys)) == pytest.approx((12.2, 28.2) * 2, abs=0.25)


@pytest.mark.parametrize(("facing", "heavier"), [(0, "north"), (180, "south")])
def test_the_front_edge_is_the_heavier(facing, heavier):
    found = dots(picture(square(facing=facing)))
    edges = {"north": sum(y > 27 for _, y in found), "south": sum(y < 13.4 for _, y in found)}
    assert edges.pop(heavier) > 1.5 * edges.popitem()[1]


def test_side_facing_and_terrain_are_told_apart_without_colour():
    units = block("ours", [10, 8], facing=90), block("theirs", [28, 30], "red", 180)
    text = "".join(picture(game_of(*units, terrain=[rock("crag", [28, 10], 14)]).position))
    assert all(each in text for each in ("●ours→", "◇theirs↓", "▲", "crag"))


def test_a_loose_units_leader_is_starred():
    position = drillbook.load("warstrike/first-steps").position
    leader = position.units[0].leader.pose.at
    assert picture(position, view=Viewport(41, 21, 0.3, leader))[10][20] == "★"


def test_a_refused_ghost_and_its_obstacle_are_marked_without_colour():
    game = game_of(block("a", [20, 6]), terrain=[rock("crag", [20, 20], 6)])
    ruling = game.check("a move: forward 13")
    text = "".join(picture(game.position, ruling_layers(game.position, ruling)))
    assert "✗" in text
    assert "impassable" in text


def test_a_threat_is_shaded_more_deeply_where_the_odds_are_higher():
    areas = [(0.9, box(0, 0, 10, 40)), (0.3, box(0, 0, 20, 40))]
    layers = [area_layer("threat", area, "", chance) for chance, area in areas]
    row = strips(square(), layers)[1]
    high, low, none = (next(iter(row.crop(x, x + 1))).style.bgcolor.triplet for x in (5, 15, 25))
    assert high.red > low.red > none.red


@pytest.mark.parametrize("system", BUILT_IN)
def test_the_fallback_is_all_ascii(system):
    position = drillbook.load(f"{system}/battle").position
    view = Viewport(100, 36, position.size[0] / 98, (position.size[0] / 2, position.size[1] / 2))
    braille, plain = (picture(position, view=view, plain=each) for each in (False, True))
    assert "".join(plain).isascii()
    dotted = [
        shown
        for glyph, shown in zip("".join(braille), "".join(plain), strict=True)
        if "\u2800" < glyph <= "\u28ff"
    ]
    # Hatching is left out, but every outline is still there.
    assert dotted.count(" ") < 0.2 * len(dotted)


@pytest.mark.parametrize("scale", [0.001, 0.3, 1, 50])
@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (7, 3), (40, 20)])
def test_every_row_is_as_wide_as_the_view_even_with_wide_characters(columns, rows, scale):
    game = game_of(block("足軽の槍隊", [20, 20]), block("侍", [24, 20], "red"))
    lines = picture(game.position, view=Viewport(columns, rows, scale, (21, 20)))
    assert [cell_len(line) for line in lines] == [columns] * rows


class Host(App):
    def compose(self):
        self.seen = []
        yield TableView((79, 47))

    def on_table_view_clicked(self, event):
        self.seen.append(event.point)

    def on_table_view_dragged(self, event):
        self.seen.append((event.start, event.point, event.done))


@in_app
async def test_the_mouse_clicks_pans_and_drags_in_the_tables_own_measure():
    app = Host()
    async with app.run_test(size=(80, 24)) as pilot:
        table = app.query_one(TableView)

        async def drag(start, end):
            await pilot.mouse_down(table, start)
            await pilot.hover(table, end)
            await pilot.mouse_up(table, end)
            await pilot.pause()

        await pilot.click(table, (10, 3))
        await pilot.pause()
        assert app.seen == [(10, 40.5)]
        table.zoom(2, about=(10, 40.5))
        assert table.viewport.point_at(10, 3) == pytest.approx((10, 40.5))
        await drag((30, 10), (20, 10))
        assert table.viewport.point_at(0, 3) == pytest.approx((10, 40.5))
        table.zoom(-5)
        table.grabs = lambda point: True
        await drag((10, 3), (15, 4))
        assert app.seen[-1] == ((10, 40.5), (15, 38.5), True)
