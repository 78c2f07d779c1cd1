import base64
import csv
import io
import json
import math
import re
from html.parser import HTMLParser
from importlib.metadata import EntryPoint
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from shapely import Point, get_parts
from shapely.geometry import shape

from drillbook import load
from drillbook.compare import rulesets
from drillbook.registry.catalogue import Catalogue
from drillbook_tui.cli import main
from tests.tables import BUILT_IN, block

NAMES = ["Orcs & <Goblins>", "=1+1", "[bold]a|b[/]"]


def compare(*args, input=None):
    return CliRunner().invoke(main, ["compare", *args], input=input, catch_exceptions=False)


def written(form, *args, input=None):
    result = compare(*args, "--format", form, input=input)
    assert result.exit_code == 0, result.stderr
    return result.stdout


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.words, self.links = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for key, value in attrs if key in ("src", "href")]

    def handle_data(self, data):
        self.words.append(data)

    def pictures(self):
        found = (link.partition(",")[2] for link in self.links if link.startswith("data:image"))
        return [ElementTree.fromstring(base64.b64decode(each)) for each in found]


def test_one_game_is_compared_with_itself_under_another_option():
    report = json.loads(
        written("json", "warhammer-6", "Warhammer-6:wheel=chord", "--drill", "wheel")
    )
    results = report["drills"][0]["results"]
    assert [each["system"] for each in results] == ["warhammer-6", "warhammer-6:wheel=chord"]
    costs = [each["distance"] for each in results]
    assert costs == pytest.approx([2.5 * math.pi, 5 * math.sqrt(2)], abs=1e-4)


def test_the_table_gives_turns_distance_share_chance_limit_and_orders():
    line = written("text", "ninth-age", "--drill", "furthest").splitlines()[2]
    assert line.split() == [
        "ninth-age",
        "1",
        "8.00",
        "in",
        "2.00",
        "100%",
        "snake-distance",
        "march",
    ]


def test_rules_are_set_side_by_side_from_the_plugins_own():
    (topic,) = json.loads(written("json", "--topic", "turning"))["topics"]
    assert set(BUILT_IN) <= set(topic["rules"])
    assert "pivot" in [rule["id"] for rule in topic["rules"]["small-table"]]


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text_in_every_output(name):
    scenario = json.dumps(
        {"system": "small-table", "title": name, "units": [block(name, (20, 20))]}
    )
    args = ("small-table", "--scenario", "-", "--unit", name, "--to", "20", "24")
    text, data, table, markdown, html, svg = (
        written(form, *args, input=scenario)
        for form in ("text", "json", "csv", "markdown", "html", "svg")
    )
    title = f"{name}: {name}"
    assert title in text
    assert json.loads(data)["drills"][0]["title"] == title
    (row,) = csv.DictReader(io.StringIO(table))
    assert row["title"] == ("'" + title if name[0] == "=" else title)
    _, heading, *_ = (line for line in markdown.splitlines() if line.startswith("## "))
    assert re.sub(r"\\(.)", r"\1", heading) == f"## {title}"
    assert not re.search(r"(?<!\\)[<&|\[]", heading)
    page = Page(html)
    assert title in page.words
    assert "goblins" not in page.tags
    for picture in (ElementTree.fromstring(svg), *page.pictures()):
        assert name in picture.itertext()


def test_the_page_needs_nothing_outside_itself():
    page = Page(written("html", "small-table", "--drill", "furthest", "--drill", "road"))
    assert len(page.pictures()) == 2
    assert all(link.startswith(("data:", "#")) for link in page.links)
    assert not page.tags & {"script", "link"}


@pytest.mark.parametrize(
    ("view", "form"),
    [
        (view, form)
        for view in (
            "--drill furthest",
            "--reach --drill furthest",
            "--sweep frontage=4,5",
            "--rules",
        )
        for form in ("text", "json", "csv", "markdown", "html", "svg")
        if (view, form) != ("--rules", "svg")
    ],
)
def test_a_broken_plugin_appears_with_its_reason_and_stops_nothing(view, form, monkeypatch):
    points = [("small-table", "drillbook_small_table"), ("gone", "mislaid_module")]
    installed = Catalogue(EntryPoint(name, module, "drillbook") for name, module in points)
    monkeypatch.setattr(rulesets, "plugin_catalogue", lambda: installed)
    output = written(form, *view.split())
    assert "gone" in output
    assert "mislaid" in output
    assert "small-table" in output or "Small Table" in output


