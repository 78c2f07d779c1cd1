import math

import pytest

from drillbook.compare import find_differences, find_rulesets
from drillbook.compare.differences import ruling_differences, shared_examples
from drillbook.compare.near_limits import examples_near_limits
from drillbook.compare.rulesets import Ruleset
from drillbook.errors import PluginError


def differences(*specs):
    return find_differences(
        [find_rulesets([each])[0] for each in specs], [], lambda *_: None, explore=True
    ).differences


def test_a_difference_is_told_once_on_the_barest_table_that_shows_it():
    found = differences("warstrike", "warstrike:quick-roads=false")
    assert [each.title for each in found if each.kind == "reach"] == ["On a road: move"]


def test_no_table_or_example_sets_a_game_apart_from_itself():
    assert differences("warstrike", "warstrike") == []


def test_a_rule_example_shows_what_no_reach_does():
    pair = find_rulesets(["warhammer-6", "warhammer-6:wheel=chord"])
    examples = [each for each in shared_examples(pair) if each.title.endswith(" wheel-cost")]
    (found,) = ruling_differences(pair, examples)
    costs = [each.ruleset.load(each.scenario).log[-1].spent for each in found.verdicts]
    assert costs == pytest.approx([5 * 3.1416 / 2, 5 * 2**0.5], abs=0.001)


@pytest.mark.parametrize("other", [1.95, 2.05])
def test_an_example_is_moved_to_a_limit_that_it_stands_too_far_from(other):
    pair = find_rulesets(["warstrike", f"warstrike:fight-range={other}"])
    examples = [each for each in shared_examples(pair) if each.title.endswith("who-fights")]
    assert ruling_differences(pair, examples) == []
    found = next(
        found
        for example in examples_near_limits(pair, examples)
        for found in ruling_differences(pair, [example])
    )
    boss, axe, *_ = pair[0].load(found.verdicts[0].scenario).unit("raiders").models
    assert min(2, other) < math.dist(boss.pose.at, axe.pose.at) - 1 <= max(2, other) + 0.01


def test_a_search_that_finds_nothing_else_goes_on_to_the_limits():
    (found,) = differences("warstrike", "warstrike:fight-range=3")
    assert found.title.startswith("The example who-fights, with")


def test_an_option_with_several_values_is_typed_as_in_a_scenario():
    (ruleset,) = find_rulesets(["flames-of-war:terrain-chart={wood: open, wall: open},points=9"])
    options = ruleset.make_system().options
    assert (options.terrain_chart.wood, options.terrain_chart.wall) == ("open", "open")
    assert options.points == 9


def test_examples_that_never_read_the_option_are_not_moved():
    pair = find_rulesets(["warstrike", "warstrike:fight-range=3"])
    examples = [each for each in shared_examples(pair) if each.title.endswith(" advance")]
    assert examples
    assert list(examples_near_limits(pair, examples)) == []


@pytest.mark.parametrize(
    ("option", "example"),
    [
        ("reserves=immediate", "reserves"),
        ("deep-reserves=true", "deep-reserves"),
        ("any-transport-tows=false", "any-transport-tows"),
    ],
)
def test_an_examples_own_option_does_not_hide_the_default(option, example):
    pair = find_rulesets(["flames-of-war", f"flames-of-war:{option}"])
    examples = [each for each in shared_examples(pair) if each.title.endswith(f" {example}")]
    (found,) = ruling_differences(pair, examples)
    assert {each.says.split(";")[0] for each in found.verdicts} == {"legal", "refused"}


def test_unrelated_games_share_no_examples():
    assert shared_examples(find_rulesets(["warhammer-6", "ninth-age"])) == []


def test_a_broken_plugin_is_not_said_to_agree():
    with pytest.raises(PluginError, match="no luck"):
        find_differences([Ruleset("gone", error="no luck")] * 2, [], print, explore=True)
