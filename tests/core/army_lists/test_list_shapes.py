"""The shapes that real lists have, each with invented names and figures."""

import pytest

from drillbook.army_lists import import_rosters, parse_roster
from drillbook.registry import plugin_catalogue
from tests.core.army_lists.lists import (
    LORD,
    as_json,
    as_xml,
    card,
    entry,
    imported,
    line,
    noted,
    regiment,
    roster,
    stats,
    teams,
)

ON_FOOT = {"tactical": '8"/20cm', "cross": "AUTO"}


def upgrade(name, move, number=1, **more):
    return entry(name, "upgrade", number, lines={name: line(move, 5)}, **more)


def warhammer(*entries):
    game, made = imported("warhammer-6", roster(*entries))
    return [(u.size, u.profile.move, u.profile.type) for u in game.position.units], made


def flames(*entries):
    game, made = imported("flames-of-war", roster(*entries))
    return {u.name: [m.profile.type for m in u.models] for u in game.position.units}, game, made


@pytest.mark.parametrize(
    ("name", "move", "number", "pace"),
    [
        ("Fen Pony", 8, 1, 8),
        ("Fen Pony", 8, 5, 8),
        ("Old Boar", 3, 1, 3),
        ("Loper", 7, 1, 7),
        ("Torchbearer", 6, 1, 4),
        ("Sergeant", 44, 1, 4),
        ("Dervish", "2D6", 1, 4),
        ("Lurchers", 9, 2, 4),
    ],
)
def test_an_upgrade_sets_a_regiments_pace_only_if_it_is_their_mount(name, move, number, pace):
    units, _ = warhammer(regiment("Levy", 5, upgrade(name, move, number)))
    assert units == [(5, pace, "ranked")]


@pytest.mark.parametrize(
    ("rules", "kind"),
    [
        ({"Skirmish": ""}, "skirmishers"),
        ({"Rabble": "They keep no ranks, and so are treated as skirmishers."}, "skirmishers"),
        ({"Skirmish Screen": "They may charge through a screen of skirmishers."}, "ranked"),
        ({"Tiny": "This does not let other skirmishers through."}, "ranked"),
    ],
)
def test_a_unit_skirmishes_only_if_a_rule_says_that_it_does(rules, kind):
    assert warhammer(regiment("Levy", 6, labels=rules))[0] == [(6, 4, kind)]


@pytest.mark.parametrize(
    ("move", "rules", "flight"),
    [(1, {"Fly": ""}, 20), (1, {"Flyers": 'Their flight is cut to 12".'}, 12), ("1 (16)", {}, 16)],
)
def test_a_warhammer_flyer_has_the_trait_and_its_move_on_the_ground(move, rules, flight):
    game, _ = imported(
        "warhammer-6", roster(regiment("Kites", 3, lines={"Kite": line(move)}, labels=rules))
    )
    kites = game.unit("Kites")
    assert (kites.profile.move, kites.profile.type, kites.traits) == (1, "skirmishers", {"fly"})
    assert (kites.profile.flight or 20) == flight


def test_warhammer_traits_are_read_by_their_whole_names():
    parts = [entry("Standard Bearer", "upgrade"), upgrade("Foreman", 4)]
    levy = regiment("Levy", 5, *parts, labels=["Causes Fear", "Hatred (Voles)", "Terror of Mice"])
    earl = entry("Earl", "unit", 1, entry("General", "upgrade"), lines={"E": line(4)}, labels=LORD)
    hulk = entry("Hulk", lines={"Hulk": line(6, W=5)}, labels=["Large Target", "Terror"])
    game, _ = imported("warhammer-6", roster(levy, regiment("Guard", 5, earl), hulk))
    assert game.unit("Levy").traits == {"fear", "standard", "champion"}
    assert [m.name for m in game.unit("Guard").models if "general" in m.marks] == ["Earl"]
    assert (game.unit("Hulk").traits, game.unit("Hulk").profile.wounds) == (
        {"terror", "large-target"},
        5,
    )


