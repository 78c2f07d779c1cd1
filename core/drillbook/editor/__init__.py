"""Setting a scenario up: pure edits of its data, which may be faulty at any moment."""

from drillbook.editor.data import Data, Edit, Ref, side_of, tidied, without_orders
from drillbook.editor.fields import Field, text_of
from drillbook.editor.forms import Sheet
from drillbook.editor.items import Item, middle
from drillbook.editor.layout import Layout, Problem
from drillbook.editor.session import EditSession, Step
