//! Replaces a file in one step, so that a failure or a power cut leaves the old file or the new one.
//! The crates for this fail where `File::sync_all` does, as on a Mac that saves to a network share.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Writes `bytes` to a temporary file and renames that to `path`. Returns the file, still open.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let (mut file, temporary) = create_beside(path)?;
    copy_access_rights(path, &file);
    let renamed = file
        .write_all(bytes)
        .and_then(|()| sync(&file))
        .and_then(|()| fs::rename(&temporary, path));
    if let Err(error) = renamed {
        drop(file);
        _ = fs::remove_file(temporary);
        return Err(error);
    }
    // The new file is in place whether or not its directory can be synced. On Windows it never can.
    if let Ok(directory) = File::open(path.with_file_name(".")) {
        _ = sync(&directory);
    }
    Ok(file)
}

/// Creates a hidden file in the directory of `path`, under a name that no other file has.
fn create_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let file_name = path.file_name().ok_or(ErrorKind::InvalidInput)?;
    for number in 0..=u16::MAX {
        let mut name = OsString::from(".");
        name.push(file_name);
        name.push(format!(".{}-{number}", std::process::id()));
        let temporary = path.with_file_name(name);
        match File::create_new(&temporary) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return Ok((created?, temporary)),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// Gives the new file the permissions and the owner of the old one, as far as the system allows.
fn copy_access_rights(old: &Path, new: &File) {
    let Ok(metadata) = fs::metadata(old) else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(new, Some(metadata.uid()), Some(metadata.gid()));
    }
    _ = new.set_permissions(metadata.permissions());
}

/// Waits until the file is on the disk. On macOS `sync_all` asks for `F_FULLFSYNC`, which network
/// shares refuse, so a plain `fsync` is tried next. Some file systems have neither.
#[cfg(unix)]
fn sync(file: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    let is_unsupported = |error: &io::Error| {
        let codes = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY, libc::EINVAL];
        error.raw_os_error().is_some_and(|code| codes.contains(&code))
    };
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => {}
        result => return result,
    }
    // SAFETY: the descriptor is open for as long as `file` lives.
    if unsafe { libc::fsync(file.as_raw_fd()) } == 0 {
        return Ok(());
    }
    let error = io::Error::last_os_error();
    if is_unsupported(&error) { Ok(()) } else { Err(error) }
}

#[cfg(not(unix))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_rename_leaves_no_temporary_file() {
        let directory = tempfile::tempdir().unwrap();
        fs::create_dir_all(directory.path().join("taken/inside")).unwrap();
        assert!(replace(&directory.path().join("taken"), b"new").is_err());
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_private_file_stays_private() {
        use std::os::unix::fs::PermissionsExt;
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("private");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        replace(&path, b"new").unwrap();
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_that_cannot_be_synced_is_no_error() {
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(pipe.sync_all().is_err());
        assert!(sync(&pipe).is_ok());
    }
}
