//! The sandbox on systems for which there is none. It can never be made.

use std::io;
use std::path::Path;
use std::process::Command;

use super::readable::Readable;
use super::workspace::Workspace;
use crate::run::programs::Caps;

pub enum Sandbox {}

impl Sandbox {
    pub fn new(_: Readable, _: Caps) -> Result<Self, String> {
        Err("the sandbox needs Linux on x86-64 or ARM64".to_owned())
    }

    pub fn lacking(&self) -> Vec<&'static str> {
        match *self {}
    }

    pub fn can_run_from(&self, _: &Path) -> bool {
        match *self {}
    }

    pub fn confine(&self, _: &mut Command, _: &Workspace) -> io::Result<()> {
        match *self {}
    }
}

pub fn fix_addresses(_: &mut Command) {}
