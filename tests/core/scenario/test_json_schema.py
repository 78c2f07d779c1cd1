import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from drillbook.registry.catalogue import bundled, plugin_catalogue
from drillbook.scenario.json_schema import schema_for
from tests.core.scenario.samples import DICEY, Dicey


@pytest.mark.parametrize("id", plugin_catalogue().ids())
def test_every_bundled_scenario_fits_its_systems_schema(id):
    system = plugin_catalogue().get(id)
    schema = schema_for(system)
    Draft202012Validator.check_schema(schema)
    validator, paths = Draft202012Validator(schema), bundled(system, "examples") | bundled(system)
    assert paths
    errors = [
        (name, error.json_path, error.message)
        for name, path in paths.items()
        for error in validator.iter_errors(YAML(typ="safe").load(path))
    ]
    assert errors == []


def with_unit(**keys):
    return DICEY | {"units": [DICEY["units"][0] | keys]}


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (DICEY, DICEY | {"system": "other"}),
        (DICEY | {"options": {}}, DICEY | {"options": {"wheel": "arc"}}),
        (DICEY | {"orders": ["next", {"a lurch": "far"}]}, DICEY | {"orders": [{"ordre": "next"}]}),
        (DICEY | {"terrain": [{"kind": "impassable"}]}, DICEY | {"terrain": [{"kind": "lava"}]}),
        (with_unit(profile={"loose": True}), with_unit(profile={"lose": True})),
        (with_unit(traits=["musician"]), with_unit(traits=["drummer"])),
        (with_unit(mounts=[{"pace": '4"'}]), with_unit(mounts=[{"pace": 4, "gait": "run"}])),
        (with_unit(models=1000), with_unit(models=1001)),
        (with_unit(models=[{"role": "leader"}]), with_unit(models=[{"role": "cook"}])),
        (with_unit(facing="45°"), with_unit(facng=45)),
    ],
)
def test_the_schema_knows_the_systems_own_words(good, bad):
    validator = Draft202012Validator(schema_for(Dicey))
    validator.validate(good)
    assert not validator.is_valid(bad)
