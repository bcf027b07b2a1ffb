//! What an agent is given to record a search with.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::label::Label;
use super::steps::Record;
use super::style::Style;
use super::writer::Writer;
use crate::search::event::{Edge, SearchEvent};
use crate::search::{Budget, Budgeted, Observer};

/// Records one search if someone watches, and otherwise ignores all that it is told.
///
/// [`Turn::search`](crate::agent::Turn::search) gives one, and has an example. Its methods take
/// `&self`, so that a search and its successor function can both use it.
pub struct Recorder {
    writer: Option<RefCell<Writer>>,
    /// Whether the writer takes more events. It is kept here to be quick to read.
    is_on: Cell<bool>,
}

impl Recorder {
    /// A recorder that ignores everything, for a search that is not to be shown.
    pub fn off() -> Self {
        Self {
            writer: None,
            is_on: Cell::new(false),
        }
    }

    /// `capacity` is the most nodes that the record takes, and a power of two.
    pub(crate) fn new(style: Style, capacity: usize) -> Self {
        let mut writer = Writer::new(style);
        writer.capacity = capacity;
        Self {
            writer: Some(RefCell::new(writer)),
            is_on: Cell::new(true),
        }
    }

    /// Whether events are being recorded. Work that only describes the search can be skipped if not.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.is_on.get()
    }

    /// Gives the names that [`Label::with_name`] refers to. Captions, the frontier's table, questions
    /// and the log then call each node by its name.
    pub fn set_names(&self, names: &Arc<[String]>) {
        self.write(&mut |writer| writer.set_names(names));
    }

    /// What to pass to one of the [searches](crate::search) in place of `budget`. `describe` gives
    /// the label of each node from the step that leads to it. A recorder takes one search only.
    pub fn observer<'a, State, Action>(
        &'a self,
        budget: &'a mut Budget,
        describe: impl Fn(Edge<'_, State, Action>) -> Label,
    ) -> impl Observer<State, Action> {
        Recording {
            recorder: self,
            budget,
            describe,
            detail: None::<fn(&State) -> String>,
        }
    }

    /// The same for a search whose states hold more than a cell. The frontier's table shows each
    /// state's `detail`, such as the corners that are left.
    pub fn detailed_observer<'a, State, Action>(
        &'a self,
        budget: &'a mut Budget,
        describe: impl Fn(Edge<'_, State, Action>) -> Label,
        detail: impl Fn(&State) -> String,
    ) -> impl Observer<State, Action> {
        Recording {
            recorder: self,
            budget,
            describe,
            detail: Some(detail),
        }
    }

    /// Records an event of a search that you have written yourself. If the events come in an order
    /// that no search could have, the decision shows a note which says so, and no search.
    #[inline]
    pub fn note(&self, event: SearchEvent<Label>) {
        if self.is_on() {
            self.write(&mut |writer| writer.note(event));
        }
    }

    /// Records that a successor of the current node is skipped, and why, such as "under a rock".
    #[inline]
    pub fn refuse(&self, successor: Label, reason: &str) {
        if self.is_on() {
            self.write(&mut |writer| writer.refuse_in_words(successor, reason, false));
        }
    }

    fn write(&self, write: &mut dyn FnMut(&mut Writer)) {
        if let Some(writer) = &self.writer {
            let mut writer = writer.borrow_mut();
            write(&mut writer);
            self.is_on.set(writer.takes_events());
        }
    }

    /// The record if there is anything to show, or what was wrong with the events.
    pub(crate) fn finish(self) -> Result<Option<Record>, &'static str> {
        self.writer
            .map_or(Ok(None), |writer| writer.into_inner().finish())
    }
}

struct Recording<'a, Describe, Detail> {
    recorder: &'a Recorder,
    budget: &'a mut Budget,
    describe: Describe,
    detail: Option<Detail>,
}

impl<Describe, Detail> Budgeted for Recording<'_, Describe, Detail> {
    #[inline]
    fn budget(&mut self) -> &mut Budget {
        self.budget
    }

    fn attempt<T>(&mut self, search: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let recorder = self.recorder;
        let mut earlier = None;
        recorder.write(&mut |writer| earlier = Some(writer.restart()));
        let result = search(self);
        if let Some(mut earlier) = earlier.filter(|_| result.is_none()) {
            recorder.write(&mut |writer| std::mem::swap(writer, &mut earlier));
        }
        result
    }
}

impl<State, Action, Describe, Detail> Observer<State, Action> for Recording<'_, Describe, Detail>
where
    Describe: Fn(Edge<'_, State, Action>) -> Label,
    Detail: Fn(&State) -> String,
{
    #[inline]
    fn is_observing(&self) -> bool {
        self.recorder.is_on()
    }

    #[inline]
    fn observe(&mut self, event: SearchEvent<Edge<'_, State, Action>>) {
        if self.recorder.is_on() {
            let opened = match &event {
                SearchEvent::Open { edge, .. } => self.detail.as_ref().zip(Some(edge.to)),
                _ => None,
            };
            self.recorder.note(event.map(&self.describe));
            if let Some((detail, state)) = opened {
                self.recorder
                    .write(&mut |writer| writer.add_detail(&mut || detail(state)));
            }
        }
    }
}