def test_a_second_sweep_is_played_too():
    sweeps = ("--sweep", "frontage=2,3", "--sweep", "aim.wheel=30,60")
    report = json.loads(written("json", "ninth-age", *sweeps))
    assert [each["key"] for each in report["sweeps"]] == ["frontage", "aim.wheel"]


@pytest.mark.parametrize("form", ["text", "csv", "markdown", "html", "svg"])
def test_a_diff_is_written_in_every_format(form):
    games = ("warstrike", "warstrike:quick-roads=false")
    output = written(form, *games, "--diff", "--drill", "road", "--drill", "furthest")
    assert "quick-roads=false" in output
    assert "Furthest move" not in output


def test_a_game_does_not_differ_from_itself():
    report = json.loads(written("json", "warstrike", "warstrike", "--diff", "--drill", "road"))
    assert report["differences"] == []


def test_a_second_pivot_is_found_and_saved_as_two_scenarios(tmp_path):
    games = ("small-table", "small-table:pivots=2")
    args = ("--diff", "--drill", "furthest", "--save", str(tmp_path))
    (found,) = json.loads(written("json", *games, *args))["differences"]
    one, two = (shape(each["area"]) for each in found["results"])
    assert (found["kind"], two.area > 1.3 * one.area) == ("reach", True)
    refused, legal = (
        load(tmp_path / f"difference-1.{n}.yaml") for n in (games[0], "small-table_pivots_2")
    )
    assert (len(refused.log), len(legal.log)) == (0, 1)
    assert [b.rule.id for b in refused.check(legal.log[0].order).breaches] == ["pivot"]
    end = Point(legal.unit("troops").pose.at)
    assert two.contains(end)
    assert not one.contains(end)


def test_saved_results_run(tmp_path):
    compare("small-table", "--drill", "fall-back", "--drill", "road", "--save", str(tmp_path))
    (path,) = tmp_path.iterdir()
    assert path.name == "fall-back.small-table.yaml"
    assert CliRunner().invoke(main, ["run", str(path)]).exit_code == 0


def test_a_files_ending_gives_its_format(tmp_path):
    compare("ninth-age", "--sweep", "frontage=2..4", "-o", str(tmp_path / "a.csv"))
    rows = csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text()))
    assert [float(row["distance"]) for row in rows] == pytest.approx([2, 3, 4])


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("ninth-ag", "did you mean 'ninth-age'"),
        ("warhammer-6:weel=chord", "did you mean 'wheel'"),
        ("warhammer-6:wheel", "OPTION=VALUE"),
        ("--drill wod", "did you mean 'wood'"),
        ("--drills nowhere.yaml", "nowhere.yaml"),
        ("--sweep frontage", "is not a sweep"),
        ("--sweep frontage=8..2", "rising"),
        ("--sweep frontage=0..2", "more than 0"),
        ("--sweep frontge=1..2", "did you mean 'frontage'"),
        ("--sweep options.wheels=1..2", "did you mean 'wheel'"),
        ("--scenario small-table/battle", "needs a --unit"),
        ("--scenario small-table/battle --unit pike", "did you mean 'pikes'"),
        ("--scenario small-table/battle --unit pikes --to 1 north", "not a length"),
        ("--unit pikes", "need a --scenario"),
        ("--format svg", "one picture"),
        ("--rules --reach --format csv", "one table"),
        ("--rules --drill wheel", "play no drill"),
        ("-o table.xls", ".csv"),
        ("small-table --diff", "two games"),
        ("small-table ninth-age --diff --rules", "does not go with"),
        ("--screen", "needs a terminal"),
    ],
)
def test_bad_input_is_told_before_any_work(args, cause):
    result = compare(*args.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_reachs_outer_rings_run_anticlockwise_as_geojson_asks():
    report = json.loads(written("json", "small-table", "--reach", "--drill", "furthest"))
    areas = [shape(each["area"]) for each in report["reach"][0]["results"][0]["reach"]]
    assert {part.exterior.is_ccw for part in get_parts(areas)} == {True}