def test_ninth_age_traits_and_health_are_read():
    labels = ["Strider (Forest)", "Feigned Flight", "Resolute (2)", "Hidden Lair"]
    brutes = regiment("Brutes", 3, lines={"Brute": stats(6, 6, 8, HP=3)}, labels=labels)
    unit = imported("ninth-age", roster(brutes))[0].unit("Brutes")
    assert unit.traits == {"strider-forest", "feigned-flight"}
    assert (unit.profile.health, unit.profile.resolute) == (3, 2)


def test_a_trait_that_the_referee_does_not_play_is_noted_and_left_out(monkeypatch):
    monkeypatch.setattr(plugin_catalogue().get("warhammer-6"), "traits", ())
    game, made = imported("warhammer-6", roster(regiment("Levy", 5, labels=["Fear"])))
    assert not game.unit("Levy").traits
    assert noted(made, "fear is not played", "Levy")


@pytest.mark.parametrize("kind", ["unit", "upgrade"])
def test_a_detachment_is_a_unit_of_its_own(kind):
    bows = regiment("Bows", 5, lines={"Archer": line(5)}) | {"type": kind}
    assert warhammer(regiment("Pikes", 10, bows))[0] == [(10, 4, "ranked"), (5, 5, "ranked")]


@pytest.mark.parametrize("kind", ["mount", "upgrade"])
def test_riders_with_no_move_of_their_own_are_cavalry_and_not_machines(kind):
    rider = entry("Rider", "model", 6, lines={"Rider": line("-")})
    steed = entry("Loper", kind, 6, lines={"Loper": line(9)})
    assert warhammer(entry("Outriders", "unit", 1, rider, steed))[0] == [(6, 9, "ranked")]


def test_troops_may_be_listed_as_upgrades_or_inside_one():
    lancers = entry("Fen Lancers", "unit", 1, upgrade("Fen Lancer", 4, 6), upgrade("Horse", 8))
    pikemen = entry("Models", "upgrade", 1, entry("Pikeman", "model", 12))
    pikes = entry("Pikes", "unit", 1, pikemen, lines={"Pikeman": line(4)})
    seer = upgrade("Seer", 5, labels=LORD)
    assert warhammer(lancers, pikes, seer)[0] == [
        (6, 8, "ranked"),
        (12, 4, "ranked"),
        (1, 5, "character"),
    ]


def test_a_character_listed_in_a_regiment_starts_there_unless_he_rides_a_monster():
    duke = entry("Duke", lines={"Duke": line(3, 9)}, labels=LORD)
    gryphon = upgrade("Gryphon", 6, labels=["Fly"])
    earl = entry("Earl", "unit", 1, gryphon, lines={"Earl": line(4, 9)}, labels=LORD)
    game, made = imported("warhammer-6", roster(regiment("Pikes", 10, duke, earl)))
    assert [(unit.name, unit.size) for unit in game.position.units] == [("Pikes", 11), ("Earl", 1)]
    (joined,) = (model for model in game.unit("Pikes").models if model.role == "character")
    assert (joined.name, joined.profile.move, joined.profile.ld) == ("Duke", 3, 9)
    assert noted(made, "cannot start in", "Earl")


@pytest.mark.parametrize("written", ['2" (9")', 'Ground 2", Fly 9"', 'Ground: 2" Fly: 9"'])
def test_a_ninth_age_flyer_has_its_speed_in_the_air(written):
    game, _ = imported("ninth-age", roster(entry("Roc", lines={"Roc": stats(written, written, 8)})))
    roc = game.unit("Roc")
    assert (roc.profile.mobility, roc.profile.charge, roc.traits) == (9, 9, {"fly"})


def test_a_round_base_or_a_random_move_does_not_lose_a_ninth_age_unit():
    blob = entry("Blob", lines={"Blob": stats("2D6", 4, "40×40", Base="50Ø")})
    game, made = imported("ninth-age", roster(blob))
    assert game.unit("Blob").profile.mobility == 12
    assert game.unit("Blob").width == game.unit("Blob").depth == pytest.approx(50 / 25.4)
    assert game.unit("Blob").profile.random_movement == 2
    assert noted(made, "moves by 2d6", "Blob")


def platoon(name, *parts, kind="upgrade", number=1, sort="Tank Unit", labels=(), **more):
    return entry(
        name, kind, number, *parts, lines={name.split()[0]: card(**more)}, sort=sort, labels=labels
    )


