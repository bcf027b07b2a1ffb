//! The eight steps.

/// A step to a neighbouring cell. The last four need the rule `moves=8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
    /// Up and left at once.
    UpLeft,
    /// Up and right at once.
    UpRight,
    /// Down and left at once.
    DownLeft,
    /// Down and right at once.
    DownRight,
}

impl Action {
    /// In the order that settles ties.
    pub(super) const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];

    /// The change in x and y.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        const ACROSS: [i32; 8] = [0, 0, -1, 1, -1, 1, -1, 1];
        const DOWN: [i32; 8] = [-1, 1, 0, 0, -1, -1, 1, 1];
        (ACROSS[self as usize], DOWN[self as usize])
    }

    #[inline]
    pub(super) fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }
}
