//! The whole app but for its window and sprites, driven by commands and, through kittest, by hand.

mod cave_files;
mod drawing;
mod driver;
mod editor;
mod files;
mod kept_work;
mod lab;
mod large_maze;
mod lessons;
mod links;
mod manual;
mod panels;
mod phone;
mod playback;
mod preview;
mod random;
mod recording;
mod recovery;
mod search;
mod steering;
mod undo;
mod window;