def counted(name, *parts, number=1):
    return entry(name, "upgrade", number, *parts)


def test_platoons_are_units_whatever_the_list_calls_them():
    company = counted(
        "Badger Company",
        platoon("Badger HQ", counted("2x Badger"), kind="unit"),
        platoon("Badger Platoon", counted("6x Badger", number=2), number=2),
    )
    foot = platoon("Rifle Platoon", counted("7x Rifle team"), sort="Infantry Unit", **ON_FOOT)
    assert [len(types) for types in flames(company, foot)[0].values()] == [2, 6, 6, 7]


def test_platoons_share_their_formations_card():
    company = platoon("Vole Company", counted("Vole Troop", counted("3x Vole")))
    assert flames(company)[0] == {"Vole Troop": ["tank"] * 3}


@pytest.mark.parametrize(
    ("count", "options", "size"),
    [
        ("5x Rifle team, 1x Mortar", ["5x Rifle team", "1x Mortar team"], 6),
        ("5x Rifle team, 1x Mortar team", ["1x Mortar team", "2x Flame team"], 9),
        ("5x Vole (37mm)", ["1x Vole (50mm)"], 5),
        ("1x Vole (37mm)", ["Add 1x Vole (50mm)"], 2),
    ],
)
def test_options_under_a_count_restate_it_or_replace_a_tank_or_add_teams(count, options, size):
    sort = "Infantry Unit" if "team" in count else "Tank Unit"
    units, _, _ = flames(
        platoon("First Platoon", counted(count, *map(counted, options)), sort=sort)
    )
    assert len(units["First Platoon"]) == size


def test_a_vehicle_with_a_card_but_no_count_is_kept_and_noted():
    units, _, made = flames(platoon("Vole Troop", counted("2x Vole"), teams("Stoat", "Stoat")))
    assert units == {"Vole Troop": ["tank"] * 3}
    assert noted(made, "no count for stoat", "Vole Troop")


@pytest.mark.parametrize("seats", ["Passengers 2", "Tractor, Passenger 2", "Passengers: 2"])
def test_men_never_take_a_vehicles_card_and_transports_are_a_unit_with_seats(seats):
    mule = teams("Mule (MG) half-track", "Mule (MG) half-track", "Transport", Notes=seats)
    count = counted("4x MG team, 2x Mule (MG) half-track", mule)
    units, game, _ = flames(platoon("Foot Platoon", count, sort="Infantry Unit", **ON_FOOT))
    assert units == {"Foot Platoon": ["infantry"] * 4, "Foot Platoon transport": ["tank"] * 2}
    assert [model.profile.passengers for model in game.position.units[1].models] == [2, 2]


@pytest.mark.parametrize(
    ("option", "horse", "rules", "move"),
    [
        ("Lance", "Horse", {}, 8),
        ("Barding", "Horse", {}, 7),
        ("Horse with Barding", "Horse", {}, 7),
        ("Barding", "Barded Horse", {}, 8),
        ("Glass Barding", "Horse", {}, 8),
        ("Barding", "Horse", {"Sturdy": "Its barding brings no penalty to movement."}, 8),
        ("Barding", "Horse", {"Sturdy": "Woods bring no penalty to movement."}, 7),
    ],
)
def test_barding_takes_an_inch_off_unless_it_may_be_free(option, horse, rules, move):
    lines = {"Knight": line(4), horse: line(8)}
    knights = regiment("Knights", 5, entry(option, "upgrade"), lines=lines, labels=rules)
    assert imported("warhammer-6", roster(knights))[0].unit("Knights").profile.move == move


@pytest.mark.parametrize(
    "unit",
    [
        regiment("Steppe Horsemen", 5, lines={"Rider": line(4)}),
        entry(
            "King", "unit", 1, upgrade("Chariot", "-"), lines={"King": line(4)}, labels=["Lords"]
        ),
    ],
)
def test_riders_are_not_given_their_own_move_when_the_list_lacks_their_mounts(unit):
    made = import_rosters([parse_roster(as_json(roster(unit)), "list")], "warhammer-6")
    assert made.data["units"][0]["profile"]["move"] == "FILL IN"


