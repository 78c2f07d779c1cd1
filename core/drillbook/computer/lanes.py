"""How far to one side of its objective a block should deploy, so as to come at an enemy's flank.

In go the places in its zone. The zone is cut into lanes, and the best place in each is forecast.
Out comes each place's gain over the lane that rules of thumb would choose.
"""

import numpy as np

from drillbook.computer.distance_field import local
from drillbook.computer.forecast import Forecast
from drillbook.geometry.visibility_graph import Floats
from drillbook.model.pieces import Unit

_LANES_IN_A_TABLE_DEPTH, _LANES_EACH_SIDE = 10, 4
_EFFORT = 0.7


def gains_by_lane(forecast: Forecast, unit: Unit, x: Floats, y: Floats, merits: Floats) -> Floats:
    """In chances of winning. A lane that is too far off to be forecast counts as a lost game."""
    across, _ = local(*unit.pose, x, y)
    width = min(forecast.position.size) / _LANES_IN_A_TABLE_DEPTH
    lanes = np.round((across - across[merits.argmax()]) / width)
    best = {lanes[n]: n for n in np.argsort(merits) if abs(lanes[n]) <= _LANES_EACH_SIDE}
    tried = sorted(best, key=abs)
    options = [{unit.name: {"at": complex(x[best[lane]], y[best[lane]])}} for lane in tried]
    gains = dict(zip(tried, forecast.gains(options, _EFFORT), strict=True))
    return np.array([gains.get(lane, -1.0) for lane in lanes])
