//! The actions that take a branch.

/// The branch to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// The first of two branches. At a chance node it takes a random branch.
    Left,
    /// The second of two branches.
    Right,
    /// The branch with this number, from 1, of a node that does not have two.
    Branch(u8),
}

macro_rules! actions {
    ($($number:literal $letter:literal)*) => {
        &[
            (Action::Left, 'L', "Left"),
            (Action::Right, 'R', "Right"),
            $((Action::Branch($number), $letter, concat!("Branch ", $number))),*
        ]
    };
}

/// An action is one character, so after 9 the alphabet follows, without `L` and `R`.
pub(super) const ACTIONS: &[(Action, char, &str)] = actions! {
    1 '1' 2 '2' 3 '3' 4 '4' 5 '5' 6 '6' 7 '7' 8 '8' 9 '9' 10 'A' 11 'B' 12 'C' 13 'D' 14 'E' 15 'F'
    16 'G' 17 'H' 18 'I' 19 'J' 20 'K' 21 'M' 22 'N' 23 'O' 24 'P' 25 'Q' 26 'S' 27 'T' 28 'U'
    29 'V' 30 'W' 31 'X' 32 'Y' 33 'Z'
};

/// The most branches of a node in the game, where each needs an action.
pub(super) const MOST_PLAYED: u32 = ACTIONS.len() as u32 - 2;

impl Action {
    /// The action that takes the branch at `index`, from 0, of so many `branches`.
    #[inline]
    pub(super) fn taking(index: u32, branches: u16) -> Self {
        match (index, branches) {
            (0, 2) => Self::Left,
            (_, 2) => Self::Right,
            _ => Self::Branch(index as u8 + 1),
        }
    }

    /// The place of its branch, from 0.
    #[inline]
    pub(super) fn index(self) -> u32 {
        match self {
            Self::Left => 0,
            Self::Right => 1,
            Self::Branch(number) => u32::from(number) - 1,
        }
    }

    /// It is `None` past the last branch that has one.
    pub(super) fn letter(self) -> Option<char> {
        let (_, letter, _) = ACTIONS.iter().find(|(action, ..)| *action == self)?;
        Some(*letter)
    }
}
