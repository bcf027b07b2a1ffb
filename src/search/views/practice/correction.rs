//! The feedback on a student's answer.

#[derive(Clone, Debug, PartialEq)]
pub struct Correction {
    pub is_right: bool,
    pub words: String,
}

impl Correction {
    pub(super) fn right(why: &str) -> Self {
        Self {
            is_right: true,
            words: format!("Right. {why}"),
        }
    }

    pub(super) fn wrong(why: &str) -> Self {
        Self {
            is_right: false,
            words: format!("Not quite. {why}"),
        }
    }
}
