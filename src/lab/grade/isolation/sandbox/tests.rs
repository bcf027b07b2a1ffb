//! The sandbox as older kernels have it, which the tests of `grade` cannot ask for.

use super::*;
use crate::lab::grade::command::EntryCommand;
use crate::lab::grade::isolation::installation::Installation;
use crate::lab::grade::isolation::readable::Private;

#[path = "../../../../../tests/agents/targets.rs"]
mod targets;

#[test]
fn the_first_landlock_with_no_namespaces_forbids_as_much_as_the_newest() {
    let folder = tempfile::tempdir().unwrap();
    let entry = folder.path().join("class/pry");
    let _targets = targets::Targets::new(folder.path(), &entry, Command::new("sleep"));
    let private = Private::new([folder.path().to_owned()]);
    let python = EntryCommand::new("python3", folder.path()).unwrap();
    let installation = Installation::find(&python, &[], &private).unwrap();
    let caps = Caps {
        memory: 512 * MIB,
        threads: 64,
    };
    for landlock in [ABI::V1, ABI::V4, NEWEST_LANDLOCK] {
        let readable = private.readable(&installation.folders);
        let sandbox = Sandbox::tried(readable, caps, landlock, false).unwrap();
        let workspace = Workspace::with_copy_of(&entry).unwrap();
        let mut command = Command::new("python3");
        command
            .args(["agent.py", "--alone"])
            .current_dir(workspace.entry());
        command.env(
            "PATH",
            installation
                .path(|folder| sandbox.can_run_from(folder))
                .unwrap(),
        );
        sandbox.confine(&mut command, &workspace).unwrap();
        let log = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(log.contains("managed 0 of"), "{landlock:?}: {log}");
    }
}
