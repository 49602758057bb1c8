"""Usage: make-otf2-stacks.py FOLDER

Writes an archive with each way in which OTF2 holds samples, call sites and metrics. A tick is a
millisecond. testdata/otf2-cases/stacks is its output.
"""

import sys

import otf2
from otf2.enums import (
    Base,
    InterruptGeneratorMode,
    LocationType,
    MetricMode,
    MetricOccurrence,
    MetricScope,
    Paradigm,
    Type,
)


def write_stacks(trace, unwound, attributed):
    defs = trace.definitions
    main = defs.region("main", source_file="app.c", begin_line_number=1, paradigm=Paradigm.USER)
    solve = defs.region("solve", source_file="app.c", begin_line_number=20, paradigm=Paradigm.USER)
    barrier = defs.region("MPI_Barrier", paradigm=Paradigm.MPI)
    line = {number: defs.source_code_location("app.c", number) for number in (9, 25, 30)}
    in_main = defs.calling_context(main, line[9], None)
    in_loop = defs.calling_context(solve, line[25], in_main)
    in_barrier = defs.calling_context(barrier, None, defs.calling_context(solve, line[30], in_main))
    cycles = defs.interrupt_generator("cycles", InterruptGeneratorMode.COUNT, period=1000000)
    timer = defs.interrupt_generator("timer", InterruptGeneratorMode.TIME, Base.DECIMAL, -3, 5)

    events = trace.event_writer_from_location(unwound)
    events.calling_context_sample(0, in_main, 2, cycles)
    events.calling_context_sample(10, in_loop, 2, cycles)
    events.calling_context_enter(14, in_barrier, 3)
    events.calling_context_sample(20, in_barrier, 1, cycles)
    events.calling_context_leave(24, in_barrier)
    events.calling_context_sample(30, in_loop, 2, cycles)

    others = {
        defs.attribute(kind, type=getattr(Type, kind)): value
        for kind, value in (
            ("UINT8", 200),
            ("INT16", -2),
            ("INT32", -3),
            ("FLOAT", 1.5),
            ("DOUBLE", 2.5),
        )
    }
    place = defs.attribute("SOURCE_CODE_LOCATION", type=Type.SOURCE_CODE_LOCATION)
    events = trace.event_writer_from_location(attributed)
    events.enter(0, main)
    events.enter(1, solve)
    events.calling_context_sample(12, in_loop, 3, timer)
    events.enter(14, barrier, attributes={**others, place: line[30]})
    events.leave(24, barrier)
    events.leave(25, solve)
    spin = defs.region("gomp_team_barrier_wait_end", paradigm=Paradigm.SAMPLING)
    events.calling_context_sample(30, defs.calling_context(spin, None, in_main), 2, timer)
    events.leave(30, main)


def write_metrics(trace, thread, meter, host, scope):
    defs = trace.definitions

    def member(name, mode, kind, unit, base=Base.DECIMAL, exponent=0):
        return defs.metric_member(
            name, metric_mode=mode, value_type=kind, base=base, exponent=exponent, unit=unit
        )

    own = defs.metric_class(
        (
            member("cycles", MetricMode.ACCUMULATED_START, Type.UINT64, "#"),
            member("read", MetricMode.ACCUMULATED_LAST, Type.UINT64, "B", Base.BINARY, 10),
            member("written", MetricMode.ACCUMULATED_NEXT, Type.DOUBLE, "B"),
            member("heap", MetricMode.ABSOLUTE_NEXT, Type.UINT64, "B"),
            member("drift", MetricMode.RELATIVE_POINT, Type.INT64, "s", exponent=-1),
        )
    )
    events = trace.event_writer_from_location(thread)
    events.metric(0, own, [2**63 + 1, 0, 1.0, 100, -10])
    events.metric(10, own, [2**63 + 11, 1, 2.0, 200, 0])
    events.metric(10, own, [2**63 + 21, 1, 3.0, 300, 10])
    events.metric(30, own, [2**63 + 101, 3, 0.0, 400, 20])

    power = member("power", MetricMode.ABSOLUTE_POINT, Type.DOUBLE, "W", exponent=3)
    measured = defs.metric_class((power,), MetricOccurrence.ASYNCHRONOUS)
    events = trace.event_writer_from_location(meter)
    of_host = defs.metric_instance(measured, meter, MetricScope.SYSTEM_TREE_NODE, host)
    of_rank = defs.metric_instance(measured, meter, MetricScope.LOCATION, scope)
    events.metric(5, of_host, [0.25])
    events.metric(5, of_rank, [0.125])


def write(folder):
    with otf2.writer.open(folder, timer_resolution=1000) as trace:
        defs = trace.definitions
        host = defs.system_tree_node("node-a", "node", defs.system_tree_node("machine"))
        groups = [defs.location_group(f"MPI Rank {n}", system_tree_parent=host) for n in (0, 1)]
        ranks = [defs.location("Master thread", group=group) for group in groups]
        thread = defs.location("OMP thread 1", group=groups[0])
        meter = defs.location("meter", type=LocationType.METRIC, group=groups[0])
        write_stacks(trace, *ranks)
        write_metrics(trace, thread, meter, host, ranks[1])


write(sys.argv[1])
