import json

import pytest
from click.testing import CliRunner

from drillbook import InputError, load
from drillbook.army_lists import UnitBook, fill_book, import_rosters, parse_roster, system_for_lists
from drillbook_tui.cli import main
from tests.core.army_lists.lists import HOST, entry, imported, noted, roster, zipped

PASTED = "200 - Earl, General\n300 - 20 Spears, Musician\n"
BOOK = """\
# Mine.
Ninth Age:
  EARL: {mobility: 4, charge: 4, height: 1, discipline: 9}  # From memory.
  Spears:
    Base: 20x20
    mobility: 5
    charge: 6
    height: 1
    discipline: 8
    traits: light troops
"""
CATALOGUE = b"""\
<catalogue>
  <entryLinks><entryLink id="1" targetId="earl" type="selectionEntry"/></entryLinks>
  <selectionEntries><selectionEntry id="2" name="Ghosts" type="unit"/></selectionEntries>
  <sharedSelectionEntries>
    <selectionEntry id="earl" name="Earl" type="unit">
      <infoLinks><infoLink targetId="man" type="profile"/></infoLinks>
      <selectionEntryGroups><selectionEntryGroup id="3" name="Mounts"><selectionEntries>
        <selectionEntry id="4" name="Zorbat" type="upgrade">
          <infoLinks><infoLink name="Swiftstride" targetId="elsewhere" type="rule"/></infoLinks>
          <entryLinks><entryLink id="5" targetId="earl" type="selectionEntry"/></entryLinks>
          <profiles><profile name="Zorbat" typeName="Global"><characteristics>
            <characteristic name="Mob">9</characteristic>
            <characteristic name="Cha">8</characteristic>
            <characteristic name="Height">2</characteristic>
          </characteristics></profile></profiles>
        </selectionEntry>
      </selectionEntries></selectionEntryGroup></selectionEntryGroups>
    </selectionEntry>
  </sharedSelectionEntries>
  <sharedProfiles><profile id="man" name="Earl" typeName="Global"><characteristics>
    <characteristic name="Mob">3</characteristic><characteristic name="Cha">4</characteristic>
    <characteristic name="Dis">9</characteristic><characteristic name="Height">1</characteristic>
  </characteristics></profile></sharedProfiles>
</catalogue>"""


@pytest.fixture
def book_of(tmp_path):
    def written(text, system="ninth-age"):
        (path := tmp_path / "book.yaml").write_text(text, encoding="utf-8")
        return UnitBook(system_for_lists(system), path)

    return written


def pasted(text, book=None, system="ninth-age"):
    return import_rosters([parse_roster(text.encode(), "list")], system, book=book)


@pytest.mark.parametrize("system", ["ninth-age", "warhammer-6", "flames-of-war"])
def test_missing_figures_are_marked_and_noted_and_cannot_be_played_on(system):
    made = pasted(PASTED, system=system)
    assert [each.name for each in made.incomplete][-1] == "Spears"
    assert made.data["units"][-1]["models"] == 20
    assert "Figures are missing" in made.notes[0]
    with pytest.raises(InputError, match="FILL IN"):
        load(made.data)


def test_a_list_without_profiles_takes_its_figures_from_the_book(book_of):
    models = entry("Models", "upgrade", 1, entry("Spear", "model", 15))
    tree = roster(entry("Spears", "unit", 1, models, entry("Musician", "upgrade")))
    spears = imported("ninth-age", tree, book=book_of(BOOK))[0].unit("Spears")
    assert (spears.size, spears.profile.mobility, spears.profile.charge) == (15, 5, 6)
    assert spears.traits == {"musician", "light-troops"}
    assert spears.models[0].base.width == pytest.approx(20 / 25.4)


def test_a_rider_never_takes_the_figures_that_he_has_on_foot(book_of):
    made = pasted("200 - Earl, Fen Horse\n90 - Earl, Zorbat", book_of(BOOK))
    assert [each.name for each in made.incomplete] == ["Earl on Fen Horse"]
    assert noted(made, "no option is known as a mount", "Earl 2")


@pytest.mark.parametrize(("always", "move"), [("true", 5), ("false", 4)])
def test_the_book_outweighs_a_guess_and_only_a_correction_outweighs_the_list(book_of, always, move):
    text = f"warhammer-6:\n  Duke: {{base: 25x25mm, move: 5, always: {always}}}"
    game, made = imported("warhammer-6", HOST, book=book_of(text, "warhammer-6"))
    found = [(u.profile.move, round(u.depth * 25.4)) for u in game.position.units[:2]]
    assert found == [(move, 25), (7, 50)]
    assert any(f"not {9 - move}: Duke" in n.replace("your book's ", "") for n in made.main_notes)


