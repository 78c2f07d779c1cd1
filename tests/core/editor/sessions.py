"""Tables to edit."""

from drillbook.editor.data import ItemRef
from drillbook.editor.forms import EditForm
from drillbook.editor.session import EditSession
from drillbook.scenario import documents

FIRST, SECOND, PIECE = ItemRef("units", 0), ItemRef("units", 1), ItemRef("terrain", 0)

CLUB = """\
# Our club's table
System: ninth-age   # third edition
Title: Club night
table: 6x4ft
terrain:
  # the big ruin
  - {name: ruin, kind: ruins, at: [20, 24], size: 8x6}  # needs paint
units:
  # my lot
  - name: spears   # veterans
    side: elves
    at: [36, 40]  # on the hill
    facing: 180
    base: 1 by 1
    models: 20
    profile:
      mobility: 4   # slow
      # as amended in May
      charge: 4
  - {name: No, side: orcs, at: [36, 10], base: 2x2, profile: {mobility: 5, charge: 5}}
# the end
""".replace("1 by 1", "1 \u00d7 1")
"""The spears cover x 33.5 to 38.5 and y 38 to 42; No, x 35 to 37 and y 9 to 11."""

PATROL = """\
system: warstrike
terrain:
  - {name: crag, kind: impassable, polygon: [[30, 30], [34, 30], [34, 34], [30, 34]]}
units:
  - name: patrol
    side: blue
    base: 1
    profile: {mv: 6, ld: 3}
    models:
      - {name: sarge, at: [10, 10], role: leader}  # never runs
      - {name: lad, at: [14, 10]}
"""


def session_of(text):
    return EditSession(documents.parse(text.encode(), "club.yaml"))


def do(session, change, *arguments, **more):
    """Make a change, and return the entry that it was about."""
    edit = change(session.layout, *arguments, **more)
    session.apply(edit, "it")
    return session.layout.items[edit.ref.whole].entry if edit.ref else None


def fill(session, ref, answers):
    """Answer the first field with each label."""
    form = EditForm(session.layout, ref)
    fields = {field.label: field for field in reversed(form.fields)}
    session.apply(form.edit({fields[label]: text for label, text in answers.items()}), "it")


def faults(session):
    return [problem.message for problem in session.layout.problems]
