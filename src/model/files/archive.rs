//! Several files as one ZIP file.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

/// The bytes of a ZIP file that holds these names and contents. A script is marked as executable.
pub fn zipped(files: &[(String, impl AsRef<[u8]>)]) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        let is_script = contents.as_ref().starts_with(b"#!");
        let mode = if is_script { 0o755 } else { 0o644 };
        archive.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        archive.write_all(contents.as_ref())?;
    }
    Ok(archive.finish()?.into_inner())
}