def test_a_character_in_a_unit_takes_his_own_figures(book_of):
    text = "warhammer-6: {Earl: {move: 3, ld: 9}, Spears: {move: 4, ld: 7}}"
    made = pasted(
        "90 - Earl, joins Spears\n90 - 9 Spears", book_of(text, "warhammer-6"), "warhammer-6"
    )
    models = load(made.data).unit("Spears").models
    assert sorted(model.profile.move for model in models) == [3] + [4] * 9


def test_the_book_can_leave_an_entry_out(book_of):
    made = pasted(PASTED, book_of(BOOK.replace("{mobility", "{leave-out: true, mobility")))
    assert [unit["name"] for unit in made.data["units"]] == ["Spears"]
    assert noted(made, "leaves it out", "Earl")


def test_remembering_keeps_comments_spellings_and_what_was_written_meanwhile(book_of):
    book = book_of(BOOK)
    book.path.write_text(BOOK + "other-game: {Tank: {speed: 3}}\n")
    book.remember({"Earl": {"height": 2}, "Spears": {"base": None}, "No: 1": {"charge": 7}})
    text = book.path.read_text()
    assert all(kept in text for kept in ("# Mine.", "# From memory.", "EARL", "speed: 3"))
    again = UnitBook(book.rules, book.path)
    assert (again.figures("earl")["height"], again.figures("No: 1")) == (2, {"charge": 7})
    assert "base" not in again.figures("Spears")


def test_a_loosely_written_book_keeps_its_figures_and_a_copy(book_of):
    book = book_of(text := "ninth-age:\n\tEarl: {mobility: 4,5}\n")
    before = book.figures("Earl")
    book.remember({"Spears": {"charge": 7}})
    assert (book.figures("Earl"), book.figures("Spears")) == (before, {"charge": 7})
    assert book.path.with_name("book.yaml.bak").read_text() in (text, text.expandtabs(2))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("mobility: 5", "mobilty: 5", "book.yaml:6: .*did you mean 'mobility'"),
        ("charge: 6", "charge: far", "book.yaml:7: .*'far'"),
        ("light troops", "lite troops", "did you mean 'light-troops'"),
        ("20x20", "wide", "book.yaml:5: .*not a size"),
        ("Ninth Age:", "format: 1\nunits:", "not a unit book"),
    ],
)
def test_a_slip_in_the_book_is_refused_at_its_line(book_of, old, new, words):
    with pytest.raises(InputError, match=words):
        pasted(PASTED, book_of(BOOK.replace(old, new)))


@pytest.mark.parametrize("raw", [CATALOGUE, zipped(("a.cat", CATALOGUE))], ids=["cat", "catz"])
def test_a_catalogue_fills_the_gaps_in_a_book_with_each_unit_and_mount(tmp_path, book_of, raw):
    (file := tmp_path / "host.cat").write_bytes(raw)
    book = book_of(BOOK)
    report = fill_book(book, [file])
    assert "which differ, for Earl" in report
    assert "has none for Ghosts" in report
    game = load(pasted("200 - Earl\n300 - Earl, Lance, Zorbat", book).data)
    found = [(*[*u.profile.model_dump().values()][:4], u.traits) for u in game.position.units]
    assert found == [(4, 4, 1, 9, set()), (9, 8, 2, 9, {"mounted", "swiftstride"})]


def test_the_command_lists_what_is_missing_in_the_book_and_uses_it_once_filled_in(tmp_path):
    command = ["import", "-", "--system", "ninth-age", "--json", "--book", str(tmp_path / "b.yaml")]
    first = CliRunner().invoke(main, command, input=PASTED)
    assert json.loads(first.stdout)["missing"]["Earl"][0] == "mobility"
    assert "b.yaml" in first.stderr
    blanks = (tmp_path / "b.yaml").read_text().replace("base: FILL IN", "base: 20x20")
    (tmp_path / "b.yaml").write_text(blanks.replace("FILL IN", "3"))
    second = json.loads(CliRunner().invoke(main, command, input=PASTED).stdout)
    assert second["missing"] == {}
    assert load(second["scenario"]).unit("Spears").profile.mobility == 3
