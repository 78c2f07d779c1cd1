"""Everything that players can see of a position, at full precision, by the public API alone."""


def _model(model):
    return [model.name, *model.pose, model.role, *sorted(model.marks)]


def whole_table(position):
    units = {
        unit.name: {
            "side": unit.side,
            "pose": list(unit.pose),
            "formation": [unit.files, unit.ranks, unit.started],
            "marks": sorted(unit.marks),
            "moved": position.has_used(unit),
            "models": [_model(model) for model in unit.models],
            "lost": [_model(model) for model in unit.lost],
        }
        for unit in position.units
    }
    return {"turn": position.turn, "side": position.side, "phase": position.phase, "units": units}