def test_a_winged_mount_flies_a_range_is_dice_and_a_cannon_is_a_machine():
    game, made = imported(
        "warhammer-6",
        roster(
            regiment("Sky Guard", 3, upgrade("Pegasus", 8)),
            regiment("Hoppers", 5, lines={"Imp": line(4), "Toad": line("2-12")}),
            entry("Fire Cannon", lines={"Fire Cannon": line(5)}),
        ),
    )
    assert "fly" in game.unit("Sky Guard").traits
    assert noted(made, "taken to fly", "Sky Guard")
    assert game.unit("Hoppers").profile.move == "2D6"
    assert game.unit("Fire Cannon").profile.type == "war-machine"


def test_wounds_are_a_riders_on_a_steed_and_two_characters_in_an_entry_stand_apart():
    twins = [entry(name, "model", lines={name: line(4, W=2)}) for name in ("Ash", "Elm")]
    steed = entry("Horse", "mount", lines={"Horse": line(8, W=1)})
    game, _ = imported(
        "warhammer-6",
        roster(
            regiment("Brutes", 3, lines={"Brute": line(6, W=3)}),
            entry("Earl", "unit", 1, steed, lines={"Earl": line(4, W=3)}, labels=["Lords"]),
            entry("Twins", "unit", 1, *twins, labels=["Characters"]),
        ),
    )
    wounds = {unit.name: unit.profile.wounds for unit in game.position.units}
    assert wounds == {"Brutes": 3, "Earl": 3, "Ash": 2, "Elm": 2}


def rifles(*parts, **more):
    men = counted("7x Rifle team")
    return platoon("Rifle Platoon", men, *parts, sort="Infantry Unit", **more)


def lorry(notes, rules=()):
    lines = {"Lorry": card(Notes=notes)}
    return entry("Lorry", "upgrade", lines=lines, sort="Tank Unit", labels=rules)


@pytest.mark.parametrize(
    ("rules", "lorries"),
    [
        ({}, 3),
        ({"Lorry": "Take one for every two Infantry Teams."}, 4),
        ({"Lorry": "Take one for each Rifle team or two Pistol teams, and one for each Gun."}, 7),
        ({"Lorry": "Take one for each Pistol team or 4 Rifle teams."}, 2),
    ],
)
def test_transports_with_no_count_are_enough_to_carry_their_platoon(rules, lorries):
    game, _ = imported("flames-of-war", roster(rifles(lorry("Passengers 3", rules))))
    assert game.unit("Rifle Platoon transport").size == lorries


def test_each_unit_transport_is_attached_to_its_own_platoon_and_has_only_its_own_traits():
    both = [rifles(lorry("Passengers 3, Tractor, Unit Transport"), labels=["Urrah", "Tractor"])] * 2
    game, _ = imported("flames-of-war", roster(*both))
    assert game.unit("Rifle Platoon 2").traits == {"urrah"}
    assert game.unit("Rifle Platoon transport 2").traits == {"tractor", "unit-transport"}
    assert game.unit("Rifle Platoon transport 2").extras.attached_to == "Rifle Platoon 2"


@pytest.mark.parametrize(("men", "heavy"), [("7x Rifle team", False), ("4x HMG team", True)])
def test_one_heavy_weapon_does_not_stop_a_rifle_platoon_from_charging(men, heavy):
    parts = counted(men), counted("1x Mortar team")
    unit = platoon("Foot Platoon", *parts, sort="Infantry Unit", labels=["Heavy Weapon"])
    game, _ = imported("flames-of-war", roster(unit))
    assert ("heavy-weapon" in game.unit("Foot Platoon").traits) == heavy


@pytest.mark.parametrize("wording", ["All Vole cars in this Unit have these figures.", None])
def test_a_refit_or_a_command_card_changes_a_card_and_adds_no_team(wording):
    refit = entry("Refit", "upgrade", lines={"Stoat": card('6"/15cm')}, labels={"It": wording})
    if not wording:
        refit["profiles"].append({"name": "Refit", "typeName": "Command Card"})
    troop = platoon("Vole Troop", counted("2x Vole, 1x Shrew (anti-tank rifle)"), refit)
    types, game, _ = flames(troop)
    assert types == {"Vole Troop": ["tank"] * 3}
    assert [team.profile.tactical for team in game.unit("Vole Troop").models] == [6, 6, 10]


