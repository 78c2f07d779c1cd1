"""Army lists invented for the tests, in each of the formats."""

import io
import json
import zipfile
from xml.etree import ElementTree

from drillbook import load
from drillbook.army_lists import import_rosters, parse_roster


def imported(system, *trees, **more):
    made = import_rosters([parse_roster(as_json(tree), "list") for tree in trees], system, **more)
    return load(made.data), made


def noted(made, words, name):
    return any(words in note.lower() and name in note for note in made.notes)


def entry(name, kind="unit", number=1, *parts, lines=None, labels=(), sort="Profile"):
    profiles = [
        {
            "name": owner,
            "typeName": sort,
            "characteristics": [{"name": key, "$text": str(value)} for key, value in line.items()],
        }
        for owner, line in (lines or {}).items()
    ]
    wordings = labels if isinstance(labels, dict) else dict.fromkeys(labels, "")
    rules = [{"name": name, "description": wording} for name, wording in wordings.items()]
    return {
        "name": name,
        "type": kind,
        "number": number,
        "profiles": profiles,
        "rules": rules,
        "selections": list(parts),
    }


def roster(*entries):
    return {"name": "Höst", "gameSystemName": "A game", "forces": [{"selections": list(entries)}]}


def as_json(tree):
    return json.dumps({"roster": tree}).encode()


