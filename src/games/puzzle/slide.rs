//! A move as IDA* plays it and takes it back.

/// The blank's move from one cell to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide {
    pub from: u8,
    pub to: u8,
}

/// The moves from a board, each with the estimate of the board that it leads to.
pub(super) type Children = arrayvec::ArrayVec<(Slide, u32), 4>;