@pytest.mark.parametrize("encode", [as_json, as_xml])
@pytest.mark.parametrize(
    ("group", "size"),
    [
        ("Options::Add up to two", 9),
        ("Options::Replace up to six Rifle teams with these::Rockets", 7),
        ("• Equip Rifle teams with rockets", 7),
    ],
)
def test_an_options_group_says_whether_it_adds_teams(encode, group, size):
    option = counted("2x Rocket") | {"group": group}
    made = import_rosters([parse_roster(encode(roster(rifles(option))), "list")], "flames-of-war")
    assert made.data["units"][0]["models"] == size


def test_a_tank_does_not_take_the_card_of_another_with_the_same_gun():
    lines = {"Big Vole (75mm)": card(), "Stoat Assault Tank": card('6"/15cm')}
    troop = entry("Troop", "unit", 1, counted("1x Big Vole (75mm), 1x Stoat (75mm)"), lines=lines)
    _, game, _ = flames(troop)
    assert [team.profile.tactical for team in game.unit("Troop").models] == [10, 6]


def test_a_cards_notes_give_the_national_rules():
    lines = {"Vole": card(Notes="• Seek, Strike, and Destroy • Stormtroopers, Escort Tanks")}
    _, game, _ = flames(entry("Troop", "unit", 1, counted("2x Vole"), lines=lines))
    assert game.unit("Troop").traits == {"seek-strike-and-destroy", "stormtroopers"}


def test_a_regiment_inside_a_monsters_entry_is_noted():
    _, made = warhammer(
        entry("Mammoth", "unit", 1, regiment("Levy", 6), lines={"Mammoth": line(6)})
    )
    assert noted(made, "inside mammoth", "Levy")


def test_options_may_be_a_platoons_teams_or_replace_one():
    swap = entry("Replace one Vole with a Stoat", "upgrade", lines={"Stoat": card('6"/15cm')})
    game, _ = imported(
        "flames-of-war",
        roster(
            platoon("Shrew Patrol", counted("Shrew (MG)", number=3), labels=["Spearhead"]),
            platoon("Vole Troop", counted("3x Vole"), swap),
        ),
    )
    assert (game.unit("Shrew Patrol").size, game.unit("Shrew Patrol").traits) == (3, {"spearhead"})
    assert [team.profile.tactical for team in game.unit("Vole Troop").models] == [10, 10, 6]


def test_packs_crews_and_lone_men_are_counted():
    pack = [entry(name, "upgrade") for name in ("4 Hounds each pack", "Keeper each pack", "Whip")]
    lines = {"Hound": line(6), "Keeper": line(6)}
    gun = entry("Gun", "model", lines={"Gun": line("-")})
    game, _ = imported(
        "warhammer-6",
        roster(
            entry("Hounds", "unit", 1, entry("Hound Pack", "model", 3), *pack, lines=lines),
            entry("Gun", "unit", 1, gun, entry("Crew", "model", 2, lines={"Crew": line(4)})),
            entry("Hermit", lines={"Hermit": line(4, W=2)}),
            entry("Troll", lines={"Troll": line(4, W=3)}),
        ),
    )
    assert game.unit("Hounds").size == 3 * (4 + 1)
    assert game.unit("Gun").profile.crew == 2
    assert [game.unit(n).profile.type for n in ("Hermit", "Troll")] == ["skirmishers", "monster"]