def as_xml(tree, encoding="utf-8"):
    def element(tag, data):
        made = ElementTree.Element(tag)
        for key, value in data.items():
            if isinstance(value, list):
                one = "category" if key == "categories" else key[:-1]
                ElementTree.SubElement(made, key).extend([element(one, each) for each in value])
            elif key == "$text":
                made.text = value
            else:
                made.set(key, str(value))
        return made

    root = element("roster", tree | {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"})
    return ElementTree.tostring(root, encoding, xml_declaration=True)


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, raw in members:
            archive.writestr(zipfile.ZipInfo(name), raw, method)
    return packed.getvalue()


def line(move, ld=7, **more):
    return {"Mv": move, "Ld": ld, **more}


def regiment(name, number, *parts, lines=None, **more):
    models = entry(name, "model", number)
    return entry(name, "unit", 1, models, *parts, lines=lines or {name: line(4)}, **more)


def card(tactical='10"/25cm', cross="3+", **more):
    dashes = {"Terrain Dash": "12”/30cm", "Cross Country Dash": '18"/45', "Road Dash": '20"/50cm'}
    return {"Tactical": tactical, **dashes, "Cross": cross, "Skill": "Veteran 3+", **more}


def teams(name, of, sort="Tank Unit", number=1, **more):
    return entry(name, "upgrade", number, lines={of: card(**more)}, sort=sort)


def stats(mob, cha, dis, **more):
    return {"Mob": mob, "Cha": cha, "Dis": dis, **more}


LORD = ("Characters",)
HOST = roster(
    entry("Duke", lines={"Duke": line(4, 9)}, labels=LORD),
    entry(
        "Duke",
        "unit",
        1,
        entry("Cob", "upgrade", lines={"Cob": line(7, 3)}),
        lines={"Duke": line(4, 9)},
        labels=LORD,
    ),
    regiment("Pikes", 23, entry("Captain", "upgrade", lines={"Captain": line(4, 8)})),
    regiment(
        "Lancers", 6, lines={"Courser": line(9, 3), "Lancer": line(4, 8)}, labels=["Fast Cavalry"]
    ),
    regiment("Mob", 30, entry("Dervishes", "upgrade", 2, lines={"Dervish": line("2D6", 10)})),
    regiment(
        "Poachers",
        8,
        entry("Bow", "upgrade", lines={"Bow": {"Range": '24"'}}, sort="Weapon"),
        labels=["Skirmishers"],
    ),
    entry(
        "Battery",
        "unit",
        1,
        entry(
            "Battery",
            "model",
            2,
            entry("Gun crew", "model", 6, lines={"Gunner": line(3, 9)}),
            entry("Falconet", "model", 2, lines={"Falconet": line("-", "-")}),
        ),
    ),
    entry(
        "War Chariots",
        "unit",
        1,
        entry("War chariot", "unit", 3, entry("Crew", "model", 6)),
        lines={"Team": line(8, 5), "Driver": line("-", 8)},
    ),
    entry("Slime", lines={"Slime": line("3D6", 10, Base="60Ø")}),
    entry("Campaign rules", "upgrade"),
    entry("Shrine", lines={"Shrine": line("*")}),
)
LEGION = roster(
    regiment(
        "Spears",
        40,
        entry("Musician", "upgrade"),
        lines={"Spear": stats('4"', '5"', 8, Height=1, Base="20×20 mm")},
    ),
    regiment(
        "Knights",
        5,
        entry(
            "Horse",
            "mount",
            5,
            lines={
                "Horse": stats(
                    8,
                    7,
                    "-",
                    Height=2,
                    Base="25x50",
                    **{"Model Rules": "Swiftstride, Metal Armour"},
                )
            },
        ),
        lines={"Knight": stats(4, 4, 9, Height=1, Base="20x20")},
    ),
    entry("Eagle", lines={"Eagle": {"Adv": '2" (9")', "Size": "Large"}}, labels=["Fly (9, 18)"]),
)
COMPANY = roster(
    entry(
        "Company",
        "upgrade",
        1,
        entry("Tank Troop", "unit", 1, teams("3x Badger (75mm)", "Badger (75mm)")),
        entry(
            "Rifle Platoon",
            "unit",
            1,
            teams("7x Rifle team", "Rifle team", "Infantry Unit", tactical='8"/20cm', cross="AUTO"),
            teams("Add Gun team", "Gun", "Gun Unit", 2, tactical="-", cross="6"),
            entry(
                "Carriers",
                "unit",
                1,
                teams("2x Mule", "Mule", tactical='10"/30cm', Notes="Passengers 2"),
            ),
        ),
        entry("Air Flight", "unit", 1, entry("2x Kestrel", "upgrade")),
    ),
    entry(
        "Mixed Troop",
        "unit",
        1,
        entry("2x Stoat<br>1x Vole", "upgrade"),
        lines={"Stoat": card(), "Vole": card('12"/30cm')},
        sort="Tank Team",
    ),
)
ARMIES = {"warhammer-6": HOST, "ninth-age": LEGION, "flames-of-war": COMPANY}

PASTED = {
    "tournament": """\
Höst
200 - Captain, General, Shield (Oak Sigil)
300 - 20 Spears, Musician, Standard Bearer (Banner of the Wolf)
2x 180 - 5 Riders
860
""",
    "BattleScribe": """\
++ Höst [860pts] ++

+ Characters +

Captain [200pts]: Army General, 2x Charm
. Gear: Oak Sigil

+ Core +

Spears [300pts]: Musician, 20x Shield, 20x Spearman
. Standard Bearer: Banner of the Wolf

Riders [180pts]
. 5x Trooper: 5x Lance

Riders [180pts]: 5x Rider

++ Total: [860pts] ++

Created with BattleScribe (https://battlescribe.net)
""",
    "New Recruit": """\
Höst - [1,860 pts]

# ++ Main Force ++ [1860 pts]
## Characters [1200 pts]
Captain [1,200 pts]: General

## Core [660 pts]
Spears [300 pts]:
• 20x Spearman [12 pts]: Shield
• 1x Musician [10 pts]
Riders [180 pts]:
• 5x Rider [36 pts]
Riders [180 pts]:
• 5x Rider [36 pts]
""",
    "forum": """\
[b]Höst[/b]

[u]Heroes:[/u]
- Captain w/ shield (general) - 200 pts

**Core**
- Spears (20), full command @ 300
- Riders x5 = 180
- 5x Riders... 180pts
Total: 860
""",
    "no points": "Höst\n\nCaptain, General\n20 Spears\n  Shields and Musician\n2 x 5 Riders\n",
    "spreadsheet": "Höst\n200\tCaptain, General\n300\t20 Spears, M\n180\t5 Riders\n180\t5 Riders\n",
}
