import pytest

from drillbook import InputError, OrderError, kit
from drillbook.model.system import system_of
from tests.plugins.flames_of_war.teams import (
    at,
    broken,
    carriers,
    game_of,
    guns,
    infantry,
    play,
    tanks,
    team,
)


def column(**more):
    return game_of(
        infantry("i", a=(20, 10), b=(23, 10), c=(17, 10)),
        carriers("ht", track=(20, 15), spare=(24, 15)),
        **more,
    )


def riding():
    game = column()
    play(game, "i move: a mount track, b mount track", "end")
    return game


@pytest.mark.parametrize(("y", "breaches"), [(19.5, []), (19.51, ["tactical"])])
def test_a_team_mounts_by_moving_into_contact(y, breaches):
    game = game_of(infantry("i", a=(20, 10)), carriers("ht", track=(20, y)))
    assert broken(game, "i move: a mount track") == breaches
    assert broken(game, "i move: a dash mount ht") == []


def test_a_team_may_walk_up_in_one_step_and_mount_in_the_next():
    ruling = column().check("i move: a to 20 13.5, a mount track")
    assert ruling.legal
    assert ruling.spent == pytest.approx(3.5)


def test_a_transport_carries_only_so_many_and_a_units_name_finds_one_with_room():
    game = column()
    assert broken(game, "i move: a mount track, b mount track") == []
    assert broken(game, "i move: a mount track, b mount track, c mount track") == ["transport"]
    play(game, "i move: a mount track, b mount track, c mount ht")
    assert team(game, "c").pose.at == at(24, 15)


def test_transports_that_share_a_name_are_told_apart_by_their_units():
    game = game_of(
        infantry("i", a=(20, 10)), carriers("near", m1=(20, 13)), carriers("far", m1=(26, 10))
    )
    assert game.check("i move: a mount m1").end.model("a").pose.at == at(20, 13)
    assert game.check("i move: a mount far m1").end.model("a").pose.at == at(26, 10)


def test_no_tank_mounts_and_only_friendly_transports_are_mounted():
    game = game_of(
        infantry("i", a=(20, 10)),
        tanks("u", other=(30, 10)),
        tanks("t", tank=(20, 14)),
        carriers("ht", track=(30, 13)),
        carriers("e", side="red", theirs=(15, 10)),
    )
    assert broken(game, "u move: other mount track") == ["transport"]
    assert broken(game, "i move: a mount tank") == ["transport"]
    assert broken(game, "i move: a mount theirs") == ["transport"]
    with pytest.raises(OrderError, match="did you mean 'track'"):
        game.check("i move: a mount trak")


def test_a_transport_that_takes_on_a_team_waits_a_turn_and_then_carries_it():
    game = column()
    play(game, "i move: a mount track")
    assert broken(game, "ht move: track to 20 20") == ["transport"]
    assert broken(game, "ht blitz: track to 20 18") == ["transport"]
    assert broken(game, "ht move: spare to 24 20") == []
    play(game, "end", "ht move: track to 20 25")
    assert team(game, "a").pose.at == at(20, 25)
    assert not team(game, "a").ground


def test_by_the_option_a_transport_drives_off_at_once():
    game = column(options={"mounting-stops-transport": False})
    play(game, "i move: a mount track", "ht move: track to 20 25")
    assert team(game, "a").pose.at == at(20, 25)


def test_dismounting_is_measured_from_the_hull():
    game = riding()
    assert broken(game, "i move: a dismount to 20 24") == []
    assert broken(game, "i move: a dismount to 20 24.01") == ["tactical"]
    assert broken(game, "i move: a dismount dash to 7.5 15, b dismount to 12 17") == []
    assert broken(game, "i move: a dismount to 20 15") == ["overlap"]
    play(game, "i move: a dismount to 11.5 15", "ht move: track to 20 25")
    assert team(game, "a").pose.at == at(11.5, 15)
    assert "mounted" not in team(game, "a").marks


@pytest.mark.parametrize("first", ["ht move: track to 20 18", "ht blitz: track to 20 18"])
def test_a_team_dismounts_before_its_transport_moves(first):
    game = column(dice=[6])
    play(game, "i move: a mount track", "end", first)
    assert broken(game, "i move: a dismount to 16 18") == ["transport"]


