//! The planner's parameters.

use crate::games::cave::agents::risk;
use crate::params::Param;

pub(super) fn params() -> Vec<Param> {
    vec![
        Param::integer(
            "width",
            300,
            1..=20_000,
            "The states kept a tick when a plan is made afresh.",
        ),
        Param::integer(
            "horizon",
            8,
            1..=16,
            "How many ticks ahead an action's risk is worked out.",
        ),
        Param::number(
            "caution",
            1.0,
            0.0..=10.0,
            "How far a plan goes out of its way to keep clear of monsters.",
        ),
        Param::number(
            "risk",
            0.0,
            0.0..=1.0,
            "The chance of death that the planned action may add to the safest one's.",
        ),
        Param::integer(
            "dodge_width",
            60,
            1..=20_000,
            "The states kept a tick when a plan is mended after a dodge.",
        )
        .advanced(),
        Param::integer(
            "monsters",
            3,
            1..=risk::MOST_MONSTERS as i64,
            "How many of the nearest monsters an action's risk allows for.",
        )
        .advanced(),
        Param::integer(
            "patience",
            100,
            0..=2000,
            "The ticks without a gem after which it takes growing risks.",
        )
        .advanced(),
        Param::budget(3_000_000),
    ]
}
