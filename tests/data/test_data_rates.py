"""A few draws of the simulation whose rates docs/own-data.md gives."""

from dependence_rates import alarms
from dependent_tables import DEPENDENT, INDEPENDENT


def test_independent_tables_are_seldom_split_and_dependent_ones_mostly_are():
    false, true = (
        [alarm for generator in generators for alarm in alarms(generator, seeds)]
        for generators, seeds in ((INDEPENDENT, range(3)), (DEPENDENT, range(1)))
    )
    assert sum(false) <= 2 and sum(true) >= len(true) - 1 > 0