def test_a_passenger_must_dismount_and_only_a_passenger_can():
    game = riding()
    assert broken(game, "i move: a to 18 18") == ["transport"]
    assert broken(game, "i move: c dismount to 17 12") == ["transport"]


def test_the_same_rules_hold_for_a_transport_in_the_passengers_own_unit():
    unit = infantry("i", a=(20, 10))
    card = {"type": "tank", "passengers": 1}
    unit["models"].append({"name": "jeep", "at": [20, 14], "profile": card})
    game = game_of(unit)
    assert broken(game, "i move: a mount jeep, jeep to 20 18") == ["transport"]
    assert game.check("i move: jeep to 20 18, a mount jeep").spent == pytest.approx(7)
    play(game, "i move: a mount jeep", "end")
    assert broken(game, "i move: a dismount to 15 14, jeep to 20 18") == []
    assert broken(game, "i move: jeep to 20 18, a dismount to 15 14") == ["transport"]


def test_a_passengers_command_is_measured_from_its_transport():
    game = riding()
    assert game.check("i move: c to 12.5 15 facing 0").end.model("c").marks == {"moved"}
    assert "out-of-command" in game.check("i move: c to 12.49 15 facing 0").end.model("c").marks


def test_the_rest_follow_their_leader_in_and_out():
    game = column()
    play(game, "i move: a mount ht, rest follow")
    assert not game.unit("i").ground
    play(game, "end", "i move: a dismount to 20 21, rest follow")
    assert len(game.unit("i").ground) == 3


@pytest.mark.parametrize("loss", ["ht lose track", "ht mark destroyed"])
def test_passengers_get_out_of_a_wreck(loss):
    game = riding()
    play(game, loss)
    a, b = team(game, "a"), team(game, "b")
    assert a.pose.at == at(20, 15)
    assert b.ground
    assert not kit.overlaps(a, b)


def test_a_lost_passenger_frees_its_seat():
    game = riding()
    assert broken(game, "i move: c mount track") == ["transport"]
    play(game, "i lose b")
    assert broken(game, "i move: c mount track") == []


def test_unmarking_does_not_get_a_passenger_out():
    game = riding()
    play(game, "force i unmark off-table")
    assert not team(game, "a").ground


def test_the_ruling_says_which_transport_is_mounted_and_a_guide_shows_it():
    game = column()
    assert "spare of ht takes on b" in play(game, "i move: b mount ht").remarks[0].message
    guides = {
        each.label: each for each in system_of(game.position).guides(game.position, game.unit("i"))
    }
    assert kit.covers(guides["riding in"].ground, team(game, "spare"))


def test_the_rest_follow_on_foot_once_the_seats_are_taken():
    platoon = infantry("i", a=(20, 10), b=(23, 10), c=(17, 10))
    game = game_of(platoon, carriers("ht", track=(20, 15)))
    play(game, "i move: a mount ht, rest follow")
    assert ["mounted" in each.marks for each in game.unit("i").models] == [True, True, False]
    assert team(game, "c").pose.at == at(17, 13.5)


def started(mounted, kind=infantry):
    riders = kind("i", a=(20, 15), b=(20, 15), c=(20, 15), more={"mounted": mounted})
    return game_of(riders, carriers("ht", track=(20, 15), spare=(24, 15)))


def test_a_unit_may_start_mounted_and_its_transports_move_at_once():
    game = started("HT")
    play(game, "ht move: spare to 24 20")
    assert [each.pose.at for each in game.unit("i").models] == [(20, 15), (20, 15), (24, 20)]
    assert broken(game, "i move: a dismount to 20 24") == []
    assert broken(game, "i move: c dismount to 24 24") == ["transport"]


@pytest.mark.parametrize(
    ("mounted", "kind", "cause"),
    [
        ("track", infantry, "room for 2 of its 3 teams"),
        ("lorry", infantry, "no friendly transport"),
        ("ht", guns, "room for 2 of its 3 teams"),
        ("ht", tanks, "only infantry and guns"),
    ],
)
def test_a_unit_that_cannot_start_mounted_is_told_why(mounted, kind, cause):
    with pytest.raises(InputError, match=cause):
        started(mounted, kind)


def test_followers_of_a_leader_with_no_path_are_ruled_on():
    game = game_of(carriers("ht", track=(20, 15), spare=(40, 15)))
    assert not game.check("ht move: track mount track, rest follow").legal
