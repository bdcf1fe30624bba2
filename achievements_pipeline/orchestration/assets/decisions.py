"""The step between reading and the sweep. It alone may take something away, and only as a person recorded."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from achievements_pipeline import pipeline as steps
from achievements_pipeline.engine.invalidations import find_members
from achievements_pipeline.orchestration.step import DECISIONS_ASSET, Pipeline
from achievements_pipeline.readers.inputs import Inputs, reader
from achievements_pipeline.rules.declared.kinds import READERS

_DESCRIPTION = (
    "One row for each entry of decisions.toml.\n\n"
    "Carries out the entries that the database lacks, and writes out those that the file lacks. "
    "Moves grants to the member whose work they turn out to be. "
    "On the site's database it does nothing."
)


def decisions_asset(upstreams: Sequence[str]) -> dg.AssetsDefinition:
    """Make the asset. It is a graph, because only a fan-in runs although a broken file gave nothing."""

    def compose(**read: Any) -> Any:
        return carry_out_decisions([begin_decisions(), *read.values()])

    return dg.graph_asset(
        name=DECISIONS_ASSET,
        description=_DESCRIPTION,
        ins={name: dg.AssetIn(dagster_type=dg.Nothing) for name in upstreams},
        group_name="decisions",
        kinds={"toml"},
    )(compose)


@dg.op(out=dg.Out(dg.Nothing))
def begin_decisions() -> None:
    """Lets the decisions be carried out even if no upstream gave anything."""


@dg.op(ins={"read": dg.In(dg.Nothing)}, out=dg.Out(dg.Nothing))
def carry_out_decisions(
    context: dg.OpExecutionContext, pipeline: dg.ResourceParam[Pipeline]
) -> dg.Output[None]:
    """First read any kind of input that was declared after the run's launcher read the settings."""
    with pipeline.step(context, name=DECISIONS_ASSET) as step:
        step.follow(pipeline.registry.programme)
        if step.runs("commits") and step.db.host.reads_inputs:
            inputs = Inputs(step.settings, step.settings.repositories)
            for name in sorted(pipeline.added_assets & READERS.keys()):
                for warning in reader(name)(step.db, inputs, step.progress):
                    step.warn(warning)
                find_members(step.db, step.settings)
        done = steps.carry_out_decisions(step.db, step.settings, step.origin, step.progress)
        for warning in (*done.warnings, *filter(None, [done.unwritten])):
            step.warn(warning)
        step.hand_over(done)
        counts = {"carried_out": done.carried_out, "waiting_for_their_work": done.waiting}
        counts |= {"members_joined": done.moved.members_joined, "grants_moved": done.moved.grants_moved}
        return dg.Output(None, metadata=counts | {"seconds": step.seconds})