@pytest.mark.parametrize(
    ("rules", "kind"), [((), "monster-and-handlers"), (("Skirmishers",), "skirmishers")]
)
def test_a_beast_and_its_handlers_are_one_loose_unit_that_can_move(rules, kind):
    beast = entry("Cave Bear", "upgrade", 1, upgrade("Old Cave Bear", 7))
    keepers = entry("Bear Handlers", "upgrade", 3, lines={"Keeper": line(4, 8)})
    pack = entry("Bear", "unit", 1, beast, keepers, lines={"Cave Bear": line(6)}, labels=rules)
    game, _ = imported("warhammer-6", roster(pack))
    unit = game.unit("Bear")
    assert (unit.profile.type, unit.profile.ld) == (kind, 8)
    sizes = [(model.profile.move, round(model.base.width * 25.4)) for model in unit.models]
    assert sizes == [(7, 40), (4, 20), (4, 20), (4, 20)]
    assert game.check("Bear move: forward 2").legal


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("Each counts as a separate unit.", [(10, 4, "ranked"), *[(1, 6, "skirmishers")] * 2]),
        ("They hide among the rest.", [(10, 4, "ranked")]),
    ],
)
def test_a_companion_is_a_unit_of_its_own_only_if_a_rule_says_so(wording, expected):
    imps = entry("Imp", "upgrade", 2, lines={"Imp": line(6, W=1)}, labels={"Loose": wording})
    units, made = warhammer(regiment("Levy", 10, imps))
    assert units == expected
    assert noted(made, "imp (move 6) is not placed", "Levy") is (len(expected) == 1)


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("He rides it.", [(1, 8, "monster")]),
        ("It must charge.", [(1, 4, "character"), (1, 8, "monster")]),
    ],
)
def test_a_creature_listed_as_a_characters_model_is_his_mount_or_else_a_unit(wording, expected):
    fang = entry("Fang", "model", lines={"Fang": line(8)}, labels={"Fang": wording})
    duke = entry("Duke", "unit", 1, fang, lines={"Duke": line(4)}, labels=LORD)
    assert warhammer(duke)[0] == expected


def on_a_plinth(wording, wounds):
    lines = {"Plinth": line("-", "-", W=wounds)}
    plinth = entry("Plinth", "upgrade", lines=lines, labels={"Plinth": wording})
    return entry(
        "Seer", "unit", 1, upgrade("Acolyte", 4), plinth, lines={"Seer": line(4)}, labels=LORD
    )


@pytest.mark.parametrize(("wording", "move"), [("It cannot be moved.", 0), ("It is borne.", 4)])
def test_a_character_on_something_with_no_move_is_noted(wording, move):
    units, made = warhammer(on_a_plinth(wording, "-"))
    assert units == [(1, move, "character")]
    assert noted(made, "acolyte (move 4) is not placed", "Seer")
    assert noted(made, "plinth", "Seer")


def test_a_platform_with_no_profile_is_known_by_its_rule():
    plinth = entry("Plinth", "upgrade", labels={"Plinth": "It cannot be moved."})
    seer = entry("Seer", "unit", 1, plinth, lines={"Seer": line(4)}, labels=LORD)
    assert warhammer(seer)[0] == [(1, 0, "character")]


def test_the_move_of_a_platform_with_wounds_of_its_own_is_asked_for():
    listed = parse_roster(as_json(roster(on_a_plinth("It is pushed.", 5))), "list")
    assert import_rosters([listed], "warhammer-6").data["units"][0]["profile"]["move"] == "FILL IN"


def test_rules_may_keep_figures_together_or_part_them():
    pair = [entry(name, lines={name: line(4, W=2)}) for name in ("Tam", "Wat")]
    together = {"Formation": "They always fight together as a unit of skirmishers."}
    apart = {"Size": "They are individual units."}
    units, _ = warhammer(
        entry("Hunters", "unit", 1, *pair, labels=together),
        regiment("Toads", 2, lines={"Toad": line("2D6")}, labels=apart),
    )
    assert units == [(2, 4, "skirmishers"), (1, "2D6", "monster"), (1, "2D6", "monster")]


def test_a_character_and_a_retinue_of_upgrades_go_at_the_slower_pace():
    gaoler = entry("Slaver", "unit", 1, upgrade("Grum", 6), upgrade("Slaves", 4, 9), labels=LORD)
    assert warhammer(gaoler)[0] == [(10, 4, "ranked")]


def test_a_model_with_no_profile_and_a_profile_with_no_model_are_noted():
    relic = {"Relic": line(4), "Monk": line(4)}
    drovers = entry("Drover", "model", 9, lines={"Drover": line(4)})
    _, made = warhammer(
        entry("Herd", "unit", 1, drovers, entry("Goat", "model")),
        entry("Twins", lines={"Ash": line(5), "Elm": line(5)}, labels=LORD),
        entry("Relic with Monks", "unit", 1, entry("Monk", "model", 6), lines=relic),
    )
    assert noted(made, "relic (move 4) is not placed", "Relic with Monks")
    assert noted(made, "goat has no profile", "Herd")
    assert noted(made, "elm (move 5) is not placed", "Twins")


