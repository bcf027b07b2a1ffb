//! The steps that can be undone, and those that can be redone.

use bevy::prelude::Event;

#[derive(Event, Clone, Copy)]
pub enum UndoCommand {
    Undo,
    Redo,
}

/// A `Step` is what a change replaced. Beyond `CAPACITY` steps the oldest is dropped.
#[derive(Default)]
pub struct UndoHistory<Step, const CAPACITY: usize> {
    past: Vec<Step>,
    future: Vec<Step>,
}

impl<Step, const CAPACITY: usize> UndoHistory<Step, CAPACITY> {
    /// Notes a new change. What was undone before it can no longer be redone.
    pub fn push(&mut self, step: Step) {
        self.future.clear();
        if self.past.len() == CAPACITY {
            self.past.remove(0);
        }
        self.past.push(step);
    }

    pub fn last_mut(&mut self) -> Option<&mut Step> {
        self.past.last_mut()
    }

    /// Forgets the last step if it is the same as the `present`, since undoing it would do nothing.
    pub fn drop_last_if_equal(&mut self, present: &Step)
    where
        Step: PartialEq,
    {
        self.past.pop_if(|step| step == present);
    }

    /// The step to restore, if there is one. `present` gives what that step will replace, which is
    /// kept for the opposite command.
    pub fn take(
        &mut self,
        command: UndoCommand,
        present: impl FnOnce(&Step) -> Step,
    ) -> Option<Step> {
        let (from, to) = match command {
            UndoCommand::Undo => (&mut self.past, &mut self.future),
            UndoCommand::Redo => (&mut self.future, &mut self.past),
        };
        let step = from.pop()?;
        to.push(present(&step));
        Some(step)
    }
}

#[cfg(test)]
mod tests {
    use super::UndoCommand::{Redo, Undo};
    use super::*;

    #[test]
    fn the_oldest_step_is_dropped_and_a_new_change_ends_redo() {
        let mut history = UndoHistory::<u8, 2>::default();
        for step in 0..3 {
            history.push(step);
        }
        assert_eq!(history.take(Undo, |_| 3), Some(2));
        assert_eq!(history.take(Undo, |_| 2), Some(1));
        assert_eq!(history.take(Undo, |_| 1), None);
        assert_eq!(history.take(Redo, |_| 1), Some(2));
        history.push(2);
        assert_eq!(history.take(Redo, |_| 9), None);
        history.drop_last_if_equal(&2);
        assert_eq!(history.take(Undo, |_| 2), Some(1));
    }
}
