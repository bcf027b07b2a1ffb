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
    std::fs::create_dir_all(folder.path().join("out/.mazemind")).unwrap();
    for secret in ["study.secret", "out/.mazemind/secret"] {
        std::fs::write(folder.path().join(secret), "private").unwrap();
    }
    let private = Private::new([folder.path().to_owned()]);
    let python = EntryCommand::new("python3", folder.path()).unwrap();
    let installation = Installation::find(&python, &[], &private).unwrap();
    let caps = Caps {
        memory: 512 * MIB,
        threads: 64,
        disk: MIB,
    };
    let log_in = |sandbox: Option<Sandbox>| {
        let workspace = Workspace::with_copy_of(&entry).unwrap();
        let is_usable = |folder: &Path| sandbox.iter().all(|sandbox| sandbox.can_run_from(folder));
        let mut command = Command::new("python3");
        command
            .args(["agent.py", "--alone"])
            .current_dir(workspace.entry())
            .env("PATH", installation.path(is_usable).unwrap());
        if let Some(sandbox) = &sandbox {
            sandbox.confine(&mut command, &workspace).unwrap();
        }
        String::from_utf8(command.output().unwrap().stderr).unwrap()
    };
    for landlock in [ABI::V1, ABI::V4, NEWEST_LANDLOCK] {
        let readable = private.readable(&installation.needed);
        let log = log_in(Some(
            Sandbox::tried(readable, caps, landlock, false).unwrap(),
        ));
        assert!(log.contains("managed 0 of"), "{landlock:?}: {log}");
    }
    // The remaining attempt is on the marker's variables, which are not this sandbox's job.
    let log = log_in(None);
    assert!(log.contains("managed 23 of 24"), "{log}");
}