@pytest.mark.parametrize(("option", "doubtful"), [("Champion", False), ("Old Tam", True)])
def test_a_named_captain_is_among_the_models_if_he_is_the_champion(option, doubtful):
    tam = entry(option, "upgrade", lines={"Old Tam": line(4)})
    units, made = warhammer(regiment("Free Pikes", 9, tam, labels=["Regiment of Renown"]))
    assert units == [(9, 4, "ranked")]
    assert noted(made, "not added (old tam)", "Free Pikes") is doubtful


def test_a_steed_that_is_not_slowed_keeps_its_move():
    rules = {"Swift": "His steed is not slowed by its armour, and so its Movement is 8."}
    lines = {"Knight": line(4), "Steed": line(8)}
    knights = regiment("Knights", 5, entry("Barding", "upgrade"), lines=lines, labels=rules)
    assert warhammer(knights)[0] == [(5, 8, "ranked")]


@pytest.mark.parametrize(
    ("rules", "key", "value"),
    [
        (["Aegis (5+)", "Regeneration (4+)"], "special_save", 4),
        (["Aegis (5+, against Melee Attacks)"], "special_save", 0),
        (["Commanding Presence (Voles or Stoats)"], "commands", "voles or stoats"),
        (["Commanding Presence (+6)"], "commands", ""),
        (["Exclusive (Voles)"], "exclusive", "voles"),
    ],
)
def test_ninth_age_rules_with_brackets_fill_the_profile(rules, key, value):
    unit = regiment("Guard", 10, lines={"Guard": stats(4, 4, 8)}, labels=rules)
    game, _ = imported("ninth-age", roster(unit))
    assert getattr(game.unit("Guard").profile, key) == value


@pytest.mark.parametrize(("base", "units"), [("20x40", 1), ("20x30", 2), ("25x40", 2)])
def test_a_ninth_age_character_joins_on_his_own_base_if_it_fills_whole_places(base, units):
    duke = entry("Duke", lines={"Duke": stats(4, 4, 9, Base=base)}, labels=LORD)
    guard = regiment("Guard", 10, duke, lines={"Guard": stats(4, 4, 8, Base="20x20")})
    game, _ = imported("ninth-age", roster(guard))
    assert len(game.position.units) == units
    depths = {round(m.base.depth * 25.4) for unit in game.position.units for m in unit.models}
    assert depths == {20, int(base[-2:])}


@pytest.mark.parametrize("encode", [as_json, as_xml])
@pytest.mark.parametrize(("armour", "traits"), [(2, []), (3, ["battle-tank"])])
def test_a_platoon_has_its_points_and_its_transports_are_attached(encode, armour, traits):
    def costing(part, points):
        return part | {"costs": [{"name": "pts", "value": points}]}

    men = costing(teams("4x Rifle team", "Rifle team", "Infantry Unit", **ON_FOOT), 5.0)
    mules = costing(teams("2x Mule", "Mule", Notes="Passengers 2", **{"Armour Front": armour}), 2)
    listed = parse_roster(encode(roster(entry("Rifle Platoon", "unit", 1, men, mules))), "list")
    units = {unit["name"]: unit for unit in import_rosters([listed], "flames-of-war").data["units"]}
    platoon, transport = units["Rifle Platoon"], units["Rifle Platoon transport"]
    assert (platoon["points"], transport.get("points")) == (7, None)
    assert (transport["attached-to"], transport.get("traits", [])) == ("Rifle Platoon", traits)


@pytest.mark.parametrize(("move", "kind", "ld"), [(7, "monster", 7), (6, "character", 5)])
def test_a_character_with_only_an_options_profile_rides_it_if_it_is_swift(move, kind, ld):
    game, made = imported(
        "warhammer-6", roster(entry("Duke", "unit", 1, upgrade("Wolf", move), labels=LORD))
    )
    assert (game.unit("Duke").profile.type, game.unit("Duke").profile.ld) == (kind, ld)
    assert noted(made, "no profile of his own", "Duke")
