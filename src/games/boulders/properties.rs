//! A cave's numbers and switches at one level of difficulty.

/// A probability, in millionths.
pub type Millionths = u32;

pub(super) const CERTAIN: Millionths = 1_000_000;

/// How long a frame takes. All but the first imitate a machine, which slows down in a busy cave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scheduling {
    Milliseconds,
    Bd1,
    Bd1Atari,
    Bd2,
    ConstructionKit,
    ConstructionKitAtari,
}

impl Scheduling {
    /// With their names in BDCFF.
    pub const ALL: [(&str, Self); 6] = [
        ("ms", Self::Milliseconds),
        ("bd1", Self::Bd1),
        ("bd1atari", Self::Bd1Atari),
        ("bd2", Self::Bd2),
        ("plck", Self::ConstructionKit),
        ("bd2ckatari", Self::ConstructionKitAtari),
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Properties {
    /// If this is 0 or less, the diamonds on the map at hatching are added to it.
    pub quota: i32,
    /// The points for a diamond up to the quota, and beyond it.
    pub diamond_values: [i32; 2],
    /// The points for each second left at the exit.
    pub time_value: i32,
    pub push_chance: Millionths,
    pub timing: Timing,
    pub amoeba: AmoebaProperties,
    pub magic_wall: MagicWallProperties,
    pub slime: SlimeProperties,
    /// Whether things in the top and bottom rows act.
    pub scans_border: bool,
    /// Whether an explosion skips its first stage.
    pub has_short_explosions: bool,
    /// Whether the first of several players is the one who gives up, and not the last.
    pub is_first_player_active: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Timing {
    pub cave_seconds: i32,
    /// On a European television, the game's second lasted 1.2 real ones.
    pub is_pal: bool,
    pub is_intermission: bool,
    pub scheduling: Scheduling,
    /// The length of a frame under [`Scheduling::Milliseconds`].
    pub frame_ms: i32,
    /// What slows a frame under the other schedulings.
    pub cave_delay: i32,
    /// The wait for the player under [`Scheduling::Milliseconds`].
    pub hatching_frames: i32,
    /// That wait under the other schedulings.
    pub hatching_seconds: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct AmoebaProperties {
    /// How long it grows slowly.
    pub slow_seconds: i32,
    /// Each cell's chance to grow in a frame: at first, and once those seconds are over.
    pub growth_chances: [Millionths; 2],
    /// The number of cells at which it turns into boulders.
    pub threshold: u32,
    /// Whether its timer runs even while it sleeps.
    pub starts_immediately: bool,
    pub waits_for_hatching: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct MagicWallProperties {
    pub active_seconds: i32,
    /// Whether an active wall turns all amoeba into diamonds.
    pub converts_amoeba: bool,
    /// Whether it imitates a bug of the first game, which turns some amoeba into diamonds.
    pub breaks_scan: bool,
    pub waits_for_hatching: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SlimeProperties {
    /// Whether it uses the cave's own generator, and so behaves alike in every game.
    pub is_predictable: bool,
    /// Predictable slime lets a thing through if a random byte has none of these bits.
    pub mask: i32,
    /// The chance that other slime does so.
    pub permeability: Millionths,
}

impl Timing {
    /// The milliseconds in `seconds` of the game's clock.
    #[inline]
    pub fn ms(&self, seconds: i32) -> i64 {
        i64::from(seconds) * if self.is_pal { 1200 } else { 1000 }
    }

    /// The length of a frame whose scan cost `load`, in a cave whose sprites cost `animation`.
    #[inline]
    pub fn frame_time(&self, load: u32, animation: u32) -> i64 {
        let delay = i64::from(self.cave_delay);
        let plain = i64::from(load / 1000);
        let animated = i64::from((load + animation) / 1000);
        match (self.scheduling, self.is_intermission) {
            (Scheduling::Milliseconds, _) => self.frame_ms.into(),
            (Scheduling::Bd1, false) => 88 + 366 * delay / 100 + animated,
            (Scheduling::Bd1, true) => 60 + 366 * delay / 100 + animated,
            (Scheduling::Bd1Atari, false) => 74 + 320 * delay / 100 + plain,
            (Scheduling::Bd1Atari, true) => 65 + 288 * delay / 100 + plain,
            (Scheduling::Bd2, _) => (60 + animated).max(20 * delay),
            (Scheduling::ConstructionKit, _) => (65 + plain).max(20 * delay),
            (Scheduling::ConstructionKitAtari, _) => (40 + plain).max(20 * delay),
        }
    }
}
