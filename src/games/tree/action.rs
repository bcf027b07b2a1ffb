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

/// An action is one character, so after 9 the alphabet follows, without `L` and `R`, and then
/// accented capitals.
pub(super) const ACTIONS: &[(Action, char, &str)] = actions! {
    1 '1' 2 '2' 3 '3' 4 '4' 5 '5' 6 '6' 7 '7' 8 '8' 9 '9' 10 'A' 11 'B' 12 'C' 13 'D' 14 'E' 15 'F'
    16 'G' 17 'H' 18 'I' 19 'J' 20 'K' 21 'M' 22 'N' 23 'O' 24 'P' 25 'Q' 26 'S' 27 'T' 28 'U'
    29 'V' 30 'W' 31 'X' 32 'Y' 33 'Z'
    34 'À' 35 'Á' 36 'Â' 37 'Ã' 38 'Ä' 39 'Å' 40 'Æ' 41 'Ç' 42 'È' 43 'É' 44 'Ê' 45 'Ë' 46 'Ì'
    47 'Í' 48 'Î' 49 'Ï' 50 'Ð' 51 'Ñ' 52 'Ò' 53 'Ó' 54 'Ô' 55 'Õ' 56 'Ö' 57 'Ø' 58 'Ù' 59 'Ú'
    60 'Û' 61 'Ü' 62 'Ý' 63 'Þ' 64 'Ā' 65 'Ă' 66 'Ą' 67 'Ć' 68 'Ĉ' 69 'Ċ' 70 'Č' 71 'Ď' 72 'Đ'
    73 'Ē' 74 'Ĕ' 75 'Ė' 76 'Ę' 77 'Ě' 78 'Ĝ' 79 'Ğ' 80 'Ġ' 81 'Ģ' 82 'Ĥ' 83 'Ħ' 84 'Ĩ' 85 'Ī'
    86 'Ĭ' 87 'Į' 88 'Ĵ' 89 'Ķ' 90 'Ĺ' 91 'Ļ' 92 'Ľ' 93 'Ł' 94 'Ń' 95 'Ņ' 96 'Ň' 97 'Ŋ' 98 'Ō'
    99 'Ŏ' 100 'Ő'
};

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
}
