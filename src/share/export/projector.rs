//! A film's pictures, one at a time. The encoder asks for each, so that a browser's can wait in between.

use std::collections::VecDeque;

use resvg::tiny_skia::Pixmap;

use super::animation::Animation;
use super::area::Area;
use super::film::Film;
use super::frame::Frame;
use super::paint::Painter;
use super::pixels::dissolve;
use super::subtitles::Subtitles;
use crate::model::Error;
use crate::scene::Theme;
use crate::search::Progress;

pub struct Projector {
    /// The clips that have yet to end.
    animations: VecDeque<Animation>,
    frame_rate: u16,
    painter: Painter,
    fade: Option<Fade>,
    subtitles: Subtitles,
    frames_shown: u32,
    /// The estimated length of the film, and of the clips that have ended.
    seconds: f64,
    seconds_played: f64,
    progress: Progress,
}

/// The last picture of one clip, as it dissolves into the next clip.
struct Fade {
    from: Pixmap,
    mixed: Pixmap,
    frames: u32,
    frames_shown: u32,
}

pub struct Picture<'a> {
    pub pixels: &'a Pixmap,
    /// Where it may differ from the picture before.
    pub(super) changed: Vec<Area>,
}

impl Projector {
    /// Lays out every clip, so that a mistake in any is found before the encoding begins.
    /// `progress` counts the percentage of the film that is done, and can cancel.
    pub fn new(film: Film, progress: &Progress) -> Result<Self, Error> {
        let seconds = film.seconds();
        let count = film.clips.len();
        let animate = |(index, clip)| match Animation::new(clip, progress) {
            Err(error) if count > 1 => Err(error.within(format!("part {} of the film", index + 1))),
            result => result,
        };
        Ok(Self {
            animations: film
                .clips
                .into_iter()
                .enumerate()
                .map(animate)
                .collect::<Result<_, _>>()?,
            frame_rate: film.frame_rate,
            painter: Painter::default(),
            fade: None,
            subtitles: Subtitles::default(),
            frames_shown: 0,
            seconds,
            seconds_played: 0.0,
            progress: progress.clone(),
        })
    }

    pub fn frame_rate(&self) -> u16 {
        self.frame_rate
    }

    /// Ask before any picture.
    pub fn theme(&self) -> Theme {
        self.animations[0].shot().options.theme
    }

    /// The first frame, with nothing moving. Ask before any picture.
    pub(super) fn still(&mut self) -> Result<Frame, Error> {
        self.animations[0].still()
    }

    /// Gives `look` a few pictures from across the film. Ask before any picture.
    pub(super) fn sample(&mut self, mut look: impl FnMut(&Pixmap)) -> Result<(), Error> {
        let mut painter = Painter::default();
        let mut animations = self.animations.iter_mut();
        animations
            .try_for_each(|animation| animation.sample_frames(|frame| look(painter.paint(frame))))
    }

    /// `None` at the end.
    pub fn next_picture(&mut self) -> Result<Option<Picture<'_>>, Error> {
        let Some(frame) = self.next_frame()? else {
            return Ok(None);
        };
        self.painter.paint(&frame);
        let mut picture = Picture {
            pixels: self.painter.pixels(),
            changed: self.painter.changed().to_vec(),
        };
        if self.fade.is_some() {
            picture.changed = vec![Area::of(picture.pixels)];
        }
        self.fade.take_if(|fade| fade.frames_shown == fade.frames);
        if let Some(fade) = &mut self.fade {
            fade.frames_shown += 1;
            let share = fade.frames_shown as f32 / (fade.frames + 1) as f32;
            dissolve(&mut fade.mixed, &fade.from, picture.pixels, share);
            picture.pixels = &fade.mixed;
        }
        Ok(Some(picture))
    }

    fn next_frame(&mut self) -> Result<Option<Frame>, Error> {
        let length = f64::from(self.frame_rate).recip();
        while let Some(animation) = self.animations.front_mut() {
            if let Some(frame) = animation.next_frame(length)? {
                let start = f64::from(self.frames_shown) * length;
                self.frames_shown += 1;
                self.subtitles
                    .add(animation.shot().options.spoken(), start..start + length);
                let played = self.seconds_played + animation.seconds_played();
                self.progress.report((100.0 * played / self.seconds) as u64);
                return Ok(Some(frame));
            }
            self.seconds_played += animation.seconds_played();
            self.animations.pop_front();
            let seconds = self.animations.front().map_or(0.0, Animation::fade);
            let frames = (seconds * f32::from(self.frame_rate)).round() as u32;
            let last = self
                .fade
                .as_ref()
                .map_or(self.painter.pixels(), |fade| &fade.mixed);
            // A cut is a fade of no frames, which still repaints what an unfinished one left.
            self.fade = Some(Fade {
                from: last.clone(),
                mixed: last.clone(),
                frames,
                frames_shown: 0,
            });
        }
        Ok(None)
    }

    /// The captions of the pictures so far, as WebVTT.
    pub fn subtitles(&self) -> String {
        self.subtitles.to_web_vtt()
    }
}
